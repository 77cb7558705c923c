"""Find the blocks and sentences of a text in Markdown, as offsets."""

import re
from dataclasses import dataclass
from enum import Enum, auto

Span = tuple[int, int]


class Kind(Enum):
    PROSE = auto()
    LIST = auto()
    TABLE = auto()
    CODE = auto()


@dataclass(frozen=True)
class Block:
    kind: Kind
    start: int
    end: int


ITEM_MARK = r"[ \t]*(?:[-*+•]|\d{1,3}[.)])[ \t]+"
_BLOCK = re.compile(
    rf"""(?P<CODE>^[ \t]*(?P<fence>`{{3,}})[^`\n]*\n(?s:.*?)(?:(?P=fence)|\Z))
    |(?P<TABLE>^\|.*(?:\n\|.*)*)
    |(?P<LIST>^{ITEM_MARK}.*(?:\n\n?{ITEM_MARK}.*|\n[ \t]+[^\s`].*)*)
    |(?P<PROSE>\S.*(?:\n(?!{ITEM_MARK}|\||[ \t]*```)[ \t]*\S.*)*)""",
    re.MULTILINE | re.VERBOSE,
)
_ITEM = re.compile(rf"\S.*(?:\n(?!{ITEM_MARK}).+)*")
_ROW = re.compile(r"^(?![-|: ]+$).+", re.MULTILINE)
# A sentence starts in lower case only with a name such as "price-engine".
_OPENING = r"(?=[^\sa-z]|[a-z]\w*[-_]\w)"
# Inline code is matched too, so that no sentence ends within it.
_END = re.compile(rf"""`[^`\n]+`|[.!?]+["'”’)\]]*\s+{_OPENING}|[。！？]+[”」]?\s*|\n\s*{_OPENING}""")
_ABBREVIATION = re.compile(
    r"(?<![\w'’-])(?:[A-Z]|(?:[A-Za-z]\.)+[A-Za-z]|Mrs?|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Col|Lt|Capt|Rev|Gov|Sen|Inc|Ltd|Co|Corp"
    r"|Nos?|Fig|Vol|Jan|Feb|Aug|Sept?|Oct|Nov|Dec|vs?|cf|ca?|al|approx|lit|pp?|b|d|r)\.$"
)


def blocks(text: str) -> list[Block]:
    return [
        Block(Kind[str(match.lastgroup)], match.start(), match.start() + len(match[0].rstrip()))
        for match in _BLOCK.finditer(text)
    ]


def sentence_spans(text: str) -> list[Span]:
    """A list's item, a table's row and a block of code each count as one sentence."""
    return [span for block in blocks(text) for span in spans_in(text, block)]


def sentences(text: str) -> list[str]:
    return [text[start:end] for start, end in sentence_spans(text)]


def spans_in(text: str, block: Block) -> list[Span]:
    if block.kind is Kind.CODE:
        return [(block.start, block.end)]
    if block.kind is not Kind.PROSE:
        pattern = _ITEM if block.kind is Kind.LIST else _ROW
        return [match.span() for match in pattern.finditer(text, block.start, block.end)]
    spans, start = [], block.start
    for match in _END.finditer(text, block.start, block.end):
        end = match.start() + len(match[0].rstrip())
        if not match[0].startswith("`") and not _ABBREVIATION.search(text, max(start, end - 12), end):
            spans.append((start, end))
            start = match.end()
    return [*spans, (start, block.end)] if start < block.end else spans
