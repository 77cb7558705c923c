"""Threads that probably repeat another entry."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import aliased

from bot.console.cases import best_answer
from bot.console.queue.kind import Choice, Kind, Waiting
from bot.console.scope import Scope
from bot.console.visit import Visit
from knowledge.store import is_live
from knowledge.tables.threads import Answer, Duplicate, DuplicateState, Thread

_original = aliased(Thread)


@dataclass(frozen=True)
class Pair:
    thread: Thread
    original: Thread
    score: float
    answers: tuple[Answer | None, Answer | None]


def _waiting(scope: Scope, now: datetime) -> Waiting:
    return (
        select(Thread.id, Thread.question, Thread.source_id, Thread.asked_at)
        .join(Duplicate, Duplicate.thread_id == Thread.id)
        .join(_original, _original.id == Duplicate.original_id)
        .where(Duplicate.state == DuplicateState.PROPOSED, Thread.entry_id != _original.entry_id)
        .where(scope.owns(Thread.source_id), scope.may_quote(_original.source_id))
        .where(is_live(), ~_original.retired)
        .order_by(Duplicate.score.desc())
    )


def _load(visit: Visit, thread_id: int) -> Pair:
    pairs = _waiting(visit.scope, visit.now).with_only_columns(Thread, _original, Duplicate.score)
    thread, original, score = visit.session.execute(pairs.where(Thread.id == thread_id).limit(1)).one()
    return Pair(thread, original, score, (best_answer(visit, thread), best_answer(visit, original)))


KIND = Kind(
    "duplicates",
    "Likely duplicates",
    "Do these two ask the same thing?",
    _waiting,
    _load,
    "pair.html",
    (
        Choice(
            "y", "Merge", lambda visit, pair, _: [visit.curator.merge([pair.thread.entry_id], pair.original.entry_id)]
        ),
        Choice("n", "Keep apart", lambda visit, pair, _: [visit.curator.keep_apart(pair.thread.id, pair.original.id)]),
    ),
)
