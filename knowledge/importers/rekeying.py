"""Keep a thread, with what moderators did to it, when a FAQ's rows are moved or a document's passage is edited."""

from collections import defaultdict

from sqlalchemy import select, update

from knowledge.community import Community
from knowledge.documents.storing import document_of
from knowledge.importers.spool import Found, Spool
from knowledge.learning.messages import paced
from knowledge.tables.threads import Answer, Origin, Phrasing, Review, Thread
from nlu.words import split_words

_SAME_WORDS = 0.5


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
    _rekey(community, moved)


def rekey_edited_passages(community: Community, source_id: int, found: Found, spool: Spool) -> None:
    """Give a passage that has gone the key of a new one in its section that has most of its words.

    One that was reported, retracted or corrected is not kept: that was said of its old words.
    """
    stored = (
        select(Thread.key, Thread.id, Thread.question, Answer.text, Answer.review)
        .join(Answer)
        .where(Answer.origin == Origin.SOURCE)
    )
    keys = set()
    gone: dict[tuple[str, str], dict[int, set[str]]] = defaultdict(dict)
    with community.database.read() as session:
        for key, thread_id, headings, text, review in session.execute(stored.where(Thread.source_id == source_id)):
            keys.add(key)
            if spool.drops(found, key) and review in (None, Review.APPROVED):
                gone[document_of(key), headings][thread_id] = set(split_words(text))
    moved: dict[int, str] = {}
    for draft in spool.items(found) if gone else ():
        if draft.key not in keys and (section := gone.get((document_of(draft.key), draft.question))):
            new = set(split_words(draft.answers[0].text))
            shared, thread_id = max((len(old & new) / len(old | new), each) for each, old in section.items())
            if shared >= _SAME_WORDS:
                moved[thread_id] = draft.key
                del section[thread_id]
    _rekey(community, moved)


def _rekey(community: Community, moved: dict[int, str]) -> None:
    for session, batch in paced(community, [{"id": thread_id, "key": key} for thread_id, key in moved.items()]):
        session.execute(update(Thread), batch)
