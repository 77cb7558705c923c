"""Which of an entry's answers may be offered, and in what order."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import ColumnElement, and_, or_

from knowledge.tables.threads import Answer, Origin, Reuse, Review

LIKELY = 0.5


def trusted() -> ColumnElement[bool]:
    """The condition that a moderator has passed an answer, or that it needs nobody to."""
    return or_(
        Answer.review.in_([Review.PICKED, Review.APPROVED]),
        and_(
            Answer.review.is_(None),
            Answer.held_for.is_(None),
            Answer.score >= LIKELY,
            Answer.reuse.in_([Reuse.LASTING, Reuse.VERSION_BOUND]),
        ),
    )


def offerable(now: datetime | ColumnElement[datetime]) -> ColumnElement[bool]:
    return and_(trusted(), or_(Answer.expires_at.is_(None), Answer.expires_at > now))


def ranked(answers: Iterable[Answer]) -> list[Answer]:
    """Put the best first: a moderator's choice, then confirmed answers from staff down, the newest first."""
    return sorted(answers, key=_standing, reverse=True)


def _standing(answer: Answer) -> tuple[float, ...]:
    written = answer.written_at.timestamp() if answer.written_at else 0.0
    vouched_for = answer.confirmed or answer.origin is Origin.MODERATOR
    return (
        answer.review not in (Review.REJECTED, Review.REPORTED),
        # A moderator's status answer stands in for the usual one until it expires.
        answer.origin is Origin.MODERATOR and answer.expires_at is not None,
        answer.review is Review.PICKED,
        answer.review is Review.APPROVED or answer.score >= LIKELY,
        answer.origin is Origin.MODERATOR,
        vouched_for,
        answer.by_staff,
        written if vouched_for else 0.0,
        answer.score,
        -answer.id,
    )
