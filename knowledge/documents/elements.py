"""Turn HTML's elements into headings and blocks. Markdown and DOCX come this way too."""

import re
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby
from typing import cast

from lxml import etree

from knowledge.documents.blocks import Block, Heading, Kind, Part, table
from knowledge.documents.cutting import MAX_TOKENS, tokens
from knowledge.documents.prose import prose
from knowledge.importers.html_text import classes, verbatim
from knowledge.importers.plain_text import code_block, link

Element = etree._Element

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_BLOCKS = (
    *HEADINGS,
    *"""address article aside blockquote body caption center dd details div dl dt fieldset figcaption figure footer
    form header hr li main ol p pre section summary table tbody td tfoot th thead tr ul""".split(),
)
_SPACES = re.compile(r"[^\S\n]+")
_MAX_SPAN = 50


def parts_in(element: Element) -> Iterator[Part]:
    line = [_flat(element.text)]
    for child in element:
        if child.tag in _BLOCKS or next(child.iter(*_BLOCKS), None) is not None:
            yield from _paragraph("".join(line))
            yield from _parts_of(child)
            line = []
        else:
            line.append(_inline(child))
        line.append(_flat(child.tail))
    yield from _paragraph("".join(line))


def words_in(element: Element) -> str:
    return " ".join(verbatim(element).replace("\u200b", "").split())


def select(element: Element, path: str) -> list[Element]:
    return cast(list[Element], element.xpath(path))


def _parts_of(element: Element) -> Iterable[Part]:
    match element.tag:
        case "pre":
            code = textwrap.dedent(verbatim(element)).rstrip()
            return [Block(Kind.CODE, code_block(code))] if code else []
        case "ol" | "ul":
            start = _number(element, "start")
            return _list(
                (f"{number}. " if element.tag == "ol" else "- ", list(_parts_of(item)))
                for number, item in enumerate(element, start)
            )
        case "dl":
            return _definitions(element)
        case "table":
            return _table(element)
        case "details" if (summary := element.find("summary")) is not None and words_in(summary).endswith(("?", "？")):
            return _subsection(element, words_in(summary), list(parts_in(element))[1:])
        case "summary" | "p" if element.tag == "summary" or "admonition-title" in classes(element):
            return _paragraph(words_in(element).rstrip(":") + ":")
        case tag if tag in HEADINGS:
            text = words_in(element)
            return [Heading(HEADINGS.index(tag) + 1, text, _anchor(element))] if text else []
    return parts_in(element)


def _paragraph(text: str) -> Iterator[Block]:
    for each in re.split(r"\n\s*\n", _SPACES.sub(" ", text)):
        if each := "\n".join(map(str.strip, each.strip().split("\n"))):
            yield Block(Kind.PARAGRAPH, each)


def _inline(element: Element) -> str:
    text = _flat(element.text) + "".join(_inline(child) + _flat(child.tail) for child in element)
    match element.tag:
        case "br":
            return "\n"
        case "code" | "kbd" | "samp" | "tt" if code := words_in(element):
            return code if "`" in code else f"`{code}`"
        case "a" if text.strip():
            return text.replace(text.strip(), link(text, element.get("href", "")), 1)
        case "sup" if re.fullmatch(r"[-−]?\d+", text):
            return f"^{text}"
    return text


def _flat(text: str | None) -> str:
    return (text or "").replace("\n", " ")


def _anchor(heading: Element) -> str | None:
    """Site generators put the id on the heading, inside it, just before it, or on the section that it opens."""
    places = [heading, *select(heading, ".//*[@class='mw-headline']"), *heading.iterdescendants()]
    if (before := heading.getprevious()) is not None and before.tag == "a":
        places.append(before)
    if next(heading.itersiblings("p", *HEADINGS, preceding=True), None) is None:
        places += select(heading, "..")
    return next(filter(None, (each.get("id") or each.get("name") for each in places)), None)


def _subsection(element: Element, title: str, parts: Iterable[Part], anchor: str | None = None) -> list[Part]:
    level = len(HEADINGS) + len(list(element.iterancestors()))
    return [Heading(level, title, anchor or element.get("id")), *parts, Heading(level, "")]


