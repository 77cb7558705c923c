"""Cut a document into passages that each fit a model's window, with a question beside them."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from knowledge.documents.blocks import Block, Heading, Kind, Part
from knowledge.documents.prose import prose
from nlu.sentences import sentence_spans

PATH_SEPARATOR = " › "
MAX_TOKENS = 200
# A passage of this size takes in no further paragraph. So an edit shifts few of the passages after it.
_ENOUGH_TOKENS = 70
_LEAD_IN_TOKENS = 60
# Half of a list or of a command misleads. The models read these an item or a row at a time.
_WHOLE_TOKENS = 400
# With the headings before it, this fills the encoder.
_WINDOW_TOKENS = 100
_HEADING_CHARACTERS = 200

_ASKS = ("?", "？")
_TOKEN = re.compile(r"[A-Za-z]{1,8}|\d{1,3}|[À-ӿ]{1,2}|\S")
# Where to cut text, from the best place to the worst.
_SEAMS: tuple[Callable[[str], list[str]], ...] = (
    re.compile(r"(?<=\n)").split,
    lambda text: [text[a:b] for a, b in pairwise([0, *(start for start, _ in sentence_spans(text)[1:]), len(text)])],
    re.compile(r"(?<=[,;:] )|(?<=[，；])").split,
    re.compile(r"(?<= )").split,
    re.compile(r".{1,20}", re.DOTALL).findall,
)


@dataclass(frozen=True)
class Passage:
    headings: tuple[str, ...]
    """From the document's title down to its own section."""
    text: str
    """Markdown: lists, tables and code. A link is spelled `label (URL)`, as in any answer."""
    anchor: str | None = None
    """What follows "#" in a link to it."""

    @property
    def path(self) -> str:
        return PATH_SEPARATOR.join(self.headings)


def tokens(text: str) -> int:
    """Estimate what a model's tokenizer would count."""
    return len(_TOKEN.findall(text))


def cut(parts: Sequence[Part], title: str) -> list[Passage]:
    """The title stands in for a first heading that spans the whole document."""
    levels = [part.level for part in parts if isinstance(part, Heading) and part.text]
    opens = any(isinstance(part, Heading) for part in parts[:3])
    root = () if opens and levels and all(level > levels[0] for level in levels[1:]) else (title,)
    passages = []
    for headings, blocks in _sections(parts):
        path = dict.fromkeys((*root, *(each.text for each in headings)) or (title,))
        anchor = next((each.anchor for each in reversed(headings) if each.anchor), None)
        for group in _groups(blocks):
            text = "\n\n".join(block.text for block in group)
            if any(map(str.isalnum, text)) and text not in path:
                names = tuple(name[:_HEADING_CHARACTERS] for name in path)
                passages.append(Passage(names, text, group[0].anchor or anchor))
    return passages


def windows(text: str) -> list[str]:
    """Return a passage's prose in pieces that the encoder reads to their end."""
    return [" ".join(piece.split()) for piece in _packed(_fitting(prose(text), _WINDOW_TOKENS), _WINDOW_TOKENS)]


def _sections(parts: Sequence[Part]) -> Iterator[tuple[list[Heading], list[Block]]]:
    headings: list[Heading] = []
    blocks: list[Block] = []
    for part in parts:
        if isinstance(part, Block):
            blocks.append(part)
        else:
            yield headings, blocks
            headings = [each for each in headings if each.level < part.level] + ([part] if part.text else [])
            blocks = []
    yield headings, blocks


def _groups(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    group: list[Block] = []
    size = 0
    for unit in _units(blocks):
        more = sum(map(_size, unit))
        # A list, table or code belongs to the paragraph before it.
        belongs = unit[0].kind is not Kind.PARAGRAPH
        fits = size + more <= _WHOLE_TOKENS if belongs else size < _ENOUGH_TOKENS and size + more <= MAX_TOKENS
        if group and (not fits or unit[0].anchor != group[0].anchor or unit[0].text.endswith(_ASKS)):
            yield group
            group, size = [], 0
        group += unit
        size += more
    if group:
        yield group


def _units(blocks: Sequence[Block]) -> Iterator[list[Block]]:
    """Yield what must stay together. A lead-in, such as "Bring these:", goes with every piece of its list or table."""
    lead_in: list[Block] = []
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        room = (MAX_TOKENS if block.kind is Kind.PARAGRAPH else _WHOLE_TOKENS) - sum(map(_size, lead_in))
        units = [[*lead_in, replace(block, text=text)] for text in _pieces(block, room)]
        for unit in units[1:] if block.kind is Kind.PARAGRAPH else ():
            del unit[:-1]
        lead_in = []
        if units and following and block.kind is Kind.PARAGRAPH:
            leads = following.kind is not Kind.PARAGRAPH or block.text.endswith((":", "：", *_ASKS))
            while leads and units and sum(map(_size, [units[-1][-1], *lead_in])) <= _LEAD_IN_TOKENS:
                lead_in.insert(0, units[-1].pop())
                leads = bool(units[-1])
        yield from filter(None, units)


def _pieces(block: Block, room: int) -> list[str]:
    if _size(block) <= room:
        return [block.text]
    match block.kind:
        case Kind.TABLE:
            header, rule, *rows = block.text.splitlines(keepends=True)
            return [
                piece
                for some in _packed(rows, room, lambda row: tokens(prose(header + rule + row)))
                for piece in _table_pieces((header + rule + some).strip(), room)
            ]
        case Kind.CODE:
            code = block.text.removeprefix("```\n").removesuffix("\n```")
            return ["```\n" + piece.strip("\n") + "\n```" for piece in _packed(_fitting(code, room), room)]
        case Kind.LIST:
            items = [each for item in re.split(r"(?<=\n)(?=\S)", block.text) for each in _fitting(item, room)]
            return [piece.strip() for piece in _packed(items, room)]
    return [piece.strip() for piece in _packed(_fitting(block.text, room), room)]


def _table_pieces(text: str, room: int) -> list[str]:
    """A row that is too long by itself is told as prose."""
    return [text] if tokens(prose(text)) <= room else _pieces(Block(Kind.PARAGRAPH, prose(text)), MAX_TOKENS)


def _prose_tokens(text: str) -> int:
    return tokens(prose(text))


def _fitting(text: str, room: int, depth: int = 0) -> list[str]:
    """Split at the best seams until every bit fits. The bits add up to the text."""
    if _prose_tokens(text) <= room:
        return [text]
    return [bit for each in _SEAMS[depth](text) if each for bit in _fitting(each, room, depth + 1)]


def _packed(bits: Sequence[str], room: int, measure: Callable[[str], int] = _prose_tokens) -> Iterator[str]:
    """Join bits into pieces of about one size, so that the last is no stray sentence."""
    sizes = [measure(bit) for bit in bits]
    even = sum(sizes) / max(1, math.ceil(sum(sizes) / room))
    piece, size = "", 0
    for bit, more in zip(bits, sizes, strict=True):
        if size and (size + more > room or size >= even):
            yield piece
            piece, size = "", 0
        piece += bit
        size += more
    yield piece


def _size(block: Block) -> int:
    return _prose_tokens(block.text)
