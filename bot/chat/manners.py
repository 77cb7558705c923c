"""When the bot keeps quiet although it has something to say."""

from datetime import datetime, timedelta
from enum import StrEnum

from bot.chat import outbox
from bot.chat.context import Bot
from bot.chat.wording import plain
from bot.events import Said, Spot
from knowledge.learning.chat import conversation_of, is_answered
from knowledge.roles import moderated_sources
from knowledge.tables.delivery import Citation, Outgoing, Purpose
from knowledge.tables.log import LoggedDecision
from knowledge.tables.sources import Chat, ChatState, Mode

FRESH_FOR = timedelta(minutes=10)
LATE_ASKING = timedelta(hours=1)
_ONE_TURN = timedelta(minutes=2)


class Quiet(StrEnum):
    WATCHING = "watching"
    PAUSED = "paused"
    NOT_ASKED = "not_asked"
    STALE = "stale"
    ANSWERED_BY_PERSON = "answered_by_person"
    FOR_SOMEONE_ELSE = "for_someone_else"
    JUST_SAID = "just_said"
    FLOOD = "flood"
    TOO_FAST = "too_fast"

    @property
    def explanation(self) -> str:
        return _EXPLANATIONS[self]


_EXPLANATIONS = {
    Quiet.WATCHING: "The bot only watches this chat.",
    Quiet.PAUSED: "The bot was paused.",
    Quiet.NOT_ASKED: "Nobody asked the bot, and the chat is not in auto mode.",
    Quiet.STALE: "The message was too old by the time that the bot saw it.",
    Quiet.ANSWERED_BY_PERSON: "A person had already answered.",
    Quiet.FOR_SOMEONE_ELSE: "The question was meant for someone else.",
    Quiet.JUST_SAID: "The bot had just given this answer, or just answered this member.",
    Quiet.FLOOD: "The bot had volunteered as many replies as it may in an hour.",
    Quiet.TOO_FAST: "The member was asking too fast.",
}


def silenced(chat: Chat, now: datetime, *, overheard: bool) -> Quiet | None:
    """Return why moderators want no reply here now."""
    if chat.mode is Mode.WATCH or chat.state is not ChatState.APPROVED:
        return Quiet.WATCHING
    if chat.paused_until and chat.paused_until > now:
        return Quiet.PAUSED
    return Quiet.NOT_ASKED if overheard and chat.mode is not Mode.AUTO else None


def is_stale(said: Said, now: datetime, *, overheard: bool) -> bool:
    """Someone who asked the bot gets a reply however late, unless it only came across their old message."""
    age = now - (said.post.sent_at or now)
    return age > FRESH_FOR if overheard else (said.is_edit or said.is_backfill) and age > LATE_ASKING


def slows_down(bot: Bot, spot: Spot, person_key: str | None) -> bool:
    """Tell whether someone has had too many replies, and if so tell them too, once a minute."""
    now = bot.clock()
    with bot.database.read() as session:
        recent = outbox.count(session, now - timedelta(minutes=1), Outgoing.person_key == person_key)
        if not person_key or recent < bot.settings.replies_per_minute or moderated_sources(session, person_key):
            return False
    key, notice = f"slow:{person_key}:{now:%Y-%m-%d %H:%M}", plain(bot.phrases_for(spot.chat_key)("slow_down"))
    with bot.database.write() as session:
        outbox.enqueue(session, key, Purpose.NOTICE, spot, now, notice=notice)
    return True


def intrudes(bot: Bot, chat: Chat, said: Said, answer_id: int) -> Quiet | None:
    """Return why volunteering this answer would be rude."""
    post, now = said.post, bot.clock()
    asker = said.author_key
    if is_answered(bot.community, chat.id, post.key):
        return Quiet.ANSWERED_BY_PERSON
    with bot.database.read() as session:
        talk = conversation_of(session, chat.id, post.key)
        own = {message.key for message in talk if message.author_key == asker}
        parent = post.reply_to or post.thread_key
        if post.mentions or (parent and (parent not in own or len(own) < len(talk))):
            return Quiet.FOR_SOMEONE_ELSE
        here = (Outgoing.chat_key == said.chat_key, Outgoing.purpose == Purpose.ANSWER)
        if outbox.count(session, now - _ONE_TURN, *here, Outgoing.person_key == asker) or outbox.count(
            session, now - FRESH_FOR, *here, Outgoing.citations.any(Citation.answer_id == answer_id)
        ):
            return Quiet.JUST_SAID
        volunteered = outbox.count(
            session, now - timedelta(hours=1), *here, Outgoing.decision.has(LoggedDecision.overheard)
        )
    return Quiet.FLOOD if volunteered >= bot.settings.auto_replies_per_hour else None
