"""Commit Telegram's updates, however they came, and follow their ids."""

import logging
from typing import Any

from telegram import Update

from bot.adapter.errors import MALFORMED
from bot.events import Event
from bot.platform import Accept
from bot.telegram.api import TelegramApi
from bot.telegram.updates import event_of, redelivery_key

# After an idle week, ids start anew at random.
_RANDOM_JUMP = 1_000_000

log = logging.getLogger(__name__)


class Intake:
    def __init__(self, api: TelegramApi, accept: Accept) -> None:
        self._api = api
        self._accept = accept
        self._next_id: int | None = None

    def missing_before(self, update_id: int) -> int:
        """Count the updates that this one has overtaken. Before the first, that cannot be known."""
        missing = update_id - (self._next_id or update_id)
        return missing if 0 < missing < _RANDOM_JUMP else 0

    def commit(self, updates: list[dict[str, Any]]) -> None:
        if events := self._translate(updates):
            self._accept(events)
        if missing := self.missing_before(updates[0]["update_id"]):
            log.warning("%d Telegram updates have not arrived: they are late, expired or taken by another.", missing)
        following = updates[-1]["update_id"] + 1
        if self._next_id is None or not 0 <= self._next_id - following < _RANDOM_JUMP:
            self._next_id = following

    def _translate(self, updates: list[dict[str, Any]]) -> list[tuple[str, Event]]:
        events = []
        for update in updates:
            try:
                if event := event_of(Update.de_json(update, self._api.bot), self._api):
                    events.append((redelivery_key(event, update["update_id"]), event))
            except MALFORMED as error:
                cause = type(error).__name__
                log.warning("Skipped Telegram update %s, which cannot be read (%s)", update["update_id"], cause)
        return events
