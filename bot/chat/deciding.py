"""Get a decision that draws only on what is, just now, visible to the readers and not deleted."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.chat.citing import Cited, citations_of, look_up
from bot.chat.context import Bot
from bot.chat.erasing import erase
from bot.chat.readers import Readers
from bot.platform import CallFailed
from knowledge.decision import Decision, Question
from knowledge.tables.messages import Message
from knowledge.tables.sources import Chat, ChatState, Source


def decide_to_speak(bot: Bot, readers: Readers, question: Question) -> Decision:
    """Each round either confirms the decision, or learns of a change and decides again."""
    while True:
        decision = bot.pipeline.decide(question)
        with bot.database.read() as session:
            cited = look_up(session, citations_of(decision)[1])
        audience = readers.checked(each.source.id for each in cited) if cited else question.audience
        if audience == question.audience and not erase_deleted(bot, cited):
            return decision
        question = replace(question, audience=audience)


def erase_deleted(bot: Bot, cited: Sequence[Cited]) -> bool:
    """Erase the first of the cited messages that the platform says is gone, and tell whether there was one."""
    with bot.database.read() as session:
        messages = [(each.source, key) for each in cited for key in _live_keys(bot, session, each)]
    return any(_erase_if_deleted(bot, *each) for each in messages)


def _live_keys(bot: Bot, session: Session, cited: Cited) -> Iterator[str]:
    """Yield the quoted messages that the bot saw itself. An export's message ids may not be the platform's."""
    source, is_imported = cited.source, cited.thread and cited.thread.import_id
    chat = session.get(Chat, source.id)
    if chat and chat.state is ChatState.APPROVED and bot.reaches(source.key) and not is_imported:
        stored = select(Message.key).filter_by(source_id=source.id, is_tombstone=False)
        yield from session.scalars(stored.where(Message.key.in_(cited.message_keys)))


def _erase_if_deleted(bot: Bot, source: Source, message_key: str) -> bool:
    with suppress(CallFailed):
        if not bot.platform_of(source.key).still_exists(source.key, message_key):
            erase(bot, source, [message_key])
            return True
    return False
