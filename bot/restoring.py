"""Replace the database with a backup. All is made ready in a copy, and then put in place in one transaction."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import delete, select

from bot.chat.presence import SERVE, count_workers
from bot.chat.resuming import hush
from knowledge import backups, snapshots
from knowledge.backends import Lock
from knowledge.backends.sqlite import SQLite
from knowledge.community import Community, ModelShelf
from knowledge.errors import InputError
from knowledge.grants import withhold
from knowledge.moving import copy_all, last_id, set_last_id
from knowledge.privacy import erase_messages, list_forgotten, reapply_forgetting
from knowledge.store import batches
from knowledge.tables.base import Base
from knowledge.tables.console import ConsoleToken
from knowledge.tables.delivery import Outgoing
from knowledge.tables.messages import Message
from knowledge.tables.people import Person
from knowledge.tables.sources import Source

_DATABASE = "askedbefore.db"
# Buttons posted since the backup name rows by id. Where the present database is lost, nothing tells how far those go.
_SKIPPED_IDS = {"sources": 1000, "decisions": 10**7}


@dataclass(frozen=True)
class Restored:
    has_kept: bool
    fault: str | None
    """Why the database that was replaced could not be read."""
    withheld: Sequence[str] | None
    """The shares, approvals and roles that were not given back. None if they are all as in the backup, unchecked."""


def restore(
    backup: Path, keep: Path, home: Path, url: str | None, shelf: ModelShelf, *, undelete: bool, regrant: bool
) -> Restored:
    """The present data goes to `keep` first."""
    with _unpacked(backup, home, shelf) as past:
        fault = None if url else _clear_if_unusable(home / _DATABASE, keep)
        with Community(home, shelf, url=url) as present, _alone(present):
            with present.database.read() as session:
                has_data = any(session.scalar(select(table.key).limit(1)) for table in (Source, Person))
            if has_data:
                backups.back_up(present.database, keep)
            _prepare(past, present)
            withheld = _withhold(past, present) if has_data and not regrant else None
            if not undelete:
                _delete_again(past, present)
            list_forgotten(present)
            copy_all(past.database, present.database, replace=True)
            reapply_forgetting(present)
            present.database.scrub()
    return Restored(has_data or fault is not None, fault, withheld)


@contextmanager
def _unpacked(backup: Path, home: Path, shelf: ModelShelf) -> Iterator[Community]:
    """Open a copy, which migrates it. If the process is killed, the copy expires."""
    with TemporaryDirectory(dir=snapshots.expiring_folder(home)) as folder:
        backups.copy_files(backup, copy := Path(folder, _DATABASE))
        if fault := backups.fault_of(copy):
            raise InputError(f"Nothing was restored. {backup} {fault}.")
        with Community(copy.parent, shelf) as past:
            yield past


def _clear_if_unusable(database: Path, keep: Path) -> str | None:
    """Damage, or an upgrade that is being undone, is the very reason to restore."""
    with _taken(SQLite(database).lock(SERVE), "`askedbefore serve`"):
        if fault := backups.fault_of(database) if database.stat().st_size else None:
            backups.copy_files(database, keep)
            backups.remove_files(database)
    return fault


@contextmanager
def _alone(community: Community) -> Iterator[None]:
    database = community.database
    with (
        _taken(database.lock(SERVE), "`askedbefore serve`"),
        _taken(database.lock("import"), "An import"),
        # A process that starts meanwhile waits for this one.
        database.locked("migration"),
    ):
        if count_workers(database):
            raise InputError("Nothing was restored. A worker is running on this database: stop it first.")
        yield


@contextmanager
def _taken(lock: Lock, holder: str) -> Iterator[None]:
    if not lock.take():
        raise InputError(f"Nothing was restored. {holder} is running on this database: stop it first.")
    try:
        yield
    finally:
        lock.release()


def _prepare(past: Community, present: Community) -> None:
    with present.database.read() as session:
        used_keys = session.scalars(select(Outgoing.key)).all()
    with past.database.write() as session:
        hush(session, present.clock(), used_keys)
        session.execute(delete(ConsoleToken))
        for name, skipped in _SKIPPED_IDS.items():
            table, connection = Base.metadata.tables[name], session.connection()
            set_last_id(connection, table, last_id(connection, table) + skipped)


def _withhold(past: Community, present: Community) -> list[str]:
    with past.database.write() as older, present.database.read() as newer:
        return withhold(older, newer)


def _delete_again(past: Community, present: Community) -> None:
    with past.database.read() as session:
        sources = session.execute(select(Source.id, Source.key)).all()
    for source_id, key in sources:
        for batch in batches(_deleted(present, key) - _deleted(past, key), 1000):
            erase_messages(past, source_id, batch)


def _deleted(community: Community, source_key: str) -> set[str]:
    deleted = select(Message.key).join(Source).where(Source.key == source_key, Message.is_tombstone)
    with community.database.read() as session:
        return set(session.scalars(deleted))
