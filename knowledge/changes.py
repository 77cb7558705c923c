"""Tell every process's index that threads have changed."""

from collections.abc import Iterable

from sqlalchemy import insert
from sqlalchemy.orm import Session

from knowledge.copies import drop_stale_copies
from knowledge.drafting.erasing import drop_stale_drafts
from knowledge.quiz_erasing import drop_stale_quizzes
from knowledge.tables.threads import Change


def note_changes(session: Session, thread_ids: Iterable[int]) -> None:
    """Call this in the transaction that adds, alters or deletes the threads, their phrasings or their answers."""
    if changed := set(thread_ids):
        changed |= drop_stale_copies(session)
        drop_stale_quizzes(session, changed)
        drop_stale_drafts(session, changed)
        session.execute(insert(Change), [{"thread_id": each} for each in changed])
