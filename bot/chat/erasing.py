"""Make an edit or a deletion take effect at once."""

from collections.abc import Sequence

from bot.chat import inbox, outbox
from bot.chat.context import Bot
from bot.events import Said
from knowledge.privacy import erase_messages, overwrite_copies
from knowledge.tables.delivery import Outgoing
from knowledge.tables.sources import Chat, Source


def erase(bot: Bot, source: Source, message_keys: Sequence[str]) -> None:
    with bot.database.write() as session:
        for key in message_keys:
            inbox.drop_older_copies(session, source.key, key)
            outbox.cancel(session, Outgoing.key == outbox.reply_key(source.key, key))
    erase_messages(bot.community, source.id, message_keys)


def overwrite(bot: Bot, chat: Chat, said: Said) -> None:
    with bot.database.write() as session:
        inbox.drop_older_copies(session, said.chat_key, said.post.key)
        overwrite_copies(session, chat.id, said.post)
