"""Turn documents into passages. A file is a source, and so is a folder with all that it holds."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import select

from knowledge.database import Database
from knowledge.documents.addresses import page_address
from knowledge.documents.formats import parse, passages_of
from knowledge.documents.storing import document_of, passage_drafts
from knowledge.errors import InputError
from knowledge.importers.faq import is_faq
from knowledge.importers.files import InputFile, is_there
from knowledge.importers.options import ImportOptions
from knowledge.importers.spool import Found, Spool
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Thread

_PREFIX = "document:"


def read_documents(
    given: InputFile, files: Sequence[InputFile], spool: Spool, options: ImportOptions, database: Database | None
) -> None:
    """Read the documents in a file or folder. One that a source already holds stays there, so no copy goes stale.

    In a folder, one that cannot be read is named and keeps the passages that it had.
    """
    addresses, holders = _stored(database, given.place) if database else ({}, {})
    by_place = {file.place: file for file in files}
    problems = []
    for place in sorted({*by_place, *holders}):
        home = holders.get(place, given.place)
        source = _source(home, place, given.place, options.base_url, addresses.get(home))
        name = place.name if place == home else place.relative_to(home).as_posix()
        passages, page = [], None
        if file := by_place.get(place):
            try:
                passages = passages_of(document := parse(file), file)
            except InputError as error:
                problems.append(error)
                continue
            page = page_address(name, source.base_url, document.url, is_alone=place == home)
            if not passages and file.within is None:
                raise file.error("holds no text.")
            if document.remark:
                spool.note(f"{place} {document.remark}")
            spool.skip("documents that hold no text", not (passages or document.remark))
        elif _is_only_passed_over(InputFile(given.path / place.relative_to(given.place), place)):
            continue
        spool.replace_document(source, name, list(passage_drafts(name, passages, page)), was_held=place in holders)
    if problems and len(problems) == len(files) and (files[0].within is None or not spool.sources):
        raise problems[0]
    for problem in problems:
        spool.skip("documents that cannot be read")
        spool.note(f"Left out: {problem}")


def _source(home: Path, place: Path, given: Path, base_url: str | None, earlier_url: str | None) -> Found:
    source = Found(f"{_PREFIX}{home}", SourceKind.DOCUMENT, home.name, base_url=base_url or earlier_url)
    if given not in (home, *home.parents):
        # To share a file is not to share the rest of its folder.
        return replace(source, is_private=True)
    if base_url and home != given:
        folder = (home.parent if home == place else home).relative_to(given)
        return replace(source, base_url="/".join([base_url, *map(quote, folder.parts)]))
    return source


def _is_only_passed_over(file: InputFile) -> bool:
    """It is still there, but inside an archive or beside an export, and has not become a FAQ."""
    return is_there(file.path) and not (file.path.is_file() and is_faq(file))


def _stored(database: Database, given: Path) -> tuple[dict[Path, str | None], dict[Path, Path]]:
    """Return the address of each source around or within a place, and which of them holds each document there."""
    addresses: dict[Path, str | None] = {}
    holders: dict[Path, Path] = {}
    with database.read() as session:
        for source in session.scalars(select(Source).where(Source.kind == SourceKind.DOCUMENT)).all():
            home = Path(source.key.removeprefix(_PREFIX))
            if home.is_relative_to(given) or given.is_relative_to(home):
                addresses[home] = source.base_url
                names = set(map(document_of, session.scalars(select(Thread.key).filter_by(source_id=source.id))))
                places = [home] if names == {home.name} else [home / name for name in names]
                holders |= {place: home for place in places if place.is_relative_to(given)}
    return addresses, holders
