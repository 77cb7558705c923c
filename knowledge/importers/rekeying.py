"""Keep what moderators did to a FAQ's entries when its rows are sorted, added to or moved between files."""

from sqlalchemy import select, update

from knowledge.community import Community
from knowledge.importers.spool import Found, Spool
from knowledge.learning.messages import paced
from knowledge.tables.threads import Origin, Phrasing, Thread


def rekey_moved_entries(community: Community, source_id: int, found: Found, spool: Spool) -> None:
    """Give a thread whose key has gone that of the new entry which has one of its questions."""
    stored = select(Thread.key, Thread.id, Phrasing.text).join(Phrasing).where(Thread.source_id == source_id)
    with community.database.read() as session:
        rows = session.execute(stored.where(Phrasing.origin == Origin.SOURCE)).all()
    keys = {key for key, _, _ in rows}
    gone = {question: thread_id for key, thread_id, question in rows if not spool.has(found, key)}
    moved: dict[int, str] = {}
    for draft in spool.items(found) if gone else ():
        same = (gone[question] for question in (draft.question, *draft.other_phrasings) if question in gone)
        if draft.key not in keys and (thread_id := next((each for each in same if each not in moved), None)):
            moved[thread_id] = draft.key
    for session, batch in paced(community, [{"id": thread_id, "key": key} for thread_id, key in moved.items()]):
        session.execute(update(Thread), batch)
