"""Check with the platform, now, who will read a reply."""

import logging
from collections.abc import Iterable
from functools import cache

from sqlalchemy import select

from bot.chat.context import Bot, platform_name
from bot.chat.lifecycle import describe, find_chat
from bot.platform import CallFailed
from knowledge.audience import Audience, audience_of
from knowledge.tables.sources import Chat, Source

log = logging.getLogger(__name__)


class Readers:
    """The readers of one reply in a chat. Each lookup is made once, and one that fails denies."""

    def __init__(self, bot: Bot, chat_key: str, person_key: str | None) -> None:
        self._bot = bot
        self._chat_key = chat_key
        self._person_key = person_key
        self._described: set[str] = set()
        self._unconfirmed: set[str] = set()
        self._is_member = cache(self._look_up_member)

    def audience(self) -> Audience:
        with self._bot.database.read() as session:
            if (chat := find_chat(session, self._chat_key)) is None:
                return Audience(frozenset())
            return audience_of(session, chat, lambda group: self._is_member(group.source.key), self._unconfirmed)

    def checked(self, source_ids: Iterable[int] = ()) -> Audience:
        """Return the audience after describing the reading chat anew, and those of the sources that count as public."""
        with self._bot.database.read() as session:
            public = select(Source.key).join(Chat).where(Chat.id.in_(list(source_ids)), Chat.open_to_workspace)
            keys = {self._chat_key, *session.scalars(public)}
        for key in filter(self._bot.reaches, keys - self._described):
            self._described.add(key)
            try:
                describe(self._bot, key)
            except CallFailed as error:
                log.warning("Could not check who can read %s, so a reply draws on less: %s", key, error)
                self._unconfirmed.add(key)
        return self.audience()

    def _look_up_member(self, chat_key: str) -> bool:
        if self._person_key is None or platform_name(chat_key) != platform_name(self._person_key):
            return False
        try:
            return self._bot.platform_of(chat_key).is_member(chat_key, self._person_key)
        except CallFailed as error:
            log.warning("Could not check a member of %s, so a reply draws on less: %s", chat_key, error)
            return False
