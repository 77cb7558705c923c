"""Find the drafts that wait for a moderator, and accept or reject one."""

from datetime import datetime
from typing import Any

from sqlalchemy import Select, exists, select

from knowledge.audit import Edit
from knowledge.curation import Curator
from knowledge.drafting.announcements import KEY_PREFIX, thread_of
from knowledge.errors import InputError
from knowledge.privacy import taught_key
from knowledge.ranking import offerable
from knowledge.store import is_live
from knowledge.tables.audit import AuditRecord
from knowledge.tables.drafting import Draft, Original, Rejection
from knowledge.tables.messages import Message
from knowledge.tables.threads import Answer, Entry, Origin, Review, Thread
from nlu.focus import headline

_OPENING_CHARACTERS = 80


def waiting(now: datetime, *columns: Any) -> Select[Any]:
    """Select from the undecided drafts whose text the bot may quote."""
    is_rejected = exists().where(Rejection.source_id == Original.source_id, Rejection.wording == Draft.wording)
    is_offered = select(Answer.id).join(Thread).where(Answer.id == Original.answer_id, is_live(), offerable(now))
    drafts = select(*columns).join_from(Draft, Original).where(Draft.phrasing_id.is_(None), ~is_rejected)
    return drafts.where(Original.message_id.is_not(None) | is_offered.exists())


def accept(curator: Curator, draft: Draft, question: str) -> AuditRecord:
    """Edited or not, the question counts as generated, and goes with its text."""
    phrasing = curator.phrasing(" ".join(question.split()), Origin.GENERATED)
    with curator.editing("Accepted a generated question") as edit:
        stored = edit.get(Draft, draft.id)
        original = stored.original
        edit.concerning(original.source_id)
        if stored.phrasing_id or original.digest != draft.original.digest:
            raise InputError("That draft has been accepted meanwhile, or its text has changed.")
        thread = edit.thread(original.thread_id or _announced(edit, edit.get(Message, original.message_id)).id)
        if any(each.text == phrasing.text for each in thread.generated_questions):
            raise InputError("It has that question already.")
        phrasing.thread_id = thread.id
        stored.phrasing_id = edit.add(phrasing).id
    return edit.record


def reject(curator: Curator, draft: Draft) -> AuditRecord:
    with curator.editing("Rejected a generated question") as edit:
        original = edit.get(Draft, draft.id).original
        edit.concerning(original.source_id)
        edit.record.thread_id = original.thread_id
        edit.add(Rejection(source_id=original.source_id, wording=draft.wording))
    return edit.record


def _announced(edit: Edit, message: Message) -> Thread:
    """The answer is keyed like a taught message, so an edit in the chat withholds it at once."""
    if thread := thread_of(edit.session, message):
        return thread
    answer = Answer(
        key=taught_key(message.key),
        text=message.text,
        author_key=message.author_key,
        author_name=message.author_name,
        written_at=message.sent_at,
        url=message.url,
        message_keys=[message.key],
        by_staff=True,
        review=Review.APPROVED,
    )
    thread = Thread(
        entry=Entry(),
        source_id=message.source_id,
        key=KEY_PREFIX + message.key,
        origin=Origin.GENERATED,
        question=f"Announcement: {headline(message.text, _OPENING_CHARACTERS)}",
        asked_at=message.sent_at,
        url=message.url,
        answers=[answer],
    )
    return edit.add(thread)
