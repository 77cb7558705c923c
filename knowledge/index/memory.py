"""The index in memory, following the log of changes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sqlalchemy import bindparam, false, func, select
from sqlalchemy.orm import Session

from knowledge.database import Database
from knowledge.index.phrasings import Mask, read_all_phrasings, read_phrasings
from knowledge.index.table import Snapshot, Table
from knowledge.index.view import Lookup, View, weigh_words
from knowledge.tables.imports import Import
from knowledge.tables.threads import Change, Thread

_LATEST = select(func.max(Change.id))
_CHANGED = select(Change.thread_id).distinct().where(Change.id > bindparam("seen")).order_by(Change.thread_id)
_UNFINISHED = select(Import.id).where(Import.finished_at.is_(None))
_THREADS_PER_READ = 2000


class MemoryIndex:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._table, self._encoder, self._seen_change = Table(), "", 0

    @contextmanager
    def view(self, lookup: Lookup) -> Iterator[tuple[View, Session]]:
        with self._database.read() as session:
            with self._lock:
                self._catch_up(session, lookup.encoder)
                snapshot = self._table.snapshot()
            yield view_of(snapshot, lookup, _visible(session, snapshot, lookup)), session

    def _catch_up(self, session: Session, encoder: str) -> None:
        latest = session.connection().scalar(_LATEST) or 0
        is_current = encoder == self._encoder
        if is_current and latest == self._seen_change:
            return
        self._encoder = ""  # If loading fails midway, the next call starts afresh.
        if is_current and not self._table.is_mostly_removed():
            ids = list(session.scalars(_CHANGED, {"seen": self._seen_change}))
            self._table.remove_threads(ids)
            for start in range(0, len(ids), _THREADS_PER_READ):
                self._table.add(read_phrasings(session, encoder, Thread.id.in_(ids[start : start + _THREADS_PER_READ])))
        else:
            self._table = Table()
            self._table.add(read_phrasings(session, encoder, false()))
            for phrasings in read_all_phrasings(session, encoder):
                self._table.add(phrasings)
        self._seen_change, self._encoder = latest, encoder


def _visible(session: Session, snapshot: Snapshot, lookup: Lookup) -> Mask:
    facts = snapshot.phrasings.facts
    visible = snapshot.alive & _is_among(facts["source"], list(lookup.audience.source_ids))
    visible &= facts["passage"] == lookup.passages
    unfinished = session.connection().scalars(_UNFINISHED).all()
    for name, hidden in (("import", unfinished), ("thread", lookup.without_threads)):
        for each in hidden:
            visible &= facts[name] != each
    if lookup.replaying:
        visible &= facts["asked_at"] < lookup.moment.timestamp()
    return visible


def view_of(snapshot: Snapshot, lookup: Lookup, visible: Mask) -> View:
    holders = [rows[visible[rows]] for rows in map(snapshot.holders, lookup.words.tolist())]
    weights, by_words = weigh_words(holders, int(np.count_nonzero(visible)))
    has_answer = visible & lookup.has_answer(snapshot.phrasings)
    # Most questions in a chat get no lasting answer, and they must not crowd out those that did.
    nearest = snapshot.nearest(lookup.vector, visible, 4 * lookup.count)
    answered = nearest[has_answer[nearest]]
    if len(answered) < lookup.count and len(nearest) == 4 * lookup.count:
        answered = snapshot.nearest(lookup.vector, has_answer, lookup.count)
    entries = snapshot.phrasings.facts["entry"]
    found = entries[np.concatenate([nearest[: lookup.count], answered[: lookup.count], by_words])]
    return View.of(lookup, snapshot.phrasings.take(np.flatnonzero(visible & _is_among(entries, found))), weights)


def _is_among(column: NDArray[np.int64], ids: ArrayLike) -> Mask:
    """`np.isin`, several times faster: ids are small enough to index a table."""
    ids = np.asarray(ids, np.intp)
    table = np.zeros(ids.max(initial=0) + 2, np.bool_)
    table[ids] = True
    return table.take(column, mode="clip")
