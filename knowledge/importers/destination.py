"""Decide which stored source each imported one becomes, and who gets to see it."""

from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session

from knowledge.errors import InputError
from knowledge.importers.files import is_there
from knowledge.importers.options import ImportOptions
from knowledge.importers.spool import Found, Spool
from knowledge.sources import chat_source, check_linkable, share, share_command, source_with_key
from knowledge.tables.imports import Import
from knowledge.tables.sources import Share, Source, SourceKind


def check_destinations(session: Session, spool: Spool, options: ImportOptions, given: str) -> None:
    """Raise InputError for anything that would stop the import half way."""
    found = list(spool.sources.values())
    if not found:
        left_out = "; ".join(f"{what}: {count:,}" for what, count in spool.skipped.items())
        raise InputError(f"{given} holds nothing to learn from. {f'Skipped {left_out}.' if left_out else ''}".strip())
    if options.chat and (len(found) > 1 or found[0].kind is not SourceKind.CHAT):
        raise InputError(
            f"{given} is not the export of one chat, which --chat needs. To let a chat quote it, use --share."
        )
    for each in found:
        stored = stored_source(session, each, digest := spool.digest(each))
        if options.chat and stored and stored.key != options.chat:
            check_linkable(stored)
        # The export's own key counts with --chat too: later exports with that key will follow it into that chat.
        if not all(map(options.may_write, {each.key, options.chat or each.key, (stored or each).key})):
            raise InputError(f"{given} holds {each.title}, which you may not change.")
        if options.upload and stored and _is_namesake(session, stored, digest, options):
            raise InputError(
                f"You uploaded another {each.title} for other chats, which would quote this one in its place. "
                "Give this one another name or, to replace that one, choose no chat."
            )


def stored_source(session: Session, found: Found, digest: str) -> Source | None:
    if same := source_with_key(session, found.key):
        return same
    imported = select(Source).join(Import).order_by(Import.id.desc())
    if linked := session.scalar(imported.where(Import.origin == found.key, Source.kind == SourceKind.CHAT)):
        return linked
    # A file that has moved stays the same source. A copy does not: it may go its own way, with other readers.
    twins = session.scalars(imported.where(Import.digest == digest)) if _path(found.key) else ()
    return next((twin for twin in twins if (path := _path(twin.key)) and not is_there(path)), None)


def open_source(session: Session, found: Found, digest: str, options: ImportOptions) -> Source:
    source = chat_source(session, options.chat) if options.chat else stored_source(session, found, digest)
    source = source or Source(key=found.key, kind=found.kind, title=found.title)
    if found.kind is not SourceKind.CHAT:
        source.key, source.title = found.key, found.title
        source.base_url = found.base_url or source.base_url
    elif source.title == source.key:
        source.title = found.title
    session.add(source)
    session.flush()
    return source


def share_source(session: Session, source: Source, found: Found, spool: Spool, options: ImportOptions) -> None:
    live = source.chat
    has_turned_private = live and live.workspace and not live.open_to_workspace and len(spool.sources) > 1
    for chat_name in options.share:
        if found.is_private or has_turned_private:
            command = share_command(source, chat_name)
            reason = "holds more than what you named" if found.kind is SourceKind.DOCUMENT else "is private"
            if not (found.kind is SourceKind.DOCUMENT and source.shared_with_all):
                spool.note(f"{source.title} {reason}, so --share left it out. To share it too: {command}")
        else:
            share(session, source, chat_name)


def _is_namesake(session: Session, stored: Source, digest: str, options: ImportOptions) -> bool:
    """An upload is known only by its name. Other words for another chat are more likely another file than an update."""
    if stored.kind is SourceKind.CHAT or session.scalar(
        select(Import.id).filter_by(source_id=stored.id, digest=digest)
    ):
        return False
    shared = select(Source.key).join(Share, Share.chat_id == Source.id).where(Share.source_id == stored.id)
    readers = set(session.scalars(shared))
    return bool(readers or stored.shared_with_all) and not readers.issuperset(options.share)


def _path(key: str) -> Path | None:
    kind, _, place = key.partition(":")
    return Path(place) if kind in ("document", "facts", "faq", "forum") and Path(place).is_absolute() else None
