"""Follow the language that the chats speak, and learn past messages again when their footing has changed."""

import logging

from sqlalchemy import delete, select

from bot.chat.context import Bot
from bot.settings import AnswerSettings
from knowledge.encoding import choose_encoder
from knowledge.learning.chat import relearn
from knowledge.roles import RELEARN, note_relearning
from knowledge.tables.messages import Message
from knowledge.tables.sources import Chat, ChatState
from knowledge.tables.state import State
from nlu.cache import SetupError

log = logging.getLogger(__name__)

# The switch is a large download and is not undone, so neither a first greeting nor one conversation should cause it.
_FEWEST, _SAMPLE = 20, 1000
_LEARNED_WITH = "learned_with"


def settle_encoder(bot: Bot) -> None:
    """Apply the setting, or choose by the latest messages. An import or `setup` may have made the switch."""
    latest = select(Message.source_id, Message.text).order_by(Message.id.desc()).limit(_SAMPLE).subquery()
    in_chats = select(latest.c.text).join(Chat, Chat.id == latest.c.source_id).where(latest.c.text != "")
    with bot.database.read() as session:
        sample = session.scalars(in_chats.where(Chat.state == ChatState.APPROVED)).all()
    try:
        name = choose_encoder(bot.community, sample if len(sample) >= _FEWEST else [], AnswerSettings.load().encoder)
    except SetupError as error:
        log.error("The encoder cannot be switched yet. %s", error)
        return
    with bot.database.read() as session:
        if (state := session.get(State, _LEARNED_WITH)) and state.value["name"] == name:
            return
        outdated = session.scalars(select(Message.source_id).where(Message.encoder != name).distinct()).all()
    with bot.database.write() as session:
        for source_id in outdated:
            log.info("Source %d is learned again, with the %s encoder.", source_id, name)
            note_relearning(session, source_id)
        session.merge(State(name=_LEARNED_WITH, value={"name": name}))


def learn_again(bot: Bot) -> None:
    """A note is removed last, and not if it was renewed meanwhile, so that a crash or a second change is not missed."""
    with bot.database.read() as session:
        notes = session.scalars(select(State).where(State.name.startswith(RELEARN))).all()
    for note in notes:
        bot.pipeline.group_duplicates(relearn(bot.community, int(note.name.removeprefix(RELEARN))))
        with bot.database.write() as session:
            if session.get_one(State, note.name).value == note.value:
                session.execute(delete(State).filter_by(name=note.name))
