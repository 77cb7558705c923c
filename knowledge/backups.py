"""A backup is one SQLite file, whichever database it was taken from."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from knowledge import snapshots
from knowledge.database import REVISIONS, Database
from knowledge.errors import InputError
from knowledge.moving import copy_all

_SQLITE = b"SQLite format 3\0"


def back_up(database: Database, destination: Path) -> None:
    """Others may go on writing meanwhile."""
    _refuse_to_overwrite(destination)
    if not database.is_postgresql:
        return snapshots.take(database.path, destination)
    with snapshots.scratch_beside(destination) as folder:
        with closing(Database(folder / "copy")) as copy:
            copy_all(database, copy)
        return snapshots.take(copy.path, destination)


def fault_of(path: Path) -> str | None:
    """Say why this release cannot use a SQLite file, in words that follow its name."""
    with path.open("rb") as file:
        if file.read(len(_SQLITE)) != _SQLITE:
            return "is not a SQLite file. If it is compressed or encrypted, unpack it first"
    if not snapshots.is_as_written(path):
        return "is damaged: it has been changed or cut short since it was written"
    try:
        with closing(sqlite3.connect(path)) as connection:
            if connection.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return "is damaged: it fails SQLite's integrity check"
            revision = connection.execute("SELECT max(version_num) FROM alembic_version").fetchone()[0]
    except sqlite3.OperationalError as error:
        # Any other is a fault of the disk, or a lock.
        if error.sqlite_errorcode != sqlite3.SQLITE_ERROR:
            raise
        revision = None
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return "is damaged: SQLite cannot read it"
    if revision is None:
        return "is not a database of askedbefore"
    return None if revision in REVISIONS else "was written by a newer release of askedbefore"


def copy_files(database: Path, destination: Path) -> None:
    """Copy a SQLite database that nobody has open, however damaged. Its last changes may be in its write-ahead log."""
    _refuse_to_overwrite(destination)
    for original, copy in zip(_files(database)[:2], _files(destination), strict=False):
        if original.exists():
            with snapshots.drafting(copy) as draft:
                shutil.copyfile(original, draft)


def remove_files(database: Path) -> None:
    for path in reversed(_files(database)):
        path.unlink(missing_ok=True)


def _files(database: Path) -> list[Path]:
    return [database.with_name(database.name + ending) for ending in ("", "-wal", "-shm")]


def _refuse_to_overwrite(destination: Path) -> None:
    if destination.exists():
        raise InputError(f"{destination} exists already, and a backup overwrites nothing.")
