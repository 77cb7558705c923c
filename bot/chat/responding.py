"""The first step for every event: do what cannot wait, and name the next step."""

from dataclasses import replace

from sqlalchemy import select

from bot.chat import lifecycle, moving, outbox
from bot.chat.answering import Turn
from bot.chat.buttons import press
from bot.chat.commands.dispatch import run_command
from bot.chat.context import Bot
from bot.chat.erasing import erase, overwrite
from bot.chat.learning import learn
from bot.events import ChatChanged, Deleted, Event, Joined, Left, Moved, Pressed, Reacted, Said, Spot, in_chat
from bot.platform import Refused
from knowledge.tables.delivery import Step
from knowledge.tables.messages import Message
from knowledge.tables.sources import Chat, ChatState, Source, SourceKind


def is_addressed(said: Said) -> bool:
    return said.is_direct or said.mentions_bot or said.replies_to_bot or said.command is not None


def respond(bot: Bot, event: Event) -> Step:
    with bot.database.read() as session:
        source = session.scalar(select(Source).where(Source.key == event.chat_key))
        chat = lifecycle.find_chat(session, event.chat_key)
    if source is None and (present_key := moving.redirect_late(bot, event.chat_key)) != event.chat_key:
        return respond(bot, in_chat(event, present_key))
    match event:
        case Said() if source and _is_overtaken(bot, source, event):
            pass
        case Said():
            return _hear(bot, _met(bot, chat, event), event)
        case Reacted() if _is_learned_from(chat):
            return Step.LEARN
        case Deleted():
            # In a chat that is not known yet, the message itself may still be on its way.
            erase(bot, source or lifecycle.describe(bot, event.chat_key, ChatState.LEFT).source, [event.message_key])
        case Pressed():
            press(bot, chat or lifecycle.describe(bot, event.chat_key), event)
        case Joined():
            lifecycle.join(bot, event.chat_key)
        case Left():
            lifecycle.leave(bot, event.chat_key)
        case ChatChanged() if source:
            lifecycle.describe(bot, event.chat_key, ChatState.LEFT)
        case Moved(keeps_message_keys=True):
            moving.rename(bot, event.chat_key, event.new_chat_key)
        case Moved():
            lifecycle.move(bot, event.chat_key, event.new_chat_key)
    return Step.DONE


def _is_overtaken(bot: Bot, source: Source, said: Said) -> bool:
    """A delivery that is tried again can come after the message's deletion, or after a later edit."""
    with bot.database.read() as session:
        stored = session.scalar(select(Message).filter_by(source_id=source.id, key=said.post.key))
    if stored is None or not _is_talk(said):
        return False
    if stored.is_tombstone:
        return not said.is_edit
    return bool(
        stored.edited_at and (stored.edited_at > said.post.edited_at if said.post.edited_at else not said.is_edit)
    )


def _met(bot: Bot, chat: Chat | None, said: Said) -> Chat | None:
    """The bot may have been added while it was not running."""
    if chat and (chat.state is ChatState.APPROVED or (chat.state is ChatState.PENDING and not is_addressed(said))):
        return chat
    try:
        if said.is_visible and not said.is_backfill:
            return lifecycle.join(bot, said.chat_key)
        return lifecycle.describe(bot, said.chat_key, ChatState.LEFT)
    except Refused:
        return chat


def _hear(bot: Bot, chat: Chat | None, said: Said) -> Step:
    if said.is_edit and chat:
        _follow_edit(bot, chat, said)
    author = said.post.author
    if author and not author.is_bot and is_addressed(said):
        if not said.is_visible:
            said = replace(said, spot=replace(said.spot, private_to=author.key))
        has_text = bool(said.post.text.strip() or said.post.has_attachment)
        if chat and chat.state is ChatState.APPROVED and _is_talk(said) and _asks(bot, chat, said, has_text):
            return Step.LEARN if has_text and said.is_visible and _is_learned_from(chat) else Step.DONE
        if not said.is_edit:
            run_command(bot, chat, said, author)
        return Step.DONE
    return Step.LEARN if _is_learned_from(chat) else Step.DONE


def _follow_edit(bot: Bot, chat: Chat, said: Said) -> None:
    overwrite(bot, chat, said)
    if chat.source.kind is SourceKind.CHAT and chat.state is not ChatState.PENDING:
        # A command is never stored, so a message that has become one leaves no words behind.
        learn(bot, chat, [said if _is_talk(said) else replace(said, post=replace(said.post, text=""))])


def _is_talk(said: Said) -> bool:
    return said.command in (None, "ask")


def _asks(bot: Bot, chat: Chat, said: Said, has_text: bool) -> bool:
    """Answer the message or, if it is empty, the one that it points the bot at. Tell whether there was a question."""
    if has_text:
        Turn(bot, chat, said, said.author_key).take()
        return True
    target = said.target
    with bot.database.read() as session:
        if not target or outbox.posted_as(session, said.chat_key, target.key):
            return said.replies_to_bot and not (said.command or said.mentions_bot)
    spot = Spot(said.chat_key, target.key, target.thread_key or target.topic)
    asked = replace(said, post=target, spot=spot, command="ask", is_visible=True)
    Turn(bot, chat, asked, said.author_key).take()
    return True


def _is_learned_from(chat: Chat | None) -> bool:
    return chat is not None and chat.state is ChatState.APPROVED and chat.source.kind is SourceKind.CHAT
