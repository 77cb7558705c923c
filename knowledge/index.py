"""Every phrasing's vector and words in memory, following the log of changes."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray
from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import Session

from knowledge.audience import Audience
from knowledge.database import Database
from knowledge.ranking import trusted
from knowledge.tables.imports import Import
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Change, Phrasing, Thread
from nlu.encoder import DIMENSIONS
from nlu.runtime import Floats
from nlu.words import WordIds

Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]

FACTS = np.dtype(
    [(name, np.int64) for name in ("phrasing", "thread", "entry", "source", "import", "faq")]
    + [(name, np.float64) for name in ("asked_at", "answered_at", "expires_at")]
)
_THREADS_PER_READ = 5000


@dataclass(frozen=True)
class View:
    """The index as one audience sees it at one moment. Row `n` of each array is one phrasing."""

    facts: NDArray[np.void]
    vectors: Floats
    words: WordIds
    word_rows: NDArray[np.int32]
    """The row that each of `words` belongs to."""
    visible: Mask
    answered: Mask
    """Visible, and a visible thread of its entry has an answer that may be offered."""


class _Column:
    """An array that grows at its end without being copied each time."""

    def __init__(self, dtype: DTypeLike, *shape: int) -> None:
        self._buffer: NDArray[Any] = np.empty((0, *shape), dtype)
        self.values = self._buffer

    def extend(self, more: NDArray[Any]) -> None:
        start, end = len(self.values), len(self.values) + len(more)
        if end > len(self._buffer):
            self._buffer = np.empty((2 * end, *self._buffer.shape[1:]), self._buffer.dtype)
            self._buffer[:start] = self.values
        self._buffer[start:end] = more
        self.values = self._buffer[:end]


class Index:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = threading.Lock()
        self._clear("")

    @contextmanager
    def view(
        self,
        encoder: str,
        audience: Audience,
        moment: datetime,
        *,
        replaying: bool = False,
        without_threads: Collection[int] = (),
    ) -> Iterator[tuple[View, Session]]:
        """Catch up, and give the audience's view together with the database snapshot that it reflects.

        Only vectors made by `encoder` are in it: another encoder's have the same size and would match at random.
        """
        with self._database.read() as session:
            with self._lock:
                self._catch_up(session, encoder)
                facts, vectors = self._facts.values, self._vectors.values
                words, word_rows = self._words.values, self._word_rows.values
                visible = self._alive.values & np.isin(facts["source"], list(audience.source_ids))
            if unfinished := session.scalars(select(Import.id).where(Import.finished_at.is_(None))).all():
                visible &= ~np.isin(facts["import"], unfinished)
            visible &= ~np.isin(facts["thread"], list(without_threads))
            answered = facts["expires_at"] > moment.timestamp()
            if replaying:
                visible &= facts["asked_at"] < moment.timestamp()
                answered &= facts["answered_at"] < moment.timestamp()
            answered = visible & np.isin(facts["entry"], facts["entry"][visible & answered])
            yield View(facts, vectors, words, word_rows, visible, answered), session

    def _clear(self, encoder: str) -> None:
        self._encoder = encoder
        self._seen_change = -1
        self._facts, self._alive = _Column(FACTS), _Column(np.bool_)
        self._vectors = _Column(np.float32, DIMENSIONS)
        self._words, self._word_rows = _Column(np.uint32), _Column(np.int32)

    def _catch_up(self, session: Session, encoder: str) -> None:
        alive = self._alive.values
        if encoder != self._encoder or len(alive) > 2 * np.count_nonzero(alive) + 1000:
            self._clear(encoder)
        latest = session.scalar(select(func.max(Change.id))) or 0
        if latest == self._seen_change:
            return
        seen, self._encoder = self._seen_change, ""  # If loading fails midway, the next call starts afresh.
        if seen < 0:
            ids = session.scalars(select(Thread.id).order_by(Thread.id)).all()
        else:
            ids = sorted(set(session.scalars(select(Change.thread_id).where(Change.id > seen))))
            self._alive.values[np.isin(self._facts.values["thread"], ids)] = False
        for start in range(0, len(ids), _THREADS_PER_READ):
            self._load(session, encoder, Thread.id.in_(ids[start : start + _THREADS_PER_READ]))
        self._seen_change, self._encoder = latest, encoder

    def _load(self, session: Session, encoder: str, which: ColumnElement[bool]) -> None:
        connection = session.connection()
        answered: dict[int, float] = {}
        expires: dict[int, float] = {}
        answers = select(Answer.thread_id, Answer.written_at, Answer.expires_at).join(Thread).where(which, trusted())
        for thread_id, written_at, expires_at in connection.execute(answers):
            answered[thread_id] = min(answered.get(thread_id, np.inf), _seconds(written_at, -np.inf))
            expires[thread_id] = max(expires.get(thread_id, -np.inf), _seconds(expires_at, np.inf))

        ids = (Phrasing.id, Thread.id, Thread.entry_id, Thread.source_id, func.coalesce(Thread.import_id, 0))
        faq = case((Source.kind == SourceKind.FAQ, Source.id), else_=0)
        rows = connection.execute(
            select(*ids, faq, Thread.asked_at, Phrasing.vector, Phrasing.words)
            .select_from(Thread)
            .join(Phrasing)
            .join(Source)
            .where(which, ~Thread.retired, ~Phrasing.removed, Phrasing.encoder == encoder)
            .order_by(Thread.id, Phrasing.id)
        ).all()
        facts = [
            (*row[:6], _seconds(row[6], -np.inf), answered.get(row[1], np.inf), expires.get(row[1], -np.inf))
            for row in rows
        ]
        first = len(self._alive.values)
        self._facts.extend(np.array(facts, FACTS))
        self._alive.extend(np.ones(len(rows), np.bool_))
        self._vectors.extend(np.frombuffer(b"".join(row[7] for row in rows), np.float16).reshape(-1, DIMENSIONS))
        self._words.extend(np.frombuffer(b"".join(row[8] for row in rows), np.uint32))
        self._word_rows.extend(np.repeat(np.arange(first, first + len(rows)), [len(row[8]) // 4 for row in rows]))


def _seconds(moment: datetime | None, unknown: float) -> float:
    return moment.timestamp() if moment else unknown
