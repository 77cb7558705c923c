"""Read plain text, with the headings, lists and code that people type, and reStructuredText."""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from knowledge.documents.blocks import Block, Document, Heading, Kind, Part, table
from knowledge.documents.prose import ITEM, tidy
from knowledge.documents.restructured import without_directives
from knowledge.importers.files import InputFile
from knowledge.importers.plain_text import code_block

_RULE = re.compile(r"\s*([-=~^*#+_\"'.:])\1{2,}")
_MARKED_HEADING = re.compile(r"(#{1,6}) +(\w.*?)[ #]*|(={1,6}) *(\w.*?) *=+")
_NUMBERED = re.compile(r"(\d{1,2}(?:\.\d{1,2})*)\.? +(?=[^\W\d_a-z])")
_FENCED = re.compile(r"^ *```.*\n((?s:.*?))(?:^ *``` *$|\Z)", re.MULTILINE)
_TABLE_RULE = re.compile(r"[-=+|: ]*[-=]{2}[-=+|: ]*")
_COLUMN_GAP = re.compile(r"\w {3,}\S| \| ")
_ENDS_SENTENCE = re.compile(r"[.!?:。！？：][\"”')]?$")
_HEADING_WORDS = 8
_GUESSED_LEVEL = 10
_WRAPPED_WIDTHS = range(50, 121)


