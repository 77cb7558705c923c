"""Keep posts as messages: once each, in their newest wording, and never after they were deleted."""

import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, select, update
from sqlalchemy.orm import Session, object_session

from knowledge.community import Community
from knowledge.drafting.announcements import drop_drafts_of
from knowledge.learning.authors import forgotten_people
from knowledge.learning.conversations import place
from knowledge.posts import Post
from knowledge.store import batches
from knowledge.tables.messages import Message
from nlu.secrets import mask_secrets

Item = TypeVar("Item")

_MESSAGES_PER_WRITE = 200
_PAUSE_SECONDS = 0.02
_MAX_CHARACTERS = 40_000

_UNREAD = {"encoder": None, "vector": None, "asks": None}


def as_message(post: Post, source_id: int) -> Message:
    return Message(
        source_id=source_id,
        key=post.key,
        revision=0,
        is_tombstone=False,
        author_key=post.author and post.author.key,
        author_name=post.author and post.author.name,
        text=storable(post.text),
        sent_at=post.sent_at,
        edited_at=post.edited_at,
        url=post.url,
        mentions=list(post.mentions),
        has_attachment=post.has_attachment,
        reactions=[[each.emoji, each.author_key] for each in post.reactions],
        accepted=post.accepted,
        votes=post.votes,
        licence=post.licence,
        topic=post.topic,
        thread_key=post.thread_key if post.thread_key != post.key else None,
        reply_to=post.reply_to,
        conversation=post.key,
        depth=0,
    )


def storable(text: str) -> str:
    """Mask its secrets, and drop what a database refuses: lone surrogates and NUL."""
    return mask_secrets(text[:_MAX_CHARACTERS].encode(errors="replace").decode().replace("\0", "")).strip()


def bury(message: Message) -> Message:
    """Make it a tombstone. Its links stay, so that its replies stay together."""
    blank: dict[str, Any] = dict.fromkeys(("author_key", "author_name", "url", "votes"))
    # An empty title still marks its conversation as a forum's topic.
    blank["title"] = message.title and ""
    _change(message, blank | _UNREAD | {"text": "", "mentions": [], "reactions": [], "is_tombstone": True})
    return message


def by_key(session: Session, source_id: int, keys: Iterable[str]) -> dict[str, Message]:
    return {
        message.key: message
        for batch in batches(keys, 1000)
        for message in session.scalars(select(Message).where(Message.source_id == source_id, Message.key.in_(batch)))
    }


@contextmanager
def changing(community: Community, source_id: int, key: str) -> Iterator[Message | None]:
    """Give a message to be changed in a transaction, or None if it is unknown or deleted."""
    with community.database.write() as session:
        message = by_key(session, source_id, [key]).get(key)
        if message and not message.is_tombstone:
            message.revision += 1
            yield message
        else:
            yield None


def paced(community: Community, items: Iterable[Item]) -> Iterator[tuple[Session, list[Item]]]:
    """Split a bulk write into short transactions, with room between them for live ones."""
    for number, batch in enumerate(batches(items, _MESSAGES_PER_WRITE)):
        time.sleep(_PAUSE_SECONDS if number else 0)
        with community.database.write() as session:
            yield session, batch


def store_messages(community: Community, source_id: int, messages: Sequence[Message], *, is_current: bool) -> set[str]:
    """Add or update messages, and return their conversations.

    What `is_current` comes from the chat or forum as it is now; an export may be older than what is stored.
    """
    with community.database.read() as session:
        linked = {key for message in messages for key in (message.key, message.thread_key, message.reply_to) if key}
        place(session, messages, by_key(session, source_id, linked))

    for session, batch in paced(community, messages):
        stored = by_key(session, source_id, (message.key for message in batch))
        # Another process may have forgotten someone since the batch was screened.
        forgotten = forgotten_people(session)
        for message in batch:
            message.reactions = [pair for pair in message.reactions if pair[1] not in forgotten]
            if message.author_key in forgotten:
                bury(message)
            if message.key in stored:
                _update(stored[message.key], message, is_current)
            else:
                session.add(stored.setdefault(message.key, message))

    # Replies that came before the message that they reply to have been waiting under its key.
    here = Message.source_id == source_id
    replies = [message.key for message in messages if message.conversation != message.key]
    waiting = _conversations(community, here, Message.conversation.in_(replies))
    for session, keys in paced(community, waiting):
        for key in keys:
            # The message's own conversation may have moved a moment ago.
            home = session.scalar(select(Message.conversation).where(here, Message.key == key))
            session.execute(update(Message).where(here, Message.conversation == key).values(conversation=home))
    return _conversations(community, here, Message.key.in_([message.key for message in messages]))


def _conversations(community: Community, *conditions: ColumnElement[bool]) -> set[str]:
    with community.database.read() as session:
        return set(session.scalars(select(Message.conversation).where(*conditions)))


def _update(stored: Message, new: Message, is_current: bool) -> None:
    if stored.is_tombstone or new.is_tombstone:
        return
    values: dict[str, Any] = {
        "reactions": stored.reactions + [each for each in new.reactions if each not in stored.reactions],
        "accepted": new.accepted or stored.accepted_at is not None,
        "votes": new.votes,
        "duplicate_of": new.duplicate_of,
        "url": stored.url or new.url,
    }
    if stored.edited_at is None:
        is_newer = is_current or new.edited_at is not None
    else:
        is_newer = new.edited_at is not None and (
            new.edited_at >= stored.edited_at if is_current else new.edited_at > stored.edited_at
        )
    if is_newer:
        values |= {name: getattr(new, name) for name in ("text", "title", "edited_at", "mentions", "has_attachment")}
        if (new.text, new.title) != (stored.text, stored.title):
            values |= _UNREAD | {"accepted": new.accepted, "accepted_at": None}
    _change(stored, values)


def _change(message: Message, values: dict[str, Any]) -> None:
    if differing := {name: value for name, value in values.items() if getattr(message, name) != value}:
        for name, value in differing.items():
            setattr(message, name, value)
        message.revision += 1
        if "text" in differing and (session := object_session(message)):
            drop_drafts_of(session, message)
