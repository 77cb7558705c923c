"""Read a chat's history on joining it, and whatever the platform failed to deliver since."""

import logging
from datetime import datetime, timedelta

from sqlalchemy import select, update

from bot.chat import inbox
from bot.chat.context import Bot
from bot.chat.manners import LATE_ASKING
from bot.platform import CallFailed
from knowledge.store import batches
from knowledge.tables.delivery import Step
from knowledge.tables.sources import Chat, ChatState, Source, SourceKind
from knowledge.tables.state import State

log = logging.getLogger(__name__)

_EVERY = timedelta(minutes=15)
_OVERLAP = timedelta(minutes=5)
_KEPT_BY_PLATFORMS = timedelta(days=1)
RESTORED = "restored"


class Backfill:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._tried_at: dict[int, datetime] = {}

    def step(self) -> bool:
        """Read one chat whose turn it is, and tell whether there was one."""
        bot, now = self._bot, self._bot.clock()
        with bot.database.read() as session:
            approved = select(Chat).join(Source).where(Chat.state == ChatState.APPROVED, Source.kind == SourceKind.CHAT)
            chats = session.scalars(approved).all()
        for chat in chats:
            if bot.reaches(chat.source.key) and self._tried_at.get(chat.id, now - _EVERY) <= now - _EVERY:
                self._tried_at[chat.id] = now
                try:
                    self._read(chat, now)
                except CallFailed as error:
                    log.warning("Could not read the history of %s: %s", chat.source.key, error)
                return True
        return False

    def _read(self, chat: Chat, now: datetime) -> None:
        bot, key, days = self._bot, chat.source.key, self._bot.settings.retention_days
        since = chat.read_until - _OVERLAP if chat.read_until else now - timedelta(days=days) if days else None
        found, recent = 0, now - LATE_ASKING
        with bot.database.read() as session:
            # A restored database does not know which messages were answered after its backup.
            if restored := session.get(State, RESTORED):
                recent = max(recent, datetime.fromisoformat(restored.value["time"]))
        for batch in batches(bot.platform_of(key).history(key, since), 50):
            # What is recent may still deserve a reply, so it takes the way of a live message.
            for step, is_recent in ((Step.BACKFILL, False), (Step.RESPOND, True)):
                these = [said for said in batch if ((said.post.sent_at or now) >= recent) == is_recent]
                found += inbox.accept(bot.community, [(f"{key}:{said.post.key}", said) for said in these], step)
        if found and chat.read_until:
            log.warning("A gap in %s: %d messages were never delivered, and are read from its history.", key, found)
        elif chat.read_until and now - chat.read_until > _KEPT_BY_PLATFORMS:
            log.warning("There may be a gap in %s: the bot has not followed it since %s.", key, chat.read_until.date())
        with bot.database.write() as session:
            session.execute(update(Chat).filter_by(id=chat.id).values(read_until=now))
