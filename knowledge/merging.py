"""Put a thread that repeats another into that one's entry."""

from sqlalchemy import delete, or_, select, update
from sqlalchemy.orm import Session

from knowledge.changes import note_changes
from knowledge.tables.threads import Duplicate, DuplicateState, Entry, Thread


def record_duplicate(session: Session, thread: Thread, original: Thread, score: float, state: DuplicateState) -> None:
    """Propose or make a merge, unless the two entries are one already or were judged before."""
    entry_id = thread.entry_id
    ours = select(Thread.id).where(Thread.entry_id == entry_id)
    theirs = select(Thread.id).where(Thread.entry_id == original.entry_id)
    judged = select(Duplicate.score).where(
        or_(
            Duplicate.thread_id.in_(ours) & Duplicate.original_id.in_(theirs),
            Duplicate.thread_id.in_(theirs) & Duplicate.original_id.in_(ours),
        )
    )
    if entry_id == original.entry_id or session.scalar(judged.limit(1)) is not None:
        return
    session.add(Duplicate(thread_id=thread.id, original_id=original.id, score=score, state=state))
    if state is DuplicateState.MERGED:
        moved = update(Thread).where(Thread.entry_id == entry_id).values(entry_id=original.entry_id)
        note_changes(session, session.scalars(moved.returning(Thread.id)))
        session.execute(delete(Entry).where(Entry.id == entry_id))


def merge_declared(session: Session, thread: Thread, original_key: str) -> None:
    """Follow a source's own word that a thread is a duplicate. The original has to be stored first."""
    original = session.scalar(select(Thread).where(Thread.source_id == thread.source_id, Thread.key == original_key))
    if original:
        record_duplicate(session, thread, original, 1.0, DuplicateState.MERGED)
