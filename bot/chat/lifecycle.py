"""Keep up with the chats themselves: joining, leaving, new ids, and changes of privacy."""

import logging
from contextlib import suppress

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from bot.chat import outbox
from bot.chat.approval import approve
from bot.chat.context import Bot, platform_name
from bot.chat.wording import plain
from bot.platform import CallFailed, ChatMoved, Refused
from bot.reply import Button
from knowledge.roles import owners
from knowledge.tables.delivery import Delivery, Incoming, Outgoing, Step
from knowledge.tables.people import Role
from knowledge.tables.sources import Chat, ChatState, Share, Source, SourceKind

log = logging.getLogger(__name__)

_DESCRIBED = ("workspace", "open_to_workspace", "has_outsiders", "anyone_can_join")
_INHERITED = ("mode", "threshold", "paused_until")


def find_chat(session: Session, chat_key: str) -> Chat | None:
    return session.scalar(select(Chat).join(Source).where(Source.key == chat_key))


def describe(bot: Bot, chat_key: str, state_if_new: ChatState = ChatState.PENDING) -> Chat:
    """Ask the platform about a chat, and store what it says."""
    try:
        info = bot.platform_of(chat_key).describe(chat_key)
    except ChatMoved as error:
        catch_up_with_move(bot, chat_key, error.new_chat_key)
        raise Refused(str(error)) from None
    except Refused:
        # Slack denies all knowledge of a channel that has turned private without the bot in it.
        with bot.database.write() as session:
            if chat := find_chat(session, chat_key):
                chat.open_to_workspace, chat.has_outsiders = False, True
        raise
    with bot.database.write() as session:
        chat = _chat_of(session, chat_key, state_if_new)
        chat.source.title = info.title
        for name in _DESCRIBED:
            setattr(chat, name, getattr(info, name))
        if info.is_direct:
            chat.source.kind, chat.state = SourceKind.DIRECT, ChatState.APPROVED
        elif info.approved_by_invitation:
            approve(session, chat, bot.clock())
    return chat


def describe_all(bot: Bot) -> None:
    """Catch up with changes whose events were missed, and let the platform confirm exported channels."""
    with bot.database.read() as session:
        keys = session.scalars(select(Source.key).where(Source.kind == SourceKind.CHAT)).all()
    for key in filter(bot.reaches, keys):
        with suppress(CallFailed):
            describe(bot, key, ChatState.LEFT)


def join(bot: Bot, chat_key: str) -> Chat:
    chat = describe(bot, chat_key)
    if chat.state is ChatState.APPROVED:
        return chat
    log.info("%s waits for approval: `askedbefore chats approve %s`", chat_key, chat_key)
    say, now = bot.phrases_for(chat_key), bot.clock()
    notice = plain(
        say("awaits_approval", chat=chat.source.title), buttons=[Button(say("approve"), f"approve {chat.id}")]
    )
    with bot.database.write() as session:
        chat = session.get_one(Chat, chat.id)
        chat.state = ChatState.PENDING
        for owner in owners(session):
            if platform_name(owner) == platform_name(chat_key):
                outbox.send_direct(session, owner, notice, now, key=f"pending:{chat.id}:{owner}:{now.date()}")
    return chat


def leave(bot: Bot, chat_key: str) -> None:
    with bot.database.write() as session:
        if (chat := find_chat(session, chat_key)) and chat.source.kind is SourceKind.CHAT:
            chat.state = ChatState.LEFT
            outbox.cancel(session, Outgoing.chat_key == chat_key)
            log.warning("The bot was removed from %s. What it learned there is kept.", chat_key)


def catch_up_with_move(bot: Bot, old_key: str, new_key: str) -> None:
    """A failed call can tell of a move before its event does. What was said in the old chat is handled first."""
    with bot.database.read() as session:
        is_behind = session.scalar(select(Incoming.id).filter_by(chat_key=old_key, step=Step.RESPOND).limit(1))
    if not is_behind:
        move(bot, old_key, new_key)


def move(bot: Bot, old_key: str, new_key: str) -> None:
    """Carry a chat's knowledge, settings, roles and waiting messages over to an id where message ids start anew."""
    with bot.database.write() as session:
        if (old := find_chat(session, old_key)) is None:
            return
        waiting = update(Outgoing).where(Outgoing.chat_key == old_key, Outgoing.state == Delivery.WAITING)
        session.execute(waiting.values(chat_key=new_key, spot={}))
        if old.state is ChatState.LEFT:
            return
        _succeed(session, old, _chat_of(session, new_key, ChatState.PENDING))
    log.info("%s is now %s. Its knowledge, settings and roles have moved with it.", old_key, new_key)


def _succeed(session: Session, old: Chat, new: Chat) -> None:
    """Message ids would collide in one source, so the old one stays, and is shared with the new."""
    for name in (*_INHERITED, *_DESCRIBED):
        setattr(new, name, getattr(old, name))
    new.source.title, new.source.shared_with_all = old.source.title, old.source.shared_with_all
    new.state = new.state if new.state is ChatState.APPROVED else old.state
    old.state = ChatState.LEFT
    for share in session.scalars(select(Share).where((Share.source_id == old.id) | (Share.chat_id == old.id))).all():
        source_id, chat_id = (new.id if each == old.id else each for each in (share.source_id, share.chat_id))
        session.merge(Share(source_id=source_id, chat_id=chat_id))
    session.merge(Share(source_id=old.id, chat_id=new.id))
    for role in session.execute(select(Role.__table__).where(Role.chat_id == old.id)).all():
        session.merge(Role(**role._asdict() | {"chat_id": new.id}))


def _chat_of(session: Session, chat_key: str, state_if_new: ChatState) -> Chat:
    source = session.scalar(select(Source).where(Source.key == chat_key))
    source = source or Source(key=chat_key, kind=SourceKind.CHAT, title=chat_key)
    chat = source.chat or Chat(source=source, state=state_if_new)
    session.add(chat)
    session.flush()
    return find_chat(session, chat_key) or chat
