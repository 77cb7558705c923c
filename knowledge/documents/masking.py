"""Mask a document's secrets, also where its markup parts one from the word that gives it away."""

import re

from knowledge.documents.prose import CELL_EDGE
from nlu.secrets import MASK, mask_secrets

_CODE_SPAN = re.compile(r"(?<!`)`([^`\n]+)`")


def masked(text: str) -> str:
    def span(match: re.Match[str]) -> str:
        before = text[max(0, match.start() - 40) : match.start()].replace("`", "")
        return f"`{MASK}`" if _is_secret(before, match[1]) else match[0]

    return mask_secrets(_CODE_SPAN.sub(span, text))


def masked_table(text: str) -> str:
    """A cell is named by its column's header, or by the cell before it."""
    rows = [CELL_EDGE.split(line) for line in masked(text).split("\n")]
    for row in rows[2:]:
        for column in range(1, min(len(row), len(rows[0])) - 1):
            if any(
                _is_secret(f"{name.strip(' `:')}: ", row[column].strip(" `"))
                for name in (rows[0][column], row[column - 1])
            ):
                row[column] = f" {MASK} "
    return "\n".join(map("|".join, rows))


def _is_secret(label: str, value: str) -> bool:
    return mask_secrets(label + value).endswith(label[-2:] + MASK) and value != MASK
