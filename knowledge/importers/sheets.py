"""Read the rows under a header, from CSV, TSV or a spreadsheet."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from knowledge.importers.archives import check_size
from knowledge.importers.files import InputFile

Line = tuple[int, Sequence[Any]]
IsHeader = Callable[[Sequence[Any]], bool]

_WORKBOOKS = (".xlsx", ".xls", ".ods")
TABLE_SUFFIXES = (".csv", ".tsv", *_WORKBOOKS)
_HEADER_WITHIN = 50
# Between tabs, people write `"Save" is grey` as it is. Only a spreadsheet wraps the whole cell.
_BARE_QUOTATION = re.compile(r'(?:^|\t)"[^"\t\n]+"(?!"| *(?:\t|$))', re.MULTILINE)
# Spaces after a cell's closing mark, which is the last of an odd number of them.
_PADDING = re.compile(r'(?<!")" +(?=[\t;,|\n]|$)')
# What an export puts before a cell that a spreadsheet would run.
_FORMULA_GUARD = re.compile(r"\A'(?=\s*[=+\-@＝＋－＠])(?!\S*')")


class NoHeader(Exception):
    """Its message is the file's first row."""


@dataclass(frozen=True)
class Row:
    where: str
    """For messages: "line 7", "sheet Billing, row 3"."""
    cells: list[tuple[Any, Any]]
    """Each with its heading."""


@dataclass(frozen=True)
class Sheet:
    unit: str
    lines: Iterable[Line]
    is_header: IsHeader
    check_width: bool

    def rows(self, check_header: Callable[[str, Sequence[Any]], None]) -> Iterator[Row]:
        """Pass over what is above the header, its repeats and empty rows."""
        header: Sequence[Any] = ()
        for number, cells in self.lines:
            where = f"{self.unit} {number}"
            if cells == header or (not header and self.is_header(cells)):
                check_header(where, header := cells)
            elif header and any(str(cell).strip() for cell in cells):
                if self.check_width and any(map(str.strip, cells[len(header) :])):
                    raise ValueError(
                        f"{where} has more cells than the header. "
                        "Put quotation marks around text that holds the separator"
                    )
                yield Row(where, list(zip(header, cells, strict=False)))


def read_sheets(file: InputFile, is_header: IsHeader) -> list[Sheet]:
    """Return the sheets that have the header, or raise NoHeader."""
    return (_workbook if file.suffix in _WORKBOOKS else _delimited)(file, is_header)


def refuse_fraction(cell: Any, what: str) -> None:
    if isinstance(cell, float) and not cell.is_integer():
        raise ValueError(
            f"{what} is the number {cell}, which may be shown as a percentage or a price. "
            "Format the cell as text, and type it again"
        )


def _delimited(file: InputFile, is_header: IsHeader) -> list[Sheet]:
    text = file.read_text()
    # The right separator is the one that reveals the header.
    for separator in "\t;,|":
        start = (line.split(separator) for line in text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN])
        if any(is_header([cell.strip('" ') for cell in cells]) for cells in start):
            return [Sheet("line", _lines(text, separator), is_header, check_width=True)]
    raise NoHeader(text.strip().partition("\n")[0])


def _workbook(file: InputFile, is_header: IsHeader) -> list[Sheet]:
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
    headed = {name: lines for name, lines in sheets.items() if any(is_header(cells) for _, cells in lines)}
    if not headed:
        first = next((cells for lines in sheets.values() for _, cells in lines if any(cells)), ())
        raise NoHeader(", ".join(map(str, first)))
    return [Sheet(f"sheet {name}, row", lines, is_header, check_width=False) for name, lines in headed.items()]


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
    """A cell that is merged over several rows belongs to each of them."""
    cells = sheet.to_python(skip_empty_area=False)
    for (top, left), (bottom, _) in (merged and sheet.merged_cell_ranges) or ():
        for row in cells[top + 1 : bottom + 1]:
            row[left : left + 1] = cells[top][left : left + 1]
    return cells
