"""A document as every format is read: headings, and blocks of Markdown."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto


class Kind(Enum):
    PARAGRAPH = auto()
    LIST = auto()
    TABLE = auto()
    CODE = auto()


@dataclass(frozen=True)
class Heading:
    level: int
    text: str
    """Empty where a section ends and the one around it goes on."""
    anchor: str | None = None


@dataclass(frozen=True)
class Block:
    kind: Kind
    text: str
    anchor: str | None = None
    """Its own place, such as a page, where that is closer than its heading's."""


Part = Heading | Block


@dataclass(frozen=True)
class Document:
    parts: Sequence[Part]
    title: str | None = None
    url: str | None = None
    """Where it says that it is published: a whole address, or a path on its site."""
    remark: str | None = None
    """What could not be read, as a sentence that follows the file's name."""


def with_statements(parts: Sequence[Part]) -> list[Part]:
    """Where headings are known only by their type, several words that head nothing were meant to stand out."""
    kept: list[Part] = []
    for part, following in zip(parts, [*parts[1:], Heading(0, "")], strict=False):
        heads_nothing = isinstance(part, Heading) and isinstance(following, Heading) and following.level <= part.level
        kept.append(
            Block(Kind.PARAGRAPH, part.text, part.anchor) if heads_nothing and part.text.count(" ") > 1 else part
        )
    return kept


def table(rows: Sequence[Sequence[str]]) -> Block:
    """The first row is the header."""
    width = max(map(len, rows))
    header, *body = ([cell.replace("|", r"\|") for cell in row] + [""] * (width - len(row)) for row in rows)
    return Block(Kind.TABLE, "\n".join(f"| {' | '.join(row)} |" for row in (header, ["---"] * width, *body)))
