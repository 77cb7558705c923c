"""Tell living processes from dead ones: each holds a lock under its name, and claims events under that name."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from sqlalchemy import select, text
from sqlalchemy.exc import DBAPIError

from bot.chat import inbox
from knowledge.community import Community
from knowledge.database import Database
from knowledge.errors import InputError
from knowledge.tables.delivery import Incoming

log = logging.getLogger(__name__)

SERVE = "serve"
_CHECK_SECONDS = 0.5
# A restart of the database frees every lock, so the living get this long to take theirs again.
_GRACE = timedelta(seconds=3)
# After a cut in the network, the lock may still be held by our own old connection.
_RETAKE_SECONDS = 40
_WORKERS = text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND starts_with(application_name, 'askedbefore worker')"
)


@contextmanager
def present(database: Database, name: str, stop: Callable[[], None]) -> Iterator[None]:
    """Hold the name's lock. If another process gets it while the connection is down, call `stop`."""
    lock, leaving, displaced = database.lock(name), threading.Event(), threading.Event()
    taken = InputError(f"Another `askedbefore {name}` is running on {database.name}. Stop it first.")

    def keep() -> None:
        while not (leaving.wait(_CHECK_SECONDS) or displaced.is_set()):
            with suppress(DBAPIError):
                if not lock.take(_RETAKE_SECONDS):
                    displaced.set()
                    stop()

    if not lock.take(1):
        raise taken
    keeper = threading.Thread(target=keep, name="presence", daemon=True)
    keeper.start()
    try:
        yield
    finally:
        leaving.set()
        keeper.join()
        lock.release()
    if displaced.is_set():
        raise taken


def count_workers(database: Database) -> int:
    if not database.is_postgresql:
        return 0
    with database.read() as session:
        return int(session.scalar(_WORKERS))


class Lookout:
    """Gives back the claims of workers that have died."""

    def __init__(self, community: Community) -> None:
        self._community = community
        self._missing_since: dict[str, datetime] = {}

    def step(self) -> bool:
        database, earlier, self._missing_since = self._community.database, self._missing_since, {}
        claimants = select(Incoming.claimed_by).where(Incoming.claimed_until.is_not(None), Incoming.claimed_by != SERVE)
        with database.read() as session:
            names = set(session.scalars(claimants))
        now = self._community.clock()
        self._missing_since = {name: earlier.get(name, now) for name in names if name and not database.is_locked(name)}
        dead = [name for name, since in self._missing_since.items() if now - since >= _GRACE]
        for name in dead:
            log.warning("%s is gone, so its events go to another.", name)
            with database.write() as session:
                inbox.release(session, Incoming.claimed_by == name)
        return bool(dead)
