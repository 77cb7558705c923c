"""Find the headings, paragraphs, lists, tables and code among lines that are only placed on pages."""

import re
import textwrap
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from knowledge.documents.blocks import Block, Heading, Kind, Part, table, with_statements
from knowledge.documents.prose import ITEM
from knowledge.documents.text import looks_like_heading, numbering_depth
from knowledge.importers.plain_text import code_block
from nlu.words import is_unspaced

# Word's bullets are in the private use area.
_BULLET = re.compile(r"^(?:[•◦▪■●○‣\uf000-\uf0ff]|[–*] ) *")
_CONTENTS_LINE = re.compile(r"(?:[.·] ?){5,}\s*[\divx]+(?:, \d+)*$")
_PAGE_NUMBER = re.compile(r"(?i)^\W*(?:\d+|[ivx]+)\b|\b(?:\d+|[ivx]+)\W*$|\d+ *(?:/|of) *\d+|page \d+")
_ENDS_SENTENCE = re.compile(r"[.!?:。！？][\"”’)]?$")
_OPTION = re.compile(r"```\n(--?\w.*)\n```")
_MARGIN = 0.12
_LARGER = 1.12


@dataclass(frozen=True)
class Cell:
    """Words with no wide gap between them."""

    text: str
    left: float
    right: float


@dataclass(frozen=True)
class Line:
    cells: tuple[Cell, ...]
    page: int
    down: float
    """How far its baseline is from the top."""
    page_height: float
    size: float
    is_bold: bool
    is_code: bool

    @cached_property
    def text(self) -> str:
        return _BULLET.sub("- ", " ".join(cell.text for cell in self.cells)).strip()

    @property
    def left(self) -> float:
        return self.cells[0].left

    @property
    def right(self) -> float:
        return self.cells[-1].right


def laid_out(pages: Sequence[Sequence[Line]]) -> list[Part]:
    sizes: Counter[float] = Counter()
    for line in (line for page in pages for line in page):
        sizes[line.size] += len(line.text)
    body = sizes.most_common(1)[0][0]
    running = _running_lines(pages, body)
    lines = [line for page in pages for line in page if line not in running and not _CONTENTS_LINE.search(line.text)]
    return with_statements(_Layout(lines, body).parts()) if lines else []


def _running_lines(pages: Sequence[Sequence[Line]], body: float) -> set[Line]:
    """Headers and footers stand apart in the margin, at a height where the words mostly repeat from page to page."""
    heights: dict[int, list[Line]] = defaultdict(list)
    for page in pages:
        inner = [line.down for line in page if _MARGIN < line.down / line.page_height < 1 - _MARGIN]
        for line in page:
            if line.size < body * _LARGER and all(abs(line.down - down) > 1.6 * body for down in inner):
                heights[round(line.down / 3)].append(line)
    running: set[Line] = set()
    for lines in heights.values():
        words = Counter(words for words, _ in {(_PAGE_NUMBER.sub("", line.text).strip(), line.page) for line in lines})
        if sum(count for each, count in words.items() if count > 1 or not each) > words.total() / 2:
            running.update(lines)
    return running


