"""Replies that may or may not have arrived."""

from datetime import datetime

from sqlalchemy import select

from bot.console.cases import Case, case_of
from bot.console.queue.kind import Choice, Kind, Waiting
from bot.console.scope import Scope
from bot.console.visit import Visit
from knowledge.tables.audit import AuditRecord
from knowledge.tables.delivery import Delivery, Outgoing
from knowledge.tables.log import LoggedDecision as Logged

_UNCONFIRMED = (Outgoing.state == Delivery.UNCONFIRMED, Outgoing.reviewed_at.is_(None))


def _waiting(scope: Scope, now: datetime) -> Waiting:
    return (
        select(Logged.id, Logged.text, Logged.chat_id, Logged.decided_at)
        .join(Outgoing)
        .where(*_UNCONFIRMED, scope.owns(Logged.chat_id))
        .order_by(Outgoing.id.desc())
    )


def _note(visit: Visit, case: Case, text: str) -> list[AuditRecord]:
    with visit.curator.editing("Checked an unconfirmed reply") as edit:
        edit.concerning(case.decision.chat_id)
        for reply in edit.session.scalars(
            select(Outgoing).where(Outgoing.decision_id == case.decision.id, *_UNCONFIRMED)
        ):
            edit.set(reply, reviewed_at=visit.now)
    return [edit.record]


KIND = Kind(
    "unconfirmed",
    "Delivery unconfirmed",
    "This reply may not have arrived, and the bot never sends one twice. Please look in the chat.",
    _waiting,
    case_of,
    "case.html",
    (Choice("e", "Checked", _note),),
)
