"""Take members' talk through the first step in bulk."""

import threading
from collections.abc import Sequence

from sqlalchemy import select

from bot.chat.context import Bot
from bot.chat.responding import respond
from bot.events import Event, Said
from knowledge.sources import source_with_key
from knowledge.tables.delivery import Step
from knowledge.tables.messages import Message
from nlu.encoder import Encoder

_reading = threading.Lock()


def respond_to_all(bot: Bot, events: Sequence[Event]) -> list[Step]:
    """Several events are all talk in one chat. If the first is to be learned, so is each other one that is new."""
    step, others = respond(bot, events[0]), [event for event in events[1:] if isinstance(event, Said)]
    new: dict[str, str] = {}
    if step is Step.LEARN and others:
        new = _unstored(bot, others)
        # On PostgreSQL another process may do the learning.
        if not (bot.database.is_postgresql or _reading.locked()):
            threading.Thread(target=_read_ahead, args=(bot.community.models.encoder, list(new.values()))).start()
    return [step, *(step if said.post.key in new else respond(bot, said) for said in others)]


def _unstored(bot: Bot, talk: Sequence[Said]) -> dict[str, str]:
    """Return the texts by key. Under an id that the chat no longer has, none is known to be new."""
    texts = {said.post.key: said.post.text for said in talk}
    with bot.database.read() as session:
        if (source := source_with_key(session, talk[0].chat_key)) is None:
            return {}
        stored = set(session.scalars(select(Message.key).filter_by(source_id=source.id).where(Message.key.in_(texts))))
    return {key: text for key, text in texts.items() if key not in stored}


def _read_ahead(encoder: Encoder, texts: Sequence[str]) -> None:
    """The encoder keeps its latest vectors, so an idle core can make them. Learning starts from the other end."""
    with _reading:
        for text in reversed(texts):
            encoder.encode([text])
