"""Read a FAQ from CSV, TSV or a spreadsheet."""

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from knowledge.errors import InputError
from knowledge.importers.archives import check_size
from knowledge.importers.faq_fields import FaqRow, faq_row, field_named
from knowledge.importers.files import InputFile

Line = tuple[int, Sequence[Any]]

_HEADER_WITHIN = 50
# Between tabs, people write `"Save" is grey` as it is. Only a spreadsheet wraps the whole cell.
_BARE_QUOTATION = re.compile(r'(?:^|\t)"[^"\t\n]+"(?!"| *(?:\t|$))', re.MULTILINE)
# Spaces after a cell's closing mark, which is the last of an odd number of them.
_PADDING = re.compile(r'(?<!")" +(?=[\t;,|\n]|$)')
# What an export puts before a cell that a spreadsheet would run.
_FORMULA_GUARD = re.compile(r"\A'(?=\s*[=+\-@＝＋－＠])(?!\S*')")


def read_delimited(file: InputFile) -> list[FaqRow]:
    text = file.read_text()
    # The right separator is the one that reveals the header.
    for separator in "\t;,|":
        start = (line.split(separator) for line in text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN])
        if any(_is_header([cell.strip('" ') for cell in cells]) for cells in start):
            return _rows(list(_lines(text, separator)), "line", check_width=True)
    raise _no_header(file, text.strip().partition("\n")[0])


def read_workbook(file: InputFile) -> list[FaqRow]:
    if zipfile.is_zipfile(file.path):
        with zipfile.ZipFile(file.path) as packed:
            check_size(file, [each.file_size for each in packed.infolist()])
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(file.read_bytes()))
        shown = [each.name for each in workbook.sheets_metadata if each.visible == SheetVisibleEnum.Visible]
        # The library reads no merged cells from ODS.
        merged = file.suffix != ".ods"
        loaded = (workbook.get_sheet_by_name(name, load_merged_cells=merged) for name in shown)
        sheets = {sheet.name: list(enumerate(_cells(sheet, merged=merged), 1)) for sheet in loaded}
    except CalamineError as error:
        raise ValueError(f"it is damaged, has a password or is not a spreadsheet ({error})") from error
    faqs = {name: lines for name, lines in sheets.items() if any(_is_header(cells) for _, cells in lines)}
    if not faqs:
        first = next((cells for lines in sheets.values() for _, cells in lines if any(cells)), ())
        raise _no_header(file, ", ".join(map(str, first)))
    return [row for name, lines in faqs.items() for row in _rows(lines, f"sheet {name}, row", check_width=False)]


def _lines(text: str, separator: str) -> Iterator[Line]:
    is_bare = separator == "\t" and _BARE_QUOTATION.search(text)
    reader = csv.reader(
        io.StringIO(_PADDING.sub('"', text)),
        delimiter=separator,
        quoting=csv.QUOTE_NONE if is_bare else csv.QUOTE_MINIMAL,
        skipinitialspace=True,
        strict=True,
    )
    number = 1
    try:
        for cells in reader:
            yield number, [_FORMULA_GUARD.sub("", cell) for cell in cells]
            number = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {number} has an unmatched quotation mark or an overlong cell ({error})") from error


def _cells(sheet: CalamineSheet, *, merged: bool) -> list[list[Any]]:
    """An answer in a cell that is merged over several rows belongs to each of them."""
    cells = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in (merged and sheet.merged_cell_ranges) or ():
        for row in cells[top + 1 : bottom + 1]:
            row[left : left + 1] = cells[top][left : left + 1]
    return cells


def _is_header(cells: Sequence[Any]) -> bool:
    return {field_named(cell) for cell in cells if isinstance(cell, str) and len(cell) < 40} >= {"question", "answer"}


def _rows(lines: Sequence[Line], unit: str, *, check_width: bool) -> list[FaqRow]:
    header: Sequence[Any] = ()
    rows = []
    for number, cells in lines:
        if cells == header or (not header and _is_header(cells)):
            header = cells
            fields = [field_named(str(cell)) for cell in header]
            if min(fields.count("question"), fields.count("answer")) > 1:
                raise ValueError(
                    f"{unit} {number} has several columns of both questions and answers. Put the pairs below each other"
                )
        elif header and any(str(cell).strip() for cell in cells):
            if check_width and any(map(str.strip, cells[len(header) :])):
                raise ValueError(
                    f"{unit} {number} has more cells than the header. "
                    "Put quotation marks around text that holds the separator"
                )
            for heading, cell in zip(header, cells, strict=False):
                if isinstance(cell, float) and not cell.is_integer() and field_named(str(heading)) == "answer":
                    raise ValueError(
                        f"the answer in {unit} {number} is the number {cell}, which may be shown as a percentage "
                        "or a price. Format the cell as text, and type it again"
                    )
            rows.append(faq_row(f"{unit} {number}", zip(header, cells, strict=False)))
    return rows


def _no_header(file: InputFile, first_row: str) -> InputError:
    if not first_row:
        return file.error("is empty.")
    return file.error(f'has no header with the columns "question" and "answer". It starts with {first_row[:100]!r}.')