class _Layout:
    def __init__(self, lines: Sequence[Line], body: float) -> None:
        self._lines, self._body = lines, body
        self._words = set(re.findall(r"\w+(?:-\w+)*", " ".join(line.text for line in lines).lower()))
        # A file that is all in typewriter type is not all code.
        self._has_code = sum(line.is_code for line in lines) < 0.9 * len(lines)
        wraps = (b.down - a.down for a, b in pairwise(lines) if a.size == b.size == body and b.text[0].islower())
        self._leading = next(iter(Counter(round(gap) for gap in wraps if gap > 0).most_common(1)), (1.3 * body,))[0]
        self._sizes = sorted({line.size for line in lines if line.size >= body * _LARGER}, reverse=True)

    def parts(self) -> list[Part]:
        parts: list[Part] = []
        start = 0
        while start < len(self._lines):
            part, end = self._code(start) or self._table(start) or self._text(start)
            last = parts[-1] if parts else None
            if isinstance(last, Block) and isinstance(part, Block) and last.kind is part.kind is Kind.LIST:
                parts[-1] = Block(Kind.LIST, f"{last.text}\n{part.text}", last.anchor)
            elif (
                last
                and isinstance(part, Block)
                and part.kind is Kind.PARAGRAPH
                and (option := _OPTION.fullmatch(last.text))
            ):
                parts[-1] = Block(Kind.PARAGRAPH, f"`{option[1]}`: {part.text}", last.anchor)
            else:
                parts.append(part)
            start = end
        return parts

    def _code(self, start: int) -> tuple[Part, int] | None:
        end = start
        while self._has_code and end < len(self._lines) and self._lines[end].is_code:
            end += 1
        lines = self._lines[start:end]
        if not lines or lines[0].size >= self._body * _LARGER:
            return None
        # A typewriter's letters are 0.6 of its size wide.
        code = "\n".join(
            " " * round((line.left - lines[0].left % line.size) / line.size / 0.6) + line.text for line in lines
        )
        return Block(Kind.CODE, code_block(textwrap.dedent(code)), _anchor(lines[0])), end

    def _table(self, start: int) -> tuple[Part, int] | None:
        """Writers go through a table cell by cell, so a row ends where the text returns to an earlier column."""
        header = self._lines[start]
        if len(header.cells) < 2 or ITEM.match(header.text) or numbering_depth(header.text):
            return None
        edges = [(a.right + b.left) / 2 for a, b in pairwise(header.cells)]
        rows: list[list[str]] = []
        column, end, count = len(header.cells), start, 0
        for number in range(start, len(self._lines)):
            line, above = self._lines[number], self._lines[max(start, number - 1)]
            columns = [bisect(edges, cell.left) for cell in line.cells]
            spills = any(
                n < len(edges) and cell.right > header.cells[n + 1].right
                for n, cell in zip(columns, line.cells, strict=True)
            )
            if spills or line.size > header.size * _LARGER or line.down - above.down > 4 * line.size:
                break
            for n, cell in zip(columns, line.cells, strict=True):
                rows += [[""] * len(header.cells)] if n < column else []
                rows[-1][n], column = self._joined(rows[-1][n], cell.text), n
            if column:
                end, count = number + 1, len(rows)
        body = [row for row in rows[1:count] if row != rows[0]]
        return (Block(Kind.TABLE, table([rows[0], *body]).text, _anchor(header)), end) if body else None

    def _text(self, start: int) -> tuple[Part, int]:
        first = self._lines[start]
        text, end = first.text, start + 1
        while end < len(self._lines) and self._goes_on(end):
            text, end = self._joined(text, self._lines[end].text), end + 1
        if first.size in self._sizes and len(text) < 150 and not text.endswith((".", ",")):
            return Heading(self._sizes.index(first.size), text, _anchor(first)), end
        if first.is_bold and first.size >= self._body and looks_like_heading(text):
            return Heading(len(self._sizes) + numbering_depth(text), text, _anchor(first)), end
        return Block(Kind.LIST if ITEM.match(text) else Kind.PARAGRAPH, text, _anchor(first)), end

    def _goes_on(self, number: int) -> bool:
        """Whether this line continues the one before it."""
        above, line = self._lines[number - 1 : number + 1]
        if above.text == "-":
            return True
        if abs(line.size - above.size) > 0.1 * line.size or ITEM.match(line.text) or line.text == "-":
            return False
        has_ended, gap = bool(_ENDS_SENTENCE.search(above.text)), line.down - above.down
        around = [each for each in self._lines[max(0, number - 4) : number + 3] if each.left < above.right]
        first_word = (line.right - line.left) * (len(line.text.split()[0]) + 2) / len(line.text)
        was_full = len(above.text) > 20 and above.right + first_word > max(
            [above.right, *(each.right for each in around)]
        )
        if line.page != above.page or gap < 0:
            return not has_ended and not line.is_code and (line.text[0].islower() or (was_full and not line.is_bold))
        if gap > 1.25 * self._leading * max(1, line.size / self._body):
            return False
        if line.size in self._sizes or (not has_ended and line.text[0].islower() and not line.is_code):
            return not numbering_depth(line.text)
        is_indented = has_ended and line.left > above.left + line.size / 2 and not ITEM.match(above.text)
        is_row = len(line.cells) > 1 and len(above.cells) == 1 and has_ended
        return was_full and line.is_bold == above.is_bold and not is_indented and not is_row

    def _joined(self, text: str, more: str) -> str:
        """A hyphen at the end of a line stays where the rest of the document suggests a compound."""
        broken, rest = re.search(r"(-?)(\w+)-$", text[-40:]), re.match(r"\w+", more)
        if not (broken and rest):
            return text + more if not text or (is_unspaced(text[-1]) and is_unspaced(more[0])) else f"{text} {more}"
        first, second = broken[2].lower(), rest[0].lower()
        is_compound = first + second not in self._words and (
            f"{first}-{second}" in self._words or broken[1] or not more[0].islower() or not first.isalpha()
        )
        return text + more if is_compound else text[:-1] + more


def _anchor(line: Line) -> str:
    return f"page={line.page}"
