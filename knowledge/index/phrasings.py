"""Phrasings as arrays, with all that a search has to know of their threads."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, case, func, select
from sqlalchemy.orm import Session

from knowledge.ranking import trusted
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Origin, Phrasing, Thread
from nlu.encoder import DIMENSIONS
from nlu.words import WordIds

Mask = NDArray[np.bool_]
Rows = NDArray[np.intp]

_IS_GENERATED = Phrasing.origin == Origin.GENERATED
_IDS = {
    "phrasing": Phrasing.id,
    "thread": Thread.id,
    "entry": Thread.entry_id,
    "source": Thread.source_id,
    "import": func.coalesce(Thread.import_id, 0),
    "faq": case((Source.kind == SourceKind.FAQ, Source.id), else_=0),
    # A question that was generated for a passage is found among questions.
    "passage": case(((Source.kind == SourceKind.DOCUMENT) & ~_IS_GENERATED, 1), else_=0),
    "generated": case((_IS_GENERATED, 1), else_=0),
}
_THREADS_PER_READ = 2000


@dataclass(frozen=True)
class Phrasings:
    """Row `n` of each array is one phrasing."""

    facts: dict[str, NDArray[Any]]
    """The ids above, and `asked_at`, `answered_at` and `expires_at` in seconds."""
    vectors: NDArray[np.floating]
    words: WordIds
    """All rows' words, end to end."""
    word_bounds: Rows
    """Where each row's words start, and where the last row's end."""

    def __len__(self) -> int:
        return len(self.vectors)

    def take(self, rows: Rows) -> Self:
        starts = self.word_bounds[rows]
        sizes = self.word_bounds[rows + 1] - starts
        bounds = np.append(0, np.cumsum(sizes))
        words = self.words[np.repeat(starts - bounds[:-1], sizes) + np.arange(bounds[-1])]
        return type(self)(
            {name: column[rows] for name, column in self.facts.items()}, self.vectors[rows], words, bounds
        )

    @property
    def word_rows(self) -> Rows:
        """The row that each of `words` belongs to."""
        return np.repeat(np.arange(len(self)), np.diff(self.word_bounds))


def read_phrasings(session: Session, encoder: str, which: ColumnElement[bool]) -> Phrasings:
    """Only vectors made by `encoder` are read: another encoder's have the same size and would match at random."""
    connection = session.connection()
    answered: dict[int, float] = {}
    expires: dict[int, float] = {}
    answers = select(Answer.thread_id, Answer.written_at, Answer.expires_at).join(Thread).where(which, trusted())
    for thread_id, written_at, expires_at in connection.execute(answers):
        answered[thread_id] = min(answered.get(thread_id, np.inf), _seconds(written_at, -np.inf))
        expires[thread_id] = max(expires.get(thread_id, -np.inf), _seconds(expires_at, np.inf))

    rows = connection.execute(
        select(*_IDS.values(), Thread.asked_at, Phrasing.vector, Phrasing.words)
        .select_from(Thread)
        .join(Phrasing)
        .join(Source)
        .where(which, ~Thread.retired, ~Phrasing.removed, Phrasing.encoder == encoder)
        # Without its answer, a generated question would pass for one that was asked in vain.
        .where(~_IS_GENERATED | Thread.answers.any(trusted()))
        .order_by(Thread.id, Phrasing.id)
    ).all()
    *ids, asked, vectors, words = list(zip(*rows, strict=True)) or [()] * (len(_IDS) + 3)
    facts: dict[str, NDArray[Any]] = {name: np.array(column, np.int64) for name, column in zip(_IDS, ids, strict=True)}
    facts["asked_at"] = np.array([_seconds(each, -np.inf) for each in asked])
    facts["answered_at"] = np.array([answered.get(each, np.inf) for each in ids[1]])
    facts["expires_at"] = np.array([expires.get(each, -np.inf) for each in ids[1]])
    return Phrasings(
        facts,
        np.frombuffer(b"".join(vectors), np.float16).reshape(-1, DIMENSIONS),
        np.frombuffer(b"".join(words), np.uint32),
        np.cumsum([0, *(len(each) // 4 for each in words)]),
    )


def read_all_phrasings(session: Session, encoder: str) -> Iterator[Phrasings]:
    """Yield them in order, a few whole threads at a time."""
    after = 0
    later = select(Thread.id).order_by(Thread.id).limit(_THREADS_PER_READ)
    while ids := session.scalars(later.where(Thread.id > after)).all():
        yield read_phrasings(session, encoder, Thread.id.between(ids[0], ids[-1]))
        after = ids[-1]


def _seconds(moment: datetime | None, unknown: float) -> float:
    return moment.timestamp() if moment else unknown
