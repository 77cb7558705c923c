"""Which facts hold, which wait for a moderator, and whose they are."""

from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, ColumnExpressionArgument, Select, exists, func, or_, select
from sqlalchemy.orm import aliased

from knowledge.ranking import offerable
from knowledge.store import is_live
from knowledge.tables.facts import Fact, FactVerdict
from knowledge.tables.messages import Message
from knowledge.tables.threads import Answer, Thread

SOURCE_ID = func.coalesce(Message.source_id, Thread.source_id)
STATED_AT = func.coalesce(Message.sent_at, Answer.written_at)


def stated(now: datetime, *columns: Any) -> Select[*tuple[Any, ...]]:
    """Select from the facts whose text may be quoted, joined to that text. The other conditions here need the join."""
    return (
        select(*columns)
        .select_from(Fact)
        .outerjoin(Message, Message.id == Fact.message_id)
        .outerjoin(Answer, Answer.id == Fact.answer_id)
        .outerjoin(Thread, Thread.id == Answer.thread_id)
        .where(Fact.message_id.is_not(None) | (is_live() & offerable(now)))
    )


def is_known() -> ColumnElement[bool]:
    return Fact.wording.is_(None)


def is_accepted() -> ColumnElement[bool]:
    """A moderator vouched for this very sentence in this source, not for whatever else may say the same."""
    return _judged(FactVerdict.is_right, FactVerdict.source_id == SOURCE_ID, FactVerdict.wording == Fact.wording)


def is_rejected(*where: ColumnElement[bool]) -> ColumnElement[bool]:
    """A rejection holds for any sentence."""
    return _judged(~FactVerdict.is_right, *where)


def holds() -> ColumnElement[bool]:
    return or_(is_known(), is_accepted())


def is_waiting(rejected_in: ColumnElement[bool]) -> ColumnElement[bool]:
    """Once one of a source's sentences has been accepted, others that say the same need no look."""
    other = aliased(Fact)
    is_still_there = exists().where(other.claim == FactVerdict.claim, other.wording == FactVerdict.wording)
    is_settled = _judged(
        FactVerdict.is_right, FactVerdict.source_id == SOURCE_ID, is_still_there.correlate(FactVerdict)
    )
    return ~is_known() & ~is_settled & ~is_rejected(rejected_in)


def _judged(*conditions: ColumnExpressionArgument[bool]) -> ColumnElement[bool]:
    return exists().where(FactVerdict.claim == Fact.claim, *conditions).correlate_except(FactVerdict)
