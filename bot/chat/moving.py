"""Give a chat a new id under which its messages keep their keys, in whatever order the events about it come."""

import logging

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session, aliased

from bot.chat import outbox
from bot.chat.context import Bot
from bot.chat.erasing import erase
from knowledge.changes import note_changes
from knowledge.learning.messages import store_messages
from knowledge.learning.threads import rebuild
from knowledge.posts import Post
from knowledge.privacy import overwrite_copies
from knowledge.sources import remove_source, source_with_key
from knowledge.store import batches
from knowledge.tables.delivery import Incoming, Outgoing, Purpose, Step
from knowledge.tables.log import LoggedDecision
from knowledge.tables.messages import Message
from knowledge.tables.sources import Chat, ChatState, Source
from knowledge.tables.state import State
from knowledge.tables.threads import Origin, Thread

log = logging.getLogger(__name__)

_MOVED, _EARLY = "moved:", "early:"


def rename(bot: Bot, old_key: str, new_key: str) -> None:
    """Events under the new id may have come first, and made a second source. It is set aside, and then folded in."""
    with bot.database.write() as session:
        if old_key != new_key and (source := source_with_key(session, old_key)):
            if early := source_with_key(session, new_key):
                _set_aside(session, early, source)
            source.key = new_key
            session.merge(State(name=_MOVED + old_key, value={"key": new_key}))
            _redirect(session, old_key, new_key)
            log.info("%s is now %s. Its knowledge, settings and roles have moved with it.", old_key, new_key)
        source, early = source_with_key(session, new_key), source_with_key(session, _EARLY + new_key)
    if source and early:
        _fold_in(bot, early, source)


def redirect_late(bot: Bot, chat_key: str) -> str:
    """Return the present key of a chat that has no source. An event under an old id may come after the move."""
    with bot.database.read() as session:
        key, passed = chat_key, set()
        while key not in passed and (moved := session.get(State, _MOVED + key)):
            passed.add(key)
            key = moved.value["key"]
    if key != chat_key:
        with bot.database.write() as session:
            _redirect(session, chat_key, key)
    return key


def _redirect(session: Session, old_key: str, new_key: str) -> None:
    session.execute(update(Incoming).where(Incoming.chat_key == old_key).values(chat_key=new_key))
    queued, other = update(Outgoing).where(Outgoing.chat_key == old_key), aliased(Outgoing)
    renamed = func.replace(Outgoing.key, outbox.reply_key(old_key, ""), outbox.reply_key(new_key, ""))
    session.execute(queued.where(~select(other.id).where(other.key == renamed).exists()).values(key=renamed))
    session.execute(queued.values(chat_key=new_key))


def _set_aside(session: Session, early: Source, source: Source) -> None:
    outbox.cancel(session, Outgoing.chat_key == early.key, Outgoing.purpose == Purpose.WELCOME)
    if early.chat and early.chat.state is not ChatState.APPROVED:
        # Its messages were ignored. Once their keys are forgotten, they are read back from the history.
        session.execute(delete(Incoming).filter_by(chat_key=early.key, step=Step.DONE))
    other = aliased(LoggedDecision)
    is_known = select(other.id).where(other.chat_id == source.id, other.message_key == LoggedDecision.message_key)
    session.execute(
        update(LoggedDecision).filter_by(chat_id=early.id).where(~is_known.exists()).values(chat_id=source.id)
    )
    taught = update(Thread).filter_by(source_id=early.id, origin=Origin.MODERATOR).values(source_id=source.id)
    note_changes(session, session.scalars(taught.returning(Thread.id)).all())
    session.execute(delete(Chat).filter_by(id=early.id))
    early.key = _EARLY + early.key
    session.flush()


def _fold_in(bot: Bot, early: Source, source: Source) -> None:
    """Its messages are the newer ones. Among them are the edits and deletions of messages that it never had."""
    columns = [each for each in Message.__table__.columns if each.key not in ("id", "source_id")]
    with bot.database.read() as session:
        rows = session.execute(select(*columns).where(Message.source_id == early.id).order_by(Message.id)).all()
    erase(bot, source, [row.key for row in rows if row.is_tombstone])
    for batch in batches((row for row in rows if not row.is_tombstone), 1000):
        with bot.database.write() as session:
            for row in (row for row in batch if row.edited_at):
                overwrite_copies(session, source.id, Post(row.key, None, row.text, None))
        messages = [Message(source_id=source.id, **row._asdict()) for row in batch]
        conversations = store_messages(bot.community, source.id, messages, is_current=True)
        bot.pipeline.group_duplicates(rebuild(bot.community, source.id, conversations))
    remove_source(bot.community, early.id)
