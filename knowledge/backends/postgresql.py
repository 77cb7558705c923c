"""A database on a PostgreSQL server with pgvector."""

import hashlib
import time
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.abc import Buffer
from psycopg.types.string import StrDumperUnknown
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select, text
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DBAPIError

from knowledge.errors import InputError

# Both ends notice within half a minute that the other's machine is gone, which frees its locks.
_CLIENT = {
    "application_name": "askedbefore",
    "client_encoding": "utf8",
    "connect_timeout": "10",
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "25000",
}
# A plan that is made without the values would go through the whole inbox for the few rows that are not done.
_SESSION = """
    SET tcp_keepalives_idle = 10; SET tcp_keepalives_interval = 5; SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = 25000; SET jit = off; SET plan_cache_mode = force_custom_plan
"""
_PGVECTOR = "SELECT coalesce(installed_version, default_version) FROM pg_available_extensions WHERE name = 'vector'"
_POLL_SECONDS = 0.1


class PostgreSQL:
    def __init__(self, address: str) -> None:
        url = parse_url(address)
        place = f"{url.host or url.query.get('host', 'localhost')}:{url.port or url.query.get('port', 5432)}"
        self.name = f"PostgreSQL at {place}/{url.database}"
        self.engine = create_engine(
            url.set(drivername="postgresql+psycopg", query=_CLIENT | dict(url.query)),
            hide_parameters=True,
            max_overflow=-1,
            pool_pre_ping=True,
            # Each statement of a write must see what was committed while it waited for the lock.
            isolation_level="READ COMMITTED",
        )
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "handle_error", _drop_quoted_values)
        self.reader: Engine = self.engine.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        self.writer: Engine = self.engine.execution_options()
        event.listen(self.writer, "begin", _wait_for_turn)
        self._direct = self.engine.execution_options(isolation_level="AUTOCOMMIT")

    def lock(self, name: str) -> "_AdvisoryLock":
        return _AdvisoryLock(self._direct, name)

    def prepare(self, connection: Connection) -> None:
        if (connection.dialect.server_version_info or ()) < (14,):
            raise InputError(f"{self.name} is too old. askedbefore needs PostgreSQL 14 or newer.")
        if (encoding := connection.scalar(text("SHOW server_encoding"))) != "UTF8":
            raise InputError(f"{self.name} is encoded as {encoding}. Create a database with ENCODING 'UTF8'.")
        if not (version := connection.scalar(text(_PGVECTOR))):
            raise InputError(f"{self.name} lacks the pgvector extension. Install it on the server.")
        if [int(part) for part in version.split(".")[:2]] < [0, 8]:
            raise InputError(f"{self.name} has pgvector {version}. Install 0.8 or newer: ALTER EXTENSION vector UPDATE")
        try:
            connection.execute(text("CREATE EXTENSION IF NOT EXISTS vector"))
        except DBAPIError as error:
            if isinstance(error.orig, psycopg.errors.InsufficientPrivilege):
                raise InputError(f"{self.name} needs pgvector. As a superuser, run: CREATE EXTENSION vector") from None
            raise

    def scrub(self) -> bool:
        """Free deleted rows' space, and renew the statistics, which hold samples. VACUUM FULL would stop all work."""
        with self._direct.connect() as connection:
            connection.execute(text("VACUUM (ANALYZE)"))
        return True


class _AdvisoryLock:
    """It lasts as long as its connection, so after a restart of the server it has to be taken again."""

    def __init__(self, engine: Engine, name: str) -> None:
        self._engine, self._name = engine, name
        self._connection: Connection | None = None

    def take(self, seconds: float = 0) -> bool:
        if self._connection:
            with suppress(DBAPIError):
                self._connection.execute(text("SELECT"))
                return True
            self.release()
        deadline = time.monotonic() + seconds
        self._connection = self._engine.connect()
        try:
            while not self._connection.scalar(text(f"SELECT pg_try_advisory_lock({_key(self._name)})")):
                if time.monotonic() >= deadline:
                    self.release()
                    return False
                time.sleep(_POLL_SECONDS)
            # So that pg_stat_activity shows who holds it.
            self._connection.execute(select(func.set_config("application_name", f"askedbefore {self._name}", False)))
        except BaseException:
            self.release()
            raise
        return True

    def release(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with connection, suppress(DBAPIError):
                if not connection.invalidated:
                    connection.execute(text("SELECT pg_advisory_unlock_all(); RESET application_name"))


class _TextDumper(StrDumperUnknown):
    def dump(self, obj: str) -> Buffer | None:
        """PostgreSQL refuses NUL in any text, even in one that is only searched for."""
        return super().dump(obj.replace("\0", ""))


def parse_url(address: str) -> URL:
    """No part of a wrong address is quoted, since any part of it may be the password."""
    with suppress(ArgumentError, ValueError):
        url = make_url(address.strip())
        is_postgresql = url.drivername in ("postgresql", "postgres", "postgresql+psycopg")
        if is_postgresql and url.database and "@" not in f"{url.host}{url.database}":
            return url
    raise InputError(
        "The database's URL must look like postgresql://USER:PASSWORD@HOST:5432/DATABASE. "
        "In a password, write @ as %40 and % as %25."
    )


def _key(name: str) -> int:
    return int.from_bytes(hashlib.sha256(f"askedbefore:{name}".encode()).digest()[:7])


def _configure(connection: psycopg.Connection[Any], _record: object) -> None:
    connection.adapters.register_dumper(str, _TextDumper)
    connection.execute(_SESSION)
    connection.commit()


def _wait_for_turn(connection: Connection) -> None:
    """With one writer, ids become visible in rising order, and what a write has read stays true until it commits.

    A process that freezes in its turn is cut off, so that the others can go on.
    """
    limit = "set_config('idle_in_transaction_session_timeout', '30s', true)"
    connection.exec_driver_sql(f"SELECT {limit}, pg_advisory_xact_lock({_key('write')})")


def _drop_quoted_values(context: ExceptionContext) -> None:
    """The server's details quote the failing row, and its message for a bad value quotes that value."""
    error = context.original_exception
    if isinstance(error, psycopg.errors.NumericValueOutOfRange):
        raise OverflowError("A number is too large to be stored.") from None  # As with SQLite.
    if isinstance(error, psycopg.Error) and error.sqlstate:
        error.args = (type(error).__name__ if isinstance(error, psycopg.DataError) else error.diag.message_primary,)
        if context.sqlalchemy_exception:
            context.sqlalchemy_exception.args = error.args
