"""Keep a thread's or a passage's drafts, accepted or not, from outliving the words that they were written for."""

from collections.abc import Collection

from sqlalchemy import select
from sqlalchemy.orm import Session

from knowledge.drafting.texts import TextKind, text_of
from knowledge.tables.drafting import Original
from knowledge.tables.threads import Phrasing


def drop_stale_drafts(session: Session, thread_ids: Collection[int]) -> None:
    """Documents are touched up all the time, so an edited passage's accepted questions return to the queue."""
    drafted = select(Original).where(Original.thread_id.in_(thread_ids), Original.digest.is_not(None))
    for original in session.scalars(drafted).all():
        text = text_of(session, original)
        if text and text.digest == original.digest:
            continue
        accepted = []
        for draft in original.drafts:
            if draft.phrasing_id and (phrasing := session.get(Phrasing, draft.phrasing_id)):
                draft.question, draft.phrasing_id = phrasing.text, None
                accepted += [] if phrasing.removed else [draft]
                session.delete(phrasing)
        if accepted and text and text.kind is TextKind.PASSAGE:
            original.digest, original.drafts = text.digest, accepted
        else:
            session.delete(original)
