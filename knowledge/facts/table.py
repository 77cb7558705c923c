"""Read a table of known facts from CSV, TSV or a spreadsheet."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from knowledge.facts.known import Triple
from knowledge.facts.naming import name_key
from knowledge.importers.faq_fields import cell_text
from knowledge.importers.files import InputFile
from knowledge.importers.options import ImportOptions
from knowledge.importers.sheets import TABLE_SUFFIXES, NoHeader, Row, read_sheets, refuse_fraction
from knowledge.importers.spool import Found, Spool
from knowledge.tables.sources import SourceKind
from nlu.secrets import mask_secrets

MAX_CELL = 200

_NAMES = {
    "subject": "subject entity head",
    "relation": "relation relationship predicate attribute property",
    "object": "object value tail",
}
_COLUMNS = {name + plural: column for column, names in _NAMES.items() for name in names.split() for plural in ("", "s")}


def is_fact_table(file: InputFile) -> bool:
    """A table that cannot be opened is left to the FAQ reader, which says why."""
    try:
        return file.suffix in TABLE_SUFFIXES and bool(read_sheets(file, _is_header))
    except (NoHeader, ValueError):
        return False


def read_fact_tables(files: Sequence[InputFile], spool: Spool, options: ImportOptions) -> None:
    """Each file is a source."""
    for file in files:
        source = Found(f"facts:{file.place}", SourceKind.FACTS, file.place.name, is_whole=True)
        with file.reading("a table of facts"):
            for row in (row for sheet in read_sheets(file, _is_header) for row in sheet.rows(_check_header)):
                triples = list(_triples(row))
                spool.skip("rows that lack a subject, a relation or an object", not triples)
                for triple in triples:
                    spool.add(source, triple)
        if not spool.count(source):
            raise file.error("holds no row with a subject, a relation and an object.")


def _column(heading: Any) -> str | None:
    """Case, punctuation and a remark in brackets do not matter."""
    return _COLUMNS.get(name_key(re.sub(r"\(.*\)", "", str(heading)[:80])))


def _is_header(cells: Sequence[Any]) -> bool:
    return set(map(_column, cells)) >= set(_NAMES)


def _check_header(where: str, header: Sequence[Any]) -> None:
    for column in _NAMES:
        if len(rivals := [repr(heading) for heading in header if _column(heading) == column]) > 1:
            raise ValueError(f"in {where}, {' and '.join(rivals)} could each be the {column}. Rename all but one")


def _triples(row: Row) -> Iterator[Triple]:
    """A cell with several lines holds several objects."""
    cells = dict.fromkeys(_NAMES, "")
    for heading, cell in row.cells:
        if column := _column(heading):
            refuse_fraction(cell, f"the {column} in {row.where}")
            cells[column] = mask_secrets(cell_text(cell))
    for line in cells["object"].splitlines():
        parts = [" ".join(part.split()) for part in (cells["subject"], cells["relation"], line)]
        if max(map(len, parts)) > MAX_CELL:
            raise ValueError(f"{row.where} has a cell of more than {MAX_CELL} characters. A fact relates two names")
        if all(map(name_key, parts)):
            yield Triple(*parts)
