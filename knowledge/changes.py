"""Tell every process's index that threads have changed."""

from collections.abc import Iterable

from sqlalchemy import insert
from sqlalchemy.orm import Session

from knowledge.tables.threads import Change


def note_changes(session: Session, thread_ids: Iterable[int]) -> None:
    """Call this in the transaction that adds, alters or deletes the threads, their phrasings or their answers."""
    if rows := [{"thread_id": thread_id} for thread_id in set(thread_ids)]:
        session.execute(insert(Change), rows)