def _list(items: Iterable[tuple[str, list[Part]]]) -> Iterator[Part]:
    """An item too long for a passage leaves the list, so that its own paragraphs and code can be cut well."""
    lines: list[str] = []
    for marker, parts in items:
        text = "\n".join(part.text for part in parts)
        if tokens(prose(text)) <= MAX_TOKENS * 0.75 and all(isinstance(part, Block) for part in parts):
            lines += [marker + text.replace("\n", "\n" + " " * len(marker))] if text else []
            continue
        yield from [Block(Kind.LIST, "\n".join(lines))] if lines else []
        lines = []
        first, *others = parts
        is_paragraph = isinstance(first, Block) and first.kind is Kind.PARAGRAPH
        yield from (replace(first, text=marker + first.text) if is_paragraph else first, *others)
    yield from [Block(Kind.LIST, "\n".join(lines))] if lines else []


def _definitions(element: Element) -> Iterator[Part]:
    """A term that can be linked to, as in an API reference or a glossary, is a section. Others are a list's items."""
    entries: list[tuple[list[Element], list[Part]]] = []
    for child in (each for wrapper in element for each in (wrapper if wrapper.tag == "div" else [wrapper])):
        if not entries or (child.tag == "dt" and entries[-1][1]):
            entries.append(([], []))
        if child.tag == "dt":
            entries[-1][0].append(child)
        else:
            entries[-1][1].extend(_parts_of(child))
    for are_sections, group in groupby(entries, lambda entry: bool(entry[0] and entry[0][0].get("id"))):
        if not are_sections:
            yield from _list(("- ", _defined(", ".join(map(words_in, terms)), parts)) for terms, parts in group)
            continue
        for terms, parts in group:
            name, *signature = re.split(r"(?<=\w)(?=\(| = )", words_in(terms[0]), maxsplit=1)
            shown = [Block(Kind.CODE, code_block("\n".join(map(words_in, terms))))] if signature or terms[1:] else []
            yield from _subsection(element, name, [*shown, *parts], terms[0].get("id"))


def _defined(term: str, parts: list[Part]) -> list[Part]:
    if not term:
        return parts
    label = term if term.endswith((":", "?")) or not parts else f"{term}:"
    if parts and isinstance(parts[0], Block) and parts[0].kind is Kind.PARAGRAPH:
        return [replace(parts[0], text=f"{label} {parts[0].text}"), *parts[1:]]
    return [Block(Kind.PARAGRAPH, label), *parts]


def _table(element: Element) -> Iterator[Part]:
    rows = [cells for row in element.iterfind(".//tr") if (cells := [each for each in row if each.tag in ("td", "th")])]
    if element.get("role") == "presentation" or element.xpath(
        ".//table | .//h1 | .//h2 | .//h3 | self::*[not(.//th)]//pre"
    ):
        yield from parts_in(element)
        return
    for caption in element.iterfind("caption"):
        yield from parts_in(caption)
    pairs = [cells for cells in rows if len(cells) > 1]
    if not pairs:
        yield from (part for cells in rows for part in parts_in(cells[0]))
    elif all([cell.tag for cell in cells] == ["th", "td"] for cells in pairs):
        # As in an infobox, where the names run down the side.
        yield from _list(
            ("- ", list(_paragraph(": ".join(_cell(cell).rstrip(":") for cell in cells)))) for cells in rows
        )
    elif len(grid := _grid(rows)) > 1:
        yield table(grid)
    elif grid:
        yield from _paragraph("; ".join(filter(None, grid[0])))


def _grid(rows: list[list[Element]]) -> list[list[str]]:
    """A merged cell is repeated wherever it reaches, and several rows of headers become one."""
    grid: list[dict[int, str]] = [{} for _ in rows]
    for top, cells in enumerate(rows):
        left = 0
        for cell in cells:
            while left in grid[top]:
                left += 1
            columns = range(left, left + min(_number(cell, "colspan"), _MAX_SPAN))
            for row in grid[top : top + _number(cell, "rowspan")]:
                row.update(dict.fromkeys(columns, _cell(cell)))
    filled = [[row.get(column, "") for column in range(max(row) + 1)] for row in grid]
    depth = next((n for n, cells in enumerate(rows) if any(cell.tag == "td" for cell in cells)), 1) or 1
    width = max(map(len, filled))
    header = [" ".join(dict.fromkeys(row[n] for row in filled[:depth] if n < len(row))).strip() for n in range(width)]
    return [header, *filter(any, filled[depth:])]


def _cell(cell: Element) -> str:
    lines = (line.strip().removeprefix("- ") for part in parts_in(cell) for line in part.text.split("\n"))
    return re.sub(r"(?<=[.,;:!?]),(?= )", "", ", ".join(line for line in lines if line and line != "```"))


def _number(element: Element, name: str) -> int:
    value = element.get(name, "")
    return max(1, int(value)) if value.isdecimal() and len(value) < 6 else 1
