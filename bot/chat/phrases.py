"""The catalogue of the bot's own words."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from string import Formatter
from typing import Self

from knowledge.errors import InputError

SHIPPED = Path(__file__).with_suffix(".toml")


@dataclass(frozen=True)
class Phrases:
    templates: dict[str, str]
    slash: str = "/"

    @classmethod
    def load(cls, home: Path) -> Self:
        """Read the shipped phrases, and over them the operator's `phrases.toml`."""
        shipped = tomllib.loads(SHIPPED.read_text("utf-8"))
        path = home / SHIPPED.name
        try:
            own = tomllib.loads(path.read_text("utf-8-sig")) if path.exists() else {}
            for name, template in own.items():
                if name not in shipped or not isinstance(template, str):
                    raise ValueError(f"{name} is not a phrase")
                if unknown := _placeholders(template) - _placeholders(shipped[name]) - {"slash"}:
                    raise ValueError(f"{name} has no placeholder {{{min(unknown)}}}")
        except ValueError as error:
            raise InputError(f"{path}: {error}. `askedbefore chats phrases` prints the original.") from None
        return cls(shipped | own)

    def __call__(self, phrase: str, /, **values: object) -> str:
        return self.templates[phrase].format(slash=self.slash, **values)


def _placeholders(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}
