"""Read a FAQ from CSV, TSV or a spreadsheet."""

from collections.abc import Sequence
from typing import Any

from knowledge.importers.faq_fields import FaqRow, faq_row, field_named
from knowledge.importers.files import InputFile
from knowledge.importers.sheets import NoHeader, Row, read_sheets, refuse_fraction


def read_table(file: InputFile) -> list[FaqRow]:
    try:
        return [_faq_row(row) for sheet in read_sheets(file, _is_header) for row in sheet.rows(_check_header)]
    except NoHeader as error:
        if not (first_row := str(error)):
            raise file.error("is empty.") from None
        raise file.error(
            'has no header with the columns "question" and "answer", or "subject", "relation" and "object". '
            f"It starts with {first_row[:100]!r}. If each row is about one thing, name its column with --subject."
        ) from None


def _is_header(cells: Sequence[Any]) -> bool:
    return {field_named(cell) for cell in cells if isinstance(cell, str) and len(cell) < 40} >= {"question", "answer"}


def _check_header(where: str, header: Sequence[Any]) -> None:
    fields = [field_named(str(cell)) for cell in header]
    if min(fields.count("question"), fields.count("answer")) > 1:
        raise ValueError(f"{where} has several columns of both questions and answers. Put the pairs below each other")


def _faq_row(row: Row) -> FaqRow:
    for heading, cell in row.cells:
        if field_named(str(heading)) == "answer":
            refuse_fraction(cell, f"the answer in {row.where}")
    return faq_row(row.where, row.cells)
