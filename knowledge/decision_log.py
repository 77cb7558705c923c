"""Record decisions, and people's verdicts on them."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from knowledge.changes import note_changes
from knowledge.decision import Decision, Question
from knowledge.excerpts import references
from knowledge.learning.messages import storable
from knowledge.tables.log import LoggedDecision, Verdict
from knowledge.tables.threads import Answer, Review

# One member cannot bury a good answer: it takes this many more who say "wrong" than "helpful".
_REPORTS_TO_WITHHOLD = 2


def log_decision(
    session: Session,
    question: Question,
    decision: Decision,
    now: datetime,
    *,
    chat_id: int | None = None,
    message_key: str | None = None,
    asker_key: str | None = None,
) -> LoggedDecision:
    """Add the decision to the log. A chat that then keeps quiet overwrites the row's outcome and reason."""
    answer = decision.best and session.get(Answer, decision.best.answer_id)
    row = LoggedDecision(
        chat_id=chat_id,
        message_key=message_key,
        asker_key=asker_key,
        decided_at=now,
        text=storable(question.text),
        overheard=question.overheard,
        outcome=decision.outcome,
        reason=decision.reason,
        confidence=decision.confidence,
        thread_id=answer and answer.thread_id,
        answer_id=answer and answer.id,
        act=decision.type.act,
        fine_type=decision.type.fine,
        form=decision.type.form,
        encoder=decision.encoder,
        scores=dict(decision.scores),
        candidates=[
            {"thread_id": each.thread_id, "score": each.score, "signals": dict(each.signals)}
            for each in decision.similar
        ],
        pieces=references(decision.pieces),
    )
    session.add(row)
    session.flush()
    return row


def give_verdict(
    session: Session, decision: LoggedDecision, person_key: str, now: datetime, *, is_right: bool, by_moderator: bool
) -> None:
    """Record a verdict, replacing the person's earlier one, and withhold an answer that members keep reporting."""
    session.merge(
        Verdict(
            decision_id=decision.id, person_key=person_key, by_moderator=by_moderator, is_right=is_right, given_at=now
        )
    )
    answer = session.get(Answer, decision.answer_id) if decision.answer_id else None
    if answer is None or by_moderator or answer.review not in (None, Review.REPORTED):
        return
    votes = session.execute(
        select(Verdict.person_key, Verdict.is_right)
        .join(LoggedDecision)
        .where(LoggedDecision.answer_id == answer.id, ~Verdict.by_moderator)
        .order_by(Verdict.given_at)
    )
    latest = dict(votes.all())
    against = sum(-1 if right else 1 for right in latest.values())
    answer.review = Review.REPORTED if against >= _REPORTS_TO_WITHHOLD else None
    note_changes(session, [answer.thread_id])
