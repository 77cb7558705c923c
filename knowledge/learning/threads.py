"""Learn the threads of conversations that have changed."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence

from sqlalchemy import bindparam, func, select, update
from sqlalchemy.orm import Session

from knowledge.community import Community
from knowledge.drafts import ThreadDraft
from knowledge.learning.answers import draft_answers
from knowledge.learning.authors import Standing
from knowledge.learning.exchanges import Exchange, exchanges
from knowledge.learning.messages import paced
from knowledge.learning.ranker import Ranker
from knowledge.learning.reading import needs_reading, read
from knowledge.store import batches, delete_threads, save_threads
from knowledge.tables.messages import Message
from knowledge.tables.threads import Origin, Thread

_CONVERSATIONS_AT_ONCE = 500


def rebuild(
    community: Community, source_id: int, conversations: Iterable[str], import_id: int | None = None
) -> list[int]:
    """Save, update or delete their threads. Return the ids of the saved threads that changed."""
    changed: dict[int, None] = {}
    for batch in batches(sorted(conversations), _CONVERSATIONS_AT_ONCE):
        pending = set(batch)
        # No lock is held while the models run, so a message may be deleted meanwhile: its text must not stay saved.
        while pending:
            with community.database.read() as session:
                loaded = load(session, source_id, pending)
            changed |= dict.fromkeys(_learn(community, source_id, list(loaded.values()), import_id))
            pending = _outdated(community, source_id, loaded)
    return list(changed)


def load(session: Session, source_id: int, conversations: Collection[str]) -> dict[str, list[Message]]:
    """Return each conversation's messages in time order."""
    query = select(Message).where(Message.source_id == source_id, Message.conversation.in_(conversations))
    loaded = defaultdict(list)
    for message in session.scalars(query):
        loaded[message.conversation].append(message)
    for messages in loaded.values():
        is_dated = all(message.sent_at for message in messages if not message.is_tombstone)
        messages.sort(key=lambda each: (each.sent_at.timestamp() if is_dated and each.sent_at else 0, each.id))
    return dict(sorted(loaded.items(), key=lambda item: item[1][0].id))


def _learn(community: Community, source_id: int, loaded: Sequence[list[Message]], import_id: int | None) -> list[int]:
    models = community.models
    if unread := [message for messages in loaded for message in needs_reading(messages, models.encoder.name)]:
        is_forum = any(message.title is not None for messages in loaded for message in messages)
        read(models, unread, find_questions=not is_forum)
        _keep_readings(community, unread)

    with community.database.read() as session:
        ranker, standing = Ranker.load(session, models.encoder.name), Standing(session, source_id)
        drafts = [_draft(exchange, ranker, standing) for messages in loaded for exchange in exchanges(messages)]
        no_questions = {message.key for messages in loaded for message in messages} - {draft.key for draft in drafts}
        learned = select(Thread.id).where(Thread.source_id == source_id, Thread.origin == Origin.SOURCE)
        gone = [
            id_ for keys in batches(no_questions, 1000) for id_ in session.scalars(learned.where(Thread.key.in_(keys)))
        ]
    for session, ids in paced(community, gone):
        delete_threads(session, ids)
    # A thread that a forum declares a repeat must be saved after its original.
    return save_threads(community, source_id, sorted(drafts, key=lambda draft: bool(draft.duplicate_of)), import_id)


def _keep_readings(community: Community, messages: Sequence[Message]) -> None:
    unchanged = update(Message).where(Message.id == bindparam("row"), Message.revision == bindparam("seen"))
    rows = (
        {"row": each.id, "seen": each.revision, "encoder": each.encoder, "vector": each.vector, "asks": each.asks}
        for each in messages
    )
    for session, batch in paced(community, rows):
        session.connection().execute(unchanged, batch)


def _outdated(community: Community, source_id: int, loaded: dict[str, list[Message]]) -> set[str]:
    states = (
        select(Message.conversation, func.sum(Message.revision + 1))
        .where(Message.source_id == source_id, Message.conversation.in_(loaded))
        .group_by(Message.conversation)
    )
    with community.database.read() as session:
        return {
            key for key, state in session.execute(states) if state != sum(each.revision + 1 for each in loaded[key])
        }


def _draft(exchange: Exchange, ranker: Ranker, standing: Standing) -> ThreadDraft:
    question, first = exchange.question, exchange.question.first
    return ThreadDraft(
        key=first.key,
        question=first.title or question.text,
        body=first.text if first.title else "",
        answers=draft_answers(exchange, ranker, standing),
        asker=question.author,
        asked_at=first.sent_at,
        url=first.url,
        duplicate_of=first.duplicate_of,
    )
