"""Make an edit or a deletion take effect at once."""

from collections.abc import Sequence

from sqlalchemy import select, update

from bot.chat import inbox, outbox
from bot.chat.context import Bot
from bot.events import Said
from knowledge.changes import note_changes
from knowledge.privacy import erase_messages, taught_from
from knowledge.tables.delivery import Outgoing
from knowledge.tables.log import LoggedDecision
from knowledge.tables.sources import Chat, Source
from knowledge.tables.threads import Answer


def erase(bot: Bot, source: Source, message_keys: Sequence[str]) -> None:
    with bot.database.write() as session:
        for key in message_keys:
            inbox.drop_older_copies(session, source.key, key)
            outbox.cancel(session, Outgoing.key == outbox.reply_key(source.key, key))
    erase_messages(bot.community, source.id, message_keys)


def overwrite(bot: Bot, chat: Chat, said: Said) -> None:
    """Replace a message's old words in the inbox, the log, and an answer that was taught from it."""
    with bot.database.write() as session:
        inbox.drop_older_copies(session, said.chat_key, said.post.key)
        logged = update(LoggedDecision).filter_by(chat_id=chat.id, message_key=said.post.key)
        session.execute(logged.where(LoggedDecision.text != "").values(text=said.post.text))
        for answer in session.scalars(select(Answer).where(taught_from(chat.id, [said.post.key]))):
            # The moderator taught the words that they read, not whatever the author turns them into.
            if answer.text != said.post.text:
                answer.text, answer.review, answer.held_for = said.post.text, None, "edited"
                note_changes(session, [answer.thread_id])
