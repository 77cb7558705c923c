"""Keep a shared answer from outliving its original."""

from sqlalchemy import delete, or_, select
from sqlalchemy.orm import Session, aliased

from knowledge.tables.copies import Copy
from knowledge.tables.threads import Answer, Entry, Review, Thread

_original, _asked = aliased(Answer), aliased(Thread)
_STALE = (
    select(Thread.id, Thread.entry_id)
    # This runs on every change. An inner join would let SQLite start from all threads.
    .outerjoin_from(Copy, Thread)
    .outerjoin(Answer, (Answer.thread_id == Thread.id) & (Answer.key == Thread.key))
    .outerjoin(_original, _original.id == Copy.original_id)
    .outerjoin(_asked, _asked.id == _original.thread_id)
    .where(
        or_(
            _original.id.is_(None),
            _original.text != Answer.text,
            _original.review == Review.REJECTED,
            _asked.question != Thread.question,
        ),
    )
)


def drop_stale_copies(session: Session) -> set[int]:
    """Delete the copies of what has been deleted, edited or retracted, and copies of those. Return their threads."""
    dropped: set[int] = set()
    while entry_ids := dict(session.execute(_STALE).all()):
        session.execute(delete(Thread).where(Thread.id.in_(entry_ids)))
        session.execute(delete(Entry).where(Entry.id.in_(entry_ids.values()), ~Entry.threads.any()))
        dropped.update(entry_ids)
    return dropped
