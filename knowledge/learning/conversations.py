"""Put each new message into a conversation."""

from collections.abc import Mapping, Sequence

from sqlalchemy import select
from sqlalchemy.orm import Session

from knowledge.learning.links import LONGEST_GAP, WINDOW, Flow
from knowledge.tables.messages import Message

# A busy group's small talk can be one endless chain, and every new message rebuilds its whole conversation.
_MAX_DEPTH = 60


def place(session: Session, messages: Sequence[Message], stored: Mapping[str, Message]) -> None:
    """Set `follows`, `conversation` and `depth`. `stored` holds those already known, and those that they reply to."""
    known = dict(stored)
    flows: dict[str | None, Flow] = {}
    for message in messages:
        is_new = message.key not in known
        if not message.thread_key and message.title is None:
            if is_new and message.topic not in flows:
                earlier = _before(session, message)
                known |= {each.key: each for each in earlier}
                flows[message.topic] = Flow(earlier)
            if flow := flows.get(message.topic):
                flow.add(known.get(message.key, message), infer=is_new)
        if not is_new:
            message.conversation = known[message.key].conversation
        elif link := message.thread_key or message.reply_to or message.follows:
            parent = known.get(link)
            if parent is None:
                message.conversation = link
            elif message.thread_key or parent.depth < _MAX_DEPTH:
                message.conversation, message.depth = parent.conversation, parent.depth + 1
        known.setdefault(message.key, message)


def _before(session: Session, message: Message) -> list[Message]:
    query = select(Message).where(
        Message.source_id == message.source_id,
        Message.topic == message.topic,
        Message.thread_key.is_(None),
        Message.sent_at.between(message.sent_at - LONGEST_GAP, message.sent_at)
        if message.sent_at
        else Message.sent_at.is_(None),
    )
    return list(session.scalars(query.order_by(Message.sent_at.desc(), Message.id.desc()).limit(WINDOW)))[::-1]
