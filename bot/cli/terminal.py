"""Print text that may be a member's: it can neither be taken for markup nor steer the terminal."""

import re

from rich.console import Console

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    return _CONTROL_CHARACTERS.sub("", text)


def say(text: str, style: str = "") -> None:
    Console().print(printable(text), style=style, markup=False, highlight=False, emoji=False, soft_wrap=True)
