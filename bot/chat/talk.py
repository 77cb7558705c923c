"""Take members' talk through the first step in bulk."""

import threading
from collections.abc import Sequence

from sqlalchemy import select

from bot.chat.context import Bot
from bot.chat.responding import respond
from bot.events import Event, Said
from knowledge.tables.delivery import Step
from knowledge.tables.messages import Message
from knowledge.tables.sources import Source
from nlu.encoder import Encoder

_reading = threading.Lock()


def respond_to_all(bot: Bot, events: Sequence[Event]) -> list[Step]:
    """Several events are all talk in one chat. If the first is to be learned, so is each other one that is new."""
    step, others = respond(bot, events[0]), [event for event in events[1:] if isinstance(event, Said)]
    new: dict[str, str] = {}
    if step is Step.LEARN and others:
        new = {said.post.key: said.post.text for said in others}
        stored = select(Message.key).join(Source).where(Source.key == events[0].chat_key, Message.key.in_(list(new)))
        with bot.database.read() as session:
            for key in session.scalars(stored):
                del new[key]
        # On PostgreSQL another process may do the learning.
        if not (bot.database.is_postgresql or _reading.locked()):
            threading.Thread(target=_read_ahead, args=(bot.community.models.encoder, list(new.values()))).start()
    return [step, *(step if said.post.key in new else respond(bot, said) for said in others)]


def _read_ahead(encoder: Encoder, texts: Sequence[str]) -> None:
    """The encoder keeps its latest vectors, so an idle core can make them. Learning starts from the other end."""
    with _reading:
        for text in reversed(texts):
            encoder.encode([text])
