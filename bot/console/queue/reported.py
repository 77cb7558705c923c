"""Replies that a member marked as wrong."""

from datetime import datetime

from sqlalchemy import select

from bot.console.cases import Case, case_of, owns_best, unjudged
from bot.console.queue.kind import Choice, Kind, Waiting
from bot.console.scope import Scope
from bot.console.visit import Visit, found
from knowledge.tables.audit import AuditRecord
from knowledge.tables.log import LoggedDecision as Logged
from knowledge.tables.log import Verdict
from knowledge.tables.threads import Answer, Review


def _waiting(scope: Scope, now: datetime) -> Waiting:
    reports = select(Verdict.decision_id).where(~Verdict.by_moderator, ~Verdict.is_right)
    return (
        select(Logged.id, Logged.text, Logged.chat_id, Logged.decided_at)
        .outerjoin(Answer, Answer.id == Logged.answer_id)
        .where(Logged.id.in_(reports), scope.owns(Logged.chat_id), unjudged())
        .where(Answer.review.is_distinct_from(Review.REJECTED))
        .order_by(Logged.id.desc())
    )


def _uphold(visit: Visit, case: Case, text: str) -> list[AuditRecord]:
    records = [visit.curator.judge(case.decision.id, is_right=True)]
    if case.best and case.best.review is Review.REPORTED and owns_best(visit, case):
        records.append(visit.curator.approve(case.best.id))
    return records


KIND = Kind(
    "reported",
    "Reported wrong",
    "A member reported this reply. Was it right?",
    _waiting,
    case_of,
    "case.html",
    (
        Choice("y", "It was right", _uphold),
        Choice("n", "Wrong match", lambda visit, case, _: [visit.curator.judge(case.decision.id, is_right=False)]),
        Choice("d", "Retract it", lambda visit, case, _: [visit.curator.retract(found(case.best).id)], owns_best),
        Choice(
            "r",
            "Correct it",
            lambda visit, case, text: [visit.curator.correct(found(case.best).id, text)],
            owns_best,
        ),
    ),
)
