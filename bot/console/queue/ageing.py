"""Old answers that the bot is still giving."""

from datetime import datetime, timedelta

from sqlalchemy import func, select

from bot.console.cases import AnswerInThread, answer_in_thread
from bot.console.queue.kind import RECENT, Choice, Kind, Waiting
from bot.console.scope import Scope
from bot.console.visit import Visit
from knowledge.ranking import offerable
from knowledge.tables.audit import AuditRecord
from knowledge.tables.log import LoggedDecision as Logged
from knowledge.tables.log import Outcome
from knowledge.tables.threads import Answer, Reuse, Thread

_OLD = timedelta(days=365)
_OLD_FOR_A_VERSION = timedelta(days=120)


def _waiting(scope: Scope, now: datetime) -> Waiting:
    answer_id = (Logged.answer_id + 0).label("answer_id")
    given = (
        select(answer_id, func.count().label("times"))
        .where(Logged.outcome == Outcome.ANSWER, Logged.decided_at > now - RECENT, scope.owns(Logged.chat_id))
        .group_by(answer_id)
        .subquery()
    )
    is_old = Answer.written_at < now - _OLD
    is_outdated = (Answer.reuse == Reuse.VERSION_BOUND) & (Answer.written_at < now - _OLD_FOR_A_VERSION)
    return (
        select(Answer.id, Thread.question, Thread.source_id, Answer.written_at)
        .join(Thread)
        .join(given, given.c.answer_id == Answer.id)
        .where(is_old | is_outdated, offerable(now), scope.owns(Thread.source_id), ~Thread.retired)
        .order_by(given.c.times.desc(), Answer.written_at)
    )


def _renew(visit: Visit, old: AnswerInThread, text: str) -> list[AuditRecord]:
    return [visit.curator.approve(old.answer.id), KIND.dismiss(visit, old.answer.id, old.answer.thread.source_id)]


KIND = Kind(
    "ageing",
    "Ageing answers",
    "The bot still gives this old answer. Does it hold?",
    _waiting,
    answer_in_thread,
    "answer.html",
    (
        Choice("y", "Still true", _renew),
        Choice("n", "Retract", lambda visit, old, _: [visit.curator.retract(old.answer.id)]),
        Choice("r", "Update it", lambda visit, old, text: [visit.curator.correct(old.answer.id, text)]),
    ),
)