def read_text(file: InputFile) -> Document:
    text = file.read_text()
    if text.count("\0") > len(text) / 100:
        raise ValueError("it is not text")
    text = "\n".join(tidy(line).rstrip() for line in text.expandtabs(4).splitlines())
    if ".rst" in file.place.name.lower() or re.search(r"^\.\. [\w-]+::", text, re.MULTILINE):
        text = without_directives(text)
    lengths = sorted(len(line) for line in text.split("\n") if line.strip()) or [0]
    width = lengths[len(lengths) * 9 // 10]
    styles: list[str] = []
    parts: list[Part] = []
    for number, piece in enumerate(_FENCED.split(text)):
        if number % 2:
            parts.append(Block(Kind.CODE, code_block(textwrap.dedent(piece))))
        else:
            parts += _parts(piece.split("\n"), styles, width)
    return Document(parts if any(isinstance(part, Heading) for part in parts[1:]) else _with_guessed_headings(parts))


def looks_like_heading(text: str) -> bool:
    if (
        "\n" in text
        or _COLUMN_GAP.search(text)
        or text[0].islower()
        or not text[0].isalnum()
        or re.search(r": |[=@`/]|\.[a-z]{3}$", text)
    ):
        return False
    if text.endswith(("?", "？")):
        return len(text) <= 120 and not re.search(r"[.!?] ", _NUMBERED.sub("", text, 1))
    return (
        len(text.split()) <= _HEADING_WORDS and len(text) <= 70 and not re.search(r"[.,;:!。，；：！][\"”')]?$", text)
    )


def numbering_depth(heading: str) -> int:
    return numbered[1].count(".") + 1 if (numbered := _NUMBERED.match(heading)) else 0


def _parts(lines: Sequence[str], styles: list[str], width: int) -> Iterator[Part]:
    """As in reStructuredText, a style of underline has the level at which it first appears."""
    margin, leads_to_code = 0, False
    for has_text, group in groupby(lines, bool):
        chunk = list(group) if has_text else []
        while chunk:
            overlined = len(chunk) > 2 and bool(_RULE.fullmatch(chunk[0])) and chunk[0] == chunk[2]
            title, rule = [*chunk[overlined:], ""][:2]
            if _is_underlined(title.strip(), rule):
                styles += [style] if (style := rule[-1] * (1 + overlined)) not in styles else []
                yield Heading(styles.index(style) + 1, title.strip().replace("`", ""))
                chunk = chunk[2 + overlined :]
            elif (marked := _MARKED_HEADING.fullmatch(chunk[0])) and not "".join(chunk[1:2]).startswith("#"):
                yield Heading(len(marked[1] or marked[3]), marked[2] or marked[4])
                chunk = chunk[1:]
            else:
                indent = min(len(line) - len(line.lstrip()) for line in chunk)
                dedented = [line[indent:] for line in chunk if not _RULE.fullmatch(line)]
                if indent > margin + 1 and _is_code(dedented, leads_to_code):
                    yield Block(Kind.CODE, code_block("\n".join(dedented)))
                elif dedented:
                    yield from _blocks(dedented, width - indent if width in _WRAPPED_WIDTHS else None)
                    margin, leads_to_code = indent, chunk[-1].endswith(":")
                break


def _is_underlined(title: str, rule: str) -> bool:
    is_title = not _RULE.fullmatch(title) and not _COLUMN_GAP.search(title)
    return is_title and bool(_RULE.fullmatch(rule)) and len(title) <= max(40, len(rule) + 10)


def _is_code(lines: Sequence[str], is_led_to: bool) -> bool:
    text = " ".join(lines)
    if not text or ITEM.match(text) or (text[0].isupper() and re.search(r"[a-z]{2}[.:](?: |$)", text)):
        return False
    return is_led_to or bool(re.search(r"^[$>#]|[={};]", text))


def _blocks(lines: Sequence[str], width: int | None) -> Iterator[Block]:
    rows = [line for line in lines if not _TABLE_RULE.fullmatch(line)]
    if cells := _table_cells(lines, rows):
        yield table(cells)
        return
    joined: list[str] = []
    for previous, line in zip(["", *rows], rows, strict=False):
        if joined and _goes_on(previous, line, width):
            is_compound = re.search(r"\w-$", previous)
            joined[-1] += ("" if is_compound else " ") + line.strip()
        else:
            joined.append(line)
    for is_list, group in groupby(joined, lambda line: bool(ITEM.match(line.lstrip()))):
        tidy = map(_spaced, textwrap.dedent("\n".join(group)).split("\n"))
        if is_list:
            yield Block(Kind.LIST, "\n".join(re.sub(r"^( *)[*+•] ", r"\1- ", line) for line in tidy).lstrip())
        else:
            yield Block(Kind.PARAGRAPH, "\n".join(map(str.strip, tidy)))


def _spaced(line: str) -> str:
    """On a short line, a wide gap parts columns."""
    columns = re.sub(r"(?<=\w) {3,}(?=\S)", " | ", line) if len(line) < 80 else line
    return re.sub(r"(?<=\S) +", " ", columns)


def _table_cells(lines: Sequence[str], rows: Sequence[str]) -> list[list[str]] | None:
    """Take lines for a table if some are rules, and the others have the same number of columns."""
    if not 1 < len(rows) < len(lines):
        return None
    is_boxed = all("|" in row for row in rows)
    cells = [
        [cell.strip() for cell in re.split(r"\|" if is_boxed else " {2,}", row.strip().strip("|"))] for row in rows
    ]
    if len(cells[0]) < 2 or len(set(map(len, cells))) > 1:
        return None
    if len(lines) - len(rows) <= 3:
        return cells
    # With a rule under every row, a row may take several lines.
    sizes = [len(list(group)) for is_row, group in groupby(lines, set(rows).__contains__) if is_row]
    spans = pairwise(accumulate(sizes, initial=0))
    return [[" ".join(column).strip() for column in zip(*cells[start:end], strict=True)] for start, end in spans]


def _goes_on(previous: str, line: str, width: int | None) -> bool:
    """Whether the break before this line only wrapped the text."""
    if ITEM.match(line.lstrip()) or re.match(r"\s*[A-Z][\w -]{0,25}: ", line):
        return False
    if _COLUMN_GAP.search(line) and _COLUMN_GAP.search(previous):
        return False
    if ITEM.match(previous.lstrip()) and line.startswith(" "):
        return True
    was_full = width is not None and len(previous.strip()) + 1 + len(line.split()[0]) > 0.9 * width
    if _ENDS_SENTENCE.search(previous):
        return was_full
    return was_full or (line.lstrip()[0].islower() and len(previous) > 30)


def _with_guessed_headings(parts: Sequence[Part]) -> list[Part]:
    """Take one or two short lines, standing alone before other text, for headings. More of them are a list."""
    guessed: list[Part] = []
    runs = [(is_short, list(run)) for is_short, run in groupby(parts, _could_be_heading)]
    for number, (is_short, run) in enumerate(runs):
        if is_short and number + 1 < len(runs) and len(run) <= 2 + (number == 0):
            for depth, part in enumerate(run):
                # The first line is the title, unless it is one of a series.
                is_title = number == depth == 0 and not numbering_depth(part.text) and not part.text.endswith("?")
                level = 0 if is_title else _GUESSED_LEVEL + (numbering_depth(part.text) or depth + (number > 0))
                guessed.append(Heading(level, part.text.replace("_", " ") if is_title else part.text))
        else:
            guessed += run
    return guessed


def _could_be_heading(part: Part) -> bool:
    is_bullet = part.text.startswith("- ")
    return isinstance(part, Block) and part.kind is not Kind.CODE and not is_bullet and looks_like_heading(part.text)
