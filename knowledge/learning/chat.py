"""Learn from a chat, live or exported. Each function that writes returns the ids of the threads that it changed."""

from collections.abc import Iterable

from sqlalchemy import Text, cast, select
from sqlalchemy.orm import Session, object_session

from knowledge.community import Community
from knowledge.learning.authors import forgotten_people, learnable
from knowledge.learning.exchanges import Exchange, exchanges
from knowledge.learning.messages import as_message, bury, by_key, changing, paced, store_messages
from knowledge.learning.threads import load, rebuild
from knowledge.posts import Post, Reaction
from knowledge.store import batches
from knowledge.tables.messages import Message
from nlu.reuse import ANSWERING, Move

_POSTS_AT_ONCE = 2000


def learn_posts(community: Community, source_id: int, posts: Iterable[Post], import_id: int | None = None) -> list[int]:
    """Take new or edited posts, in time order. Taking one twice changes nothing."""
    changed: dict[int, None] = {}
    for batch in batches(posts, _POSTS_AT_ONCE):
        with community.database.read() as session:
            screened = learnable(session, source_id, batch)
        messages = [
            as_message(post, source_id) if post else bury(as_message(original, source_id))
            for original, post in zip(batch, screened, strict=True)
        ]
        conversations = store_messages(community, source_id, messages, is_current=import_id is None)
        changed |= dict.fromkeys(rebuild(community, source_id, conversations, import_id))
    return list(changed)


def forget_posts(community: Community, source_id: int, keys: Iterable[str]) -> list[int]:
    """Delete messages for good, even ones that only a later import would bring."""
    conversations = set()
    for session, batch in paced(community, dict.fromkeys(keys)):
        stored = by_key(session, source_id, batch)
        for key in batch:
            message = bury(stored.get(key) or as_message(Post(key, None, "", None), source_id))
            session.add(message)
            conversations.add(message.conversation)
    return rebuild(community, source_id, conversations)


def forget_author(community: Community, person_key: str) -> list[int]:
    """Delete someone's messages and reactions in every source."""
    where = select(Message.source_id, Message.key)
    with community.database.read() as session:
        written = session.execute(where.where(Message.author_key == person_key)).all()
        reacted = session.scalars(
            select(Message).where(cast(Message.reactions, Text).contains(f'"{person_key}"'))
        ).all()
    changed = []
    for source_id in {source_id for source_id, _ in written}:
        changed += forget_posts(community, source_id, (key for source, key in written if source == source_id))
    for message in reacted:
        theirs = [Reaction(emoji, key) for emoji, key in message.reactions if key == person_key]
        changed += record_reactions(community, message.source_id, message.key, removed=theirs)
    return list(dict.fromkeys(changed))


def record_reactions(
    community: Community, source_id: int, key: str, added: Iterable[Reaction] = (), removed: Iterable[Reaction] = ()
) -> list[int]:
    with changing(community, source_id, key) as message:
        if not (message and (session := object_session(message))):
            return []
        forgotten = forgotten_people(session)
        new = [each for each in added if each.author_key not in forgotten]
        dropped = {*removed, *new}
        kept = [pair for pair in message.reactions if Reaction(*pair) not in dropped]
        message.reactions = kept + [[each.emoji, each.author_key] for each in new]
    return rebuild(community, source_id, [message.conversation])


def accept_answer(community: Community, source_id: int, key: str) -> list[int]:
    """Confirm the answer that a message is part of. The caller has checked who may."""
    with changing(community, source_id, key) as message:
        if not message:
            return []
        message.accepted, message.accepted_at = True, community.clock()
    return rebuild(community, source_id, [message.conversation])


def relearn(community: Community, source_id: int) -> list[int]:
    """Learn all of a source's threads again, after its staff, the ranker or the encoder has changed."""
    with community.database.read() as session:
        conversations = set(session.scalars(select(Message.conversation).where(Message.source_id == source_id)))
    return rebuild(community, source_id, conversations)


def is_answered(community: Community, source_id: int, key: str) -> bool:
    """Whether a person seems to have answered the question that a message is part of, reusably or not."""
    exchange = _exchange_of(community, source_id, key)
    return exchange is not None and any(
        reply.does(Move.SOLVED, Move.WORKED) > 0.5
        if reply.speaker == exchange.question.speaker
        else reply.does(*ANSWERING) > 0.4 or not reply.is_legible
        for reply in exchange.replies
    )


def whole_question(community: Community, source_id: int, key: str) -> str | None:
    """Return all the messages of the question that a message is part of, as one text."""
    exchange = _exchange_of(community, source_id, key)
    return exchange.question.text if exchange else None


def conversation_of(session: Session, source_id: int, key: str) -> list[Message]:
    """Return the messages around one, in time order."""
    return [message for message in _conversation(session, source_id, key) if not message.is_tombstone]


def _conversation(session: Session, source_id: int, key: str) -> list[Message]:
    message = by_key(session, source_id, [key]).get(key)
    return load(session, source_id, [message.conversation])[message.conversation] if message else []


def _exchange_of(community: Community, source_id: int, key: str) -> Exchange | None:
    with community.database.read() as session:
        found = exchanges(_conversation(session, source_id, key))
    return next((each for each in found if any(part.message.key == key for part in each.question.readings)), None)
