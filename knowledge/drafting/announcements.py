"""An announcement starts no thread, so it gets one when its first question is accepted."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from knowledge.store import delete_threads
from knowledge.tables.drafting import Original
from knowledge.tables.messages import Message
from knowledge.tables.threads import Thread

KEY_PREFIX = "announcement:"


def thread_of(session: Session, message: Message) -> Thread | None:
    return session.scalar(select(Thread).filter_by(source_id=message.source_id, key=KEY_PREFIX + message.key))


def drop_drafts_of(session: Session, message: Message) -> None:
    """Call this when a message's text changes. A cascade is not enough, since a deleted one leaves a tombstone."""
    # The query comes first: it flushes, which gives a new message its id.
    if thread := thread_of(session, message):
        delete_threads(session, [thread.id])
    session.execute(delete(Original).where(Original.message_id == message.id))
