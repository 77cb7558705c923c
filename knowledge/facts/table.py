"""Read a table of known facts from CSV, TSV or a spreadsheet."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from sqlalchemy import exists, select

from knowledge.database import Database
from knowledge.facts.known import Triple
from knowledge.facts.naming import name_key
from knowledge.importers.destination import stored_source
from knowledge.importers.faq_fields import cell_text
from knowledge.importers.files import InputFile, is_there
from knowledge.importers.options import ImportOptions
from knowledge.importers.sheets import TABLE_SUFFIXES, IsHeader, NoHeader, Row, read_sheets, refuse_fraction
from knowledge.importers.spool import Found, Spool
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Thread
from nlu.secrets import MASK, mask_secrets

MAX_CELL = 200

Cells = tuple[str, str, str]
"""A subject, a relation and its objects."""

_PREFIX = "facts:"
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
        source = _source(file.place)
        with file.reading("a table of facts"):
            for subject, relation, objects in _wide(file, options.subject, spool) if options.subject else _long(file):
                triples = list(_triples(subject, relation, objects))
                spool.skip("facts that lack a subject, a relation or an object", not triples)
                for triple in triples:
                    if _is_secret(triple):
                        spool.skip("facts that hold a password, key or token")
                    else:
                        spool.add(source, triple)
        if not spool.count(source):
            raise file.error("holds no row with a subject, a relation and an object.")


def empty_deleted_tables(folder: InputFile, spool: Spool, database: Database) -> None:
    """A table that is gone from a folder or an archive counts as read, so that its facts go. A renamed one is kept."""
    with database.read() as session:
        read = (each for each in spool.sources.values() if each.kind is SourceKind.FACTS)
        kept = [stored_source(session, each, spool.digest(each)) for each in read]
        has_facts = exists().where(Thread.source_id == Source.id)
        for source in session.scalars(select(Source).where(Source.kind == SourceKind.FACTS, has_facts)):
            place = Path(source.key.removeprefix(_PREFIX))
            is_inside = source not in kept and folder.place in place.parents
            if is_inside and not is_there(folder.path / place.relative_to(folder.place)):
                spool.sources[source.key] = _source(place)


def _source(place: Path) -> Found:
    return Found(f"{_PREFIX}{place}", SourceKind.FACTS, place.name, is_whole=True)


def _long(file: InputFile) -> Iterator[Cells]:
    """Each row is one fact."""
    for row in _rows(file, _is_header, _column):
        cells = {column: _text(row, column, cell) for heading, cell in row.cells if (column := _column(heading))}
        if any(map(_is_too_long, cells.values())):
            raise ValueError(f"{row.where} has a cell of more than {MAX_CELL} characters. A fact relates two names")
        yield cells.get("subject", ""), cells.get("relation", ""), cells.get("object", "")


def _wide(file: InputFile, column: str, spool: Spool) -> Iterator[Cells]:
    """Each row is about what `column` names, and each other heading is a relation."""

    def role(heading: Any) -> str | None:
        return "subject" if name_key(cell_text(heading)) == name_key(column) else None

    def is_header(cells: Sequence[Any]) -> bool:
        headings = [cell for cell in cells if cell_text(cell)]
        return len(headings) > 1 and any(map(role, headings))

    file.check_name()
    if file.suffix not in TABLE_SUFFIXES:
        raise file.error(f"is not a table ({', '.join(TABLE_SUFFIXES)}), which --subject needs.")
    try:
        for row in _rows(file, is_header, role):
            subject = next((_text(row, "subject", cell) for heading, cell in row.cells if role(heading)), "")
            for heading, cell in (each for each in row.cells if not role(each[0]) and cell_text(each[1])):
                cells = subject, cell_text(heading), _text(row, cell_text(heading), cell)
                # Such tables often have a column of notes.
                if any(map(_is_too_long, cells)):
                    spool.skip(f"facts with a cell of more than {MAX_CELL} characters")
                else:
                    yield cells
    except NoHeader as error:
        raise file.error(f"has no header with {column!r} and more. It starts with {str(error)[:100]!r}.") from None


def _rows(file: InputFile, is_header: IsHeader, role: Callable[[Any], str | None]) -> Iterator[Row]:
    def check_header(where: str, header: Sequence[Any]) -> None:
        for column in _NAMES:
            if len(rivals := [repr(heading) for heading in header if role(heading) == column]) > 1:
                raise ValueError(f"in {where}, {' and '.join(rivals)} could each be the {column}. Rename all but one")

    return (row for sheet in read_sheets(file, is_header) for row in sheet.rows(check_header))


def _column(heading: Any) -> str | None:
    """Case, punctuation and a remark in brackets do not matter."""
    return _COLUMNS.get(name_key(re.sub(r"\(.*\)", "", str(heading)[:80])))


def _is_header(cells: Sequence[Any]) -> bool:
    return set(map(_column, cells)) >= set(_NAMES)


def _text(row: Row, column: str, cell: Any) -> str:
    refuse_fraction(cell, f"the {column} in {row.where}")
    return mask_secrets(cell_text(cell))


def _is_too_long(cell: str) -> bool:
    return any(len(line) > MAX_CELL for line in cell.splitlines())


def _triples(subject: str, relation: str, objects: str) -> Iterator[Triple]:
    """A cell with several lines holds several objects."""
    for line in objects.splitlines():
        parts = [" ".join(part.split()) for part in (subject, relation, line)]
        if all(map(name_key, parts)):
            yield Triple(*parts)


def _is_secret(triple: Triple) -> bool:
    """A password is known only by its label, which is in another cell."""
    return triple.object == MASK or MASK in mask_secrets(f"{triple.relation}: {triple.object.replace(MASK, '')}")
