"""A passage's Markdown as the plain prose that models read."""

import re
import unicodedata
from collections.abc import Iterator

ITEM = re.compile(r"(?:[-*+•]|\d{1,3}[.)]) +")
_ADDRESS = re.compile(r" \(https?://(?:[^\s()]|\([^\s()]*\))+\)")
_RULE = re.compile(r"\|(?: *:?-+:? *\|)+")
CELL_EDGE = re.compile(r"(?<!\\)\|")
_UNSEEN = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b-\x1f\xad\u200b\ufeff\ud800-\udfff]")


def tidy(text: str) -> str:
    """Drop what cannot be seen, and spell spaces and accents one way."""
    return unicodedata.normalize("NFC", _UNSEEN.sub("", text).replace("\xa0", " "))


def prose(text: str) -> str:
    """Give a line to each paragraph, list item, table row and line of code, without marks or links' addresses."""
    return "\n".join(filter(None, _lines(text)))


def _lines(text: str) -> Iterator[str]:
    lines = [line.strip() for line in text.split("\n")]
    in_code, header = False, list[str]()
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if ITEM.sub("", line, 1).startswith("```"):
            in_code = not in_code
        elif in_code:
            yield line
        elif line.startswith("|") and _RULE.fullmatch(following):
            header = _cells(line)
        elif line.startswith("|") and header:
            yield "" if _RULE.fullmatch(line) else _row(header, _cells(line))
        else:
            header = []
            yield _plain(line[marker.end() :] if (marker := ITEM.match(line)) else line)


def _row(header: list[str], cells: list[str]) -> str:
    """Name each cell by its column, or a model could not tell the price from the limit."""
    named = (f"{name}: {cell}" if name else cell for name, cell in zip(header, cells, strict=False) if cell)
    return "; ".join(each.rstrip(".") for each in named) + "."


def _cells(row: str) -> list[str]:
    return [_plain(cell.strip().replace(r"\|", "|")) for cell in CELL_EDGE.split(row)[1:-1]]


def _plain(line: str) -> str:
    return _ADDRESS.sub("", line).replace("`", "")
