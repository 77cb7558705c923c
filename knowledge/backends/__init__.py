"""What differs between SQLite and PostgreSQL. Both have one writer at a time, and give readers a snapshot."""

from typing import Protocol

from sqlalchemy import Connection, Engine


class Lock(Protocol):
    """A lock among all the processes that use a database. It is freed when its holder dies."""

    def take(self, seconds: float = 0) -> bool:
        """Take it, or make sure that it is still held. False if another kept it for that long."""

    def release(self) -> None: ...


class Backend(Protocol):
    name: str
    """For messages. It holds no password."""
    engine: Engine
    reader: Engine
    writer: Engine

    def lock(self, name: str) -> Lock: ...

    def prepare(self, connection: Connection) -> None:
        """Get ready for a migration."""

    def scrub(self) -> bool:
        """Clear deleted text out of the files as far as possible. False if it has to be tried again."""
