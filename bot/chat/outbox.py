"""Queue the bot's messages. These only write to the tables, so they work from any process."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from datetime import datetime

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import Session

from bot.events import Spot
from bot.reply import Reply
from knowledge.database import Database
from knowledge.tables.delivery import Citation, Delivery, Outgoing, Purpose
from knowledge.tables.state import State
from knowledge.tables.threads import Change

NOTICE = TypeAdapter(Reply)
_FOLLOWED = "followed_change"


def reply_key(chat_key: str, message_key: str) -> str:
    """A message gets at most one reply, because this key is unique."""
    return f"reply:{chat_key}:{message_key}"


def is_queued(session: Session, key: str) -> bool:
    return session.scalar(select(Outgoing.id).where(Outgoing.key == key)) is not None


def count(session: Session, since: datetime, *conditions: ColumnElement[bool]) -> int:
    return session.scalar(select(func.count(Outgoing.id)).where(Outgoing.created_at > since, *conditions)) or 0


def enqueue(
    session: Session,
    key: str,
    purpose: Purpose,
    spot: Spot | None,
    now: datetime,
    *,
    person_key: str | None = None,
    notice: Reply | None = None,
    citations: Iterable[Citation] = (),
    decision_id: int | None = None,
    expires_at: datetime | None = None,
) -> None:
    """Queue a message, unless its key is taken. With no spot, it is a direct message to the person."""
    if not is_queued(session, key):
        session.add(
            Outgoing(
                key=key,
                purpose=purpose,
                chat_key=spot and spot.chat_key,
                person_key=person_key,
                spot=asdict(spot) if spot else {},
                notice=notice and NOTICE.dump_python(notice, mode="json"),
                citations=list(citations),
                decision_id=decision_id,
                created_at=now,
                due_at=now,
                expires_at=expires_at,
            )
        )


def send_direct(session: Session, person_key: str, reply: Reply, now: datetime, *, key: str) -> None:
    enqueue(session, key, Purpose.NOTICE, None, now, person_key=person_key, notice=reply)


def spot_of(row: Outgoing, chat_key: str) -> Spot:
    return replace(Spot(**row.spot), chat_key=chat_key) if row.spot else Spot(chat_key)


def posted_as(session: Session, chat_key: str, message_key: str | None) -> Outgoing | None:
    """Return the row of one of the bot's own messages."""
    if message_key is None:
        return None
    return session.scalar(select(Outgoing).where(Outgoing.chat_key == chat_key, Outgoing.sent_key == message_key))


def cancel(session: Session, *conditions: ColumnElement[bool]) -> None:
    waiting = update(Outgoing).where(Outgoing.state == Delivery.WAITING, *conditions)
    session.execute(waiting.values(state=Delivery.CANCELLED, notice=None))


def follow_changes(database: Database) -> bool:
    """Mark the messages that cite a thread which has changed, in this process or another."""
    with database.read() as session:
        state = session.get(State, _FOLLOWED)
        followed, latest = state.value["id"] if state else 0, session.scalar(select(func.max(Change.id))) or 0
    if latest == followed:
        return False
    changed = select(Change.thread_id).where(Change.id > followed)
    citing = select(Citation.outgoing_id).where(Citation.thread_id.in_(changed))
    with database.write() as session:
        session.execute(update(Outgoing).where(Outgoing.id.in_(citing)).values(outdated=True))
        session.merge(State(name=_FOLLOWED, value={"id": latest}))
    return True
