"""A database in one file."""

import math
import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, create_engine, event
from sqlalchemy.dialects.sqlite.base import SQLiteCompiler
from sqlalchemy.exc import OperationalError

_BUSY_SECONDS = 15
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")


class SQLite:
    def __init__(self, path: Path) -> None:
        self.name, self._path = str(path), path
        path.touch(mode=0o600)
        # Errors reach logs, and the parameters of a failed statement are members' text.
        self.engine = self.reader = create_engine(
            URL.create("sqlite", database=str(path)),
            connect_args={"timeout": _BUSY_SECONDS},
            hide_parameters=True,
            max_overflow=-1,
        )
        self.engine.dialect.statement_compiler = _Compiler
        event.listen(self.engine, "connect", _configure)
        event.listen(self.engine, "begin", self._begin)
        self.writer: Engine = self.engine.execution_options(writing=True)

    def lock(self, name: str) -> "_FileLock":
        return _FileLock(self._path.with_name(f"{name}.lock"))

    def prepare(self, connection: Connection) -> None:
        pass

    def scrub(self) -> bool:
        """Rewrite the file and empty its write-ahead log, unless a reader still needs that.

        `secure_delete` is not enough: a row that SQLite has moved within or between pages can leave a copy behind.
        """
        # Neither statement can run in a transaction, which the engine would begin.
        with self.lock("rewrite").file, closing(self.engine.raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return not cursor.fetchall()[0][0]

    def _begin(self, connection: Connection) -> None:
        # A deferred transaction that reads and then writes fails at once, without waiting for the lock.
        statement = "BEGIN IMMEDIATE" if connection.get_execution_options().get("writing") else "BEGIN"
        try:
            connection.exec_driver_sql(statement)
        except OperationalError:
            # A rewrite takes as long as the file is large, so it is waited for without a limit.
            with self.lock("rewrite").file:
                pass
            connection.exec_driver_sql(statement)


class _FileLock:
    def __init__(self, path: Path) -> None:
        self.file = FileLock(path, thread_local=False)

    def take(self, seconds: float = 0) -> bool:
        try:
            self.file.acquire(timeout=-1 if seconds == math.inf else seconds)
        except Timeout:
            return False
        return True

    def release(self) -> None:
        self.file.release(force=True)


class _Compiler(SQLiteCompiler):
    def visit_ilike_case_insensitive_operand(self, element: Any, **options: Any) -> str:
        """SQLite's LIKE ignores case by itself, and is twice as quick without `lower`."""
        return self.process(element.element, **options)


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.isolation_level = None
    for pragma in _PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
