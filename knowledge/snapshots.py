"""Whole copies of a SQLite database: private, checksummed, and never seen half written."""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from knowledge.errors import InputError

# Erased text must leave the data folder within a day, and this is looked at hourly.
KEPT_HOURS = 20
_EXPIRING = "expiring"

# SQLite's header leaves two numbers to the application. They hold a checksum of the rest, and a mark that says so.
_HEADER_BYTES, _JOURNAL_AT, _CHECKSUM_AT, _MARK_AT = 100, 18, 60, 68
_MARK = b"AskB"


def expiring_folder(home: Path) -> Path:
    """Return the folder for copies that the operator did not ask for, making it if need be."""
    for folder in (home, home / _EXPIRING):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def expire(home: Path, now: datetime) -> None:
    for path in (home / _EXPIRING).glob("*"):
        # Another process may be doing the same.
        with suppress(FileNotFoundError):
            if path.stat().st_mtime <= (now - timedelta(hours=KEPT_HOURS)).timestamp():
                shutil.rmtree(path) if path.is_dir() else path.unlink()


def keep_before_upgrade(database: Path, revision: str) -> None:
    """An upgrade that fails at every start replaces its copy, and so does not fill the disk."""
    take(database, expiring_folder(database.parent) / f"before-upgrade-from-{revision}.db")


def take(database: Path, destination: Path) -> None:
    """Copy one moment of a database that may be in use. Erased text that lingers in its pages is left behind."""
    with drafting(destination) as draft, closing(sqlite3.connect(database)) as connection:
        draft.touch(mode=0o600)
        connection.execute("VACUUM INTO ?", [str(draft)])
        with draft.open("r+b") as file:
            checksum = _checksum(file)
            os.pwrite(file.fileno(), checksum, _CHECKSUM_AT)
            os.pwrite(file.fileno(), _MARK, _MARK_AT)


@contextmanager
def drafting(destination: Path) -> Iterator[Path]:
    """Yield a path in a private folder. What is written there becomes `destination` once it is all on the disk."""
    with scratch_beside(destination) as folder:
        yield (draft := folder / "draft")
        draft.chmod(0o600)
        _sync(draft)
        draft.replace(destination)
        _sync(destination.parent)


@contextmanager
def scratch_beside(destination: Path) -> Iterator[Path]:
    try:
        with TemporaryDirectory(".partial", ".askedbefore-", destination.parent.absolute()) as folder:
            yield Path(folder)
    except (OSError, sqlite3.Error) as error:
        raise InputError(f"{destination} could not be written: {getattr(error, 'strerror', None) or error}.") from None


def is_as_written(path: Path) -> bool:
    """SQLite's own check does not notice a changed byte in a value. A database that has been in use has no checksum."""
    with path.open("rb") as file:
        header = file.read(_HEADER_BYTES)
        has_checksum = header[_MARK_AT:].startswith(_MARK) and header[_JOURNAL_AT] == 1
        return not has_checksum or header[_CHECKSUM_AT:].startswith(_checksum(file))


def _checksum(file: BinaryIO) -> bytes:
    file.seek(_HEADER_BYTES)
    checksum = 0
    while block := file.read(2**20):
        checksum = zlib.crc32(block, checksum)
    return checksum.to_bytes(4)


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
