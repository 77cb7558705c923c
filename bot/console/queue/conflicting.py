"""Repeats that got an answer of their own, in an entry where no moderator has chosen."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Exists, exists, select
from sqlalchemy.orm import aliased

from bot.console.cases import best_answer
from bot.console.queue.kind import RECENT, Choice, Kind, Waiting
from bot.console.scope import Scope
from bot.console.visit import Visit, found
from knowledge.ranking import offerable
from knowledge.store import is_live
from knowledge.tables.threads import Answer, Duplicate, DuplicateState, Review, Thread

_original, _sibling = aliased(Thread), aliased(Thread)


@dataclass(frozen=True)
class Rivals:
    newer: Answer
    older: Answer


def _waiting(scope: Scope, now: datetime) -> Waiting:
    def is_answered(thread: type[Thread]) -> Exists:
        return exists().where(Answer.thread_id == thread.id, offerable(now))

    picked = (
        select(_sibling.entry_id)
        .join(Answer)
        .where(Answer.review == Review.PICKED, scope.may_quote(_sibling.source_id))
    )
    # There are far fewer merges than threads, so the search starts from them.
    merged = select(Duplicate.thread_id).where(Duplicate.state == DuplicateState.MERGED).correlate(None)
    return (
        select(Thread.id, Thread.question, Thread.source_id, Thread.asked_at)
        .join(Duplicate, Duplicate.thread_id == Thread.id)
        .join(_original, _original.id == Duplicate.original_id)
        .where(
            Thread.asked_at > now - RECENT, (Thread.id + 0).in_(merged), Thread.entry_id.not_in(picked.correlate(None))
        )
        .where(Thread.entry_id == _original.entry_id + 0, is_live())
        .where(scope.owns(Thread.source_id), scope.may_quote(_original.source_id))
        .where(is_answered(Thread), is_answered(_original))
        .order_by(Thread.asked_at.desc())
    )


def _load(visit: Visit, thread_id: int) -> Rivals:
    pairs = _waiting(visit.scope, visit.now).with_only_columns(Thread, _original).where(Thread.id == thread_id)
    return Rivals(*(found(best_answer(visit, thread)) for thread in visit.session.execute(pairs.limit(1)).one()))


def _owns_older(visit: Visit, rivals: Rivals) -> bool:
    return rivals.older.thread.source_id in visit.scope.own


KIND = Kind(
    "conflicting",
    "Conflicting answers",
    "The same question has been answered twice. Which answer should the bot give?",
    _waiting,
    _load,
    "rivals.html",
    (
        Choice("y", "The new one", lambda visit, rivals, _: [visit.curator.pick(rivals.newer.id)]),
        Choice("n", "The earlier one", lambda visit, rivals, _: [visit.curator.pick(rivals.older.id)], _owns_older),
        Choice("d", "Retract the new one", lambda visit, rivals, _: [visit.curator.retract(rivals.newer.id)]),
        Choice(
            "r", "Write a better one", lambda visit, rivals, text: [visit.curator.answer(rivals.newer.thread_id, text)]
        ),
    ),
)
