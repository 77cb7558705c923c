"""Open the database, bring its schema up to date, and hand out transactions and locks."""

import math
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import inspect, text
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from knowledge import snapshots
from knowledge.backends import Backend
from knowledge.backends.sqlite import SQLite
from knowledge.errors import InputError

_MIGRATIONS = Path(__file__).parent.parent / "migrations"
REVISIONS = sorted(path.name.partition("_")[0] for path in (_MIGRATIONS / "versions").glob("[0-9]*.py"))


class Database:
    """The SQLite file at `path` or, given a `url`, a PostgreSQL database."""

    def __init__(self, path: Path, url: str | None = None) -> None:
        path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        self.path, self.is_postgresql = path, bool(url)
        self._backend = _backend(path, url)
        self.name, self.engine = self._backend.name, self._backend.engine
        self.lock, self.scrub = self._backend.lock, self._backend.scrub
        self._held: set[tuple[int, str]] = set()
        snapshots.expire(path.parent, datetime.now(UTC))
        try:
            with self.locked("migration"):
                self._migrate()
        except BaseException as error:
            self.close()
            if isinstance(error, DBAPIError):
                raise InputError(f"{self.name} cannot be opened: {cause_of(error)}") from None
            raise

    @contextmanager
    def read(self) -> Iterator[Session]:
        """A consistent snapshot that blocks nobody."""
        with Session(self._backend.reader) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction that holds the only write lock: keep it short, and call no model inside it."""
        with Session(self._backend.writer, expire_on_commit=False) as session, session.begin():
            yield session

    @contextmanager
    def locked(self, name: str) -> Iterator[None]:
        """Wait for a lock among all processes. The thread that holds it may take it again."""
        holding = (threading.get_ident(), name)
        if holding in self._held:
            yield
            return
        lock = self.lock(name)
        lock.take(math.inf)
        self._held.add(holding)
        try:
            yield
        finally:
            self._held.remove(holding)
            lock.release()

    def is_locked(self, name: str) -> bool:
        lock = self.lock(name)
        try:
            return not lock.take()
        finally:
            lock.release()

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        with self.read() as session:
            is_new = not inspect(session.connection()).has_table("alembic_version")
            current = None if is_new else session.scalar(text("SELECT version_num FROM alembic_version"))
        if current == REVISIONS[-1]:
            return
        if current and current not in REVISIONS:
            raise InputError(f"{self.name} was written by a newer release of askedbefore. Upgrade to open it.")
        if current and not self.is_postgresql:
            snapshots.keep_before_upgrade(self.path, current)
        from alembic import command
        from alembic.config import Config

        with self._backend.writer.begin() as connection:
            self._backend.prepare(connection)
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
            command.upgrade(config, "head")


def cause_of(error: BaseException) -> str:
    """Return the first line of what the database's driver says."""
    return str(getattr(error, "orig", error)).partition("\n")[0]


def _backend(path: Path, url: str | None) -> Backend:
    if not url:
        return SQLite(path)
    from knowledge.backends.postgresql import PostgreSQL

    return PostgreSQL(url)
