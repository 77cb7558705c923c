"""Keep a worker from trusting what it remembers about people, since only `serve` hears of changes."""

from collections.abc import Iterable

from sqlalchemy import func, select

from bot.chat.context import Bot
from bot.chat.responding import is_addressed
from bot.events import Event, Said
from knowledge.tables.delivery import Incoming


class News:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._seen: int | None = None

    def catch_up(self, events: Iterable[Event]) -> None:
        """Forget whoever has changed, and whoever turns to the bot in these events, who may just have left a chat."""
        bot = self._bot
        with bot.database.read() as session:
            latest = session.scalar(select(func.max(Incoming.id))) or 0
            changes = select(Incoming.chat_key, Incoming.message_key).where(
                Incoming.chat_key.in_(f"{name}:people" for name in bot.platforms), Incoming.id > (self._seen or latest)
            )
            stale = {(chat_key, person_key) for chat_key, person_key in session.execute(changes)}
        stale |= {(each.chat_key, each.author_key) for each in events if isinstance(each, Said) and is_addressed(each)}
        for chat_key, person_key in stale:
            bot.platform_of(chat_key).forget(person_key)
        self._seen = latest
