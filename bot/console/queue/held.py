"""Answers that are not offered until a moderator trusts them."""

from datetime import datetime

from sqlalchemy import exists, select, union

from bot.console.cases import answer_in_thread, unjudged
from bot.console.figures import is_a_response
from bot.console.queue.kind import Choice, Kind, Waiting
from bot.console.scope import Scope
from knowledge.store import is_live
from knowledge.tables.log import LoggedDecision as Logged
from knowledge.tables.log import Verdict
from knowledge.tables.threads import Answer, Review, Thread


def _waiting(scope: Scope, now: datetime) -> Waiting:
    held = select(Answer.id).where(Answer.held_for.is_not(None))
    withheld = select(Answer.id).where(Answer.review == Review.REPORTED)
    # Reports that were made in the moderator's own chats are in the queue already, with what was asked.
    in_queue = exists().where(
        Logged.answer_id == Answer.id, scope.owns(Logged.chat_id), Logged.verdicts.any(~Verdict.is_right), unjudged()
    )
    is_worth_trusting = Answer.review.is_(None) & is_a_response()
    is_undecided = is_worth_trusting | ((Answer.review == Review.REPORTED) & ~in_queue)
    return (
        select(Answer.id, Thread.question, Thread.source_id, Answer.written_at)
        .join(Thread)
        .where(Answer.id.in_(union(held, withheld)), is_undecided)
        .where(scope.owns(Thread.source_id), is_live())
        .order_by(Answer.id.desc())
    )


KIND = Kind(
    "held",
    "Waiting for trust",
    "May the bot give this answer to others?",
    _waiting,
    answer_in_thread,
    "answer.html",
    (
        Choice("y", "Approve", lambda visit, held, _: [visit.curator.approve(held.answer.id)]),
        Choice("n", "Reject", lambda visit, held, _: [visit.curator.retract(held.answer.id)]),
        Choice("r", "Write a better one", lambda visit, held, text: [visit.curator.correct(held.answer.id, text)]),
    ),
)
