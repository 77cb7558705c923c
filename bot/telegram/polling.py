"""Poll for updates. The SDK's own poller confirms a batch before it is handled, so a crash would lose it."""

import asyncio
import logging
from typing import Any

from telegram import Update

from bot.adapter.errors import MALFORMED
from bot.events import Event
from bot.platform import Accept
from bot.telegram.api import TelegramApi
from bot.telegram.updates import UPDATE_TYPES, event_of, redelivery_key

POLL_SECONDS = 25
_RANDOM_JUMP = 1_000_000

log = logging.getLogger(__name__)


class Poller:
    def __init__(self, api: TelegramApi, accept: Accept) -> None:
        self._api = api
        self._accept = accept
        self._next_id: int | None = None

    async def poll(self) -> None:
        """Pass updates on until a call fails. Telegram keeps each until a later poll's offset lies above it."""
        api, offset = self._api, None
        await asyncio.to_thread(lambda: api.me)
        while True:
            request = fetch_updates(api, offset, POLL_SECONDS, allowed_updates=UPDATE_TYPES)
            if updates := await asyncio.wrap_future(api.start(request)):
                await asyncio.to_thread(self._commit, updates)
            # After an idle week ids start anew at random, and an old offset would discard lower ones.
            offset = self._next_id if updates else None

    def _commit(self, updates: list[dict[str, Any]]) -> None:
        if events := _translate(updates, self._api):
            self._accept(events)
        if self._next_id and 0 < (missing := updates[0]["update_id"] - self._next_id) < _RANDOM_JUMP:
            log.warning("%d Telegram updates never arrived: they expired, or another poller took them.", missing)
        self._next_id = updates[-1]["update_id"] + 1


async def fetch_updates(api: TelegramApi, offset: int | None, seconds: int, **options: object) -> list[dict[str, Any]]:
    """The SDK's `get_updates` parses a batch as a whole, so one that it cannot read would block all for a day."""
    # Telegram ignores the case of a method's name. The SDK warns of one that it knows.
    options |= {"offset": offset, "timeout": seconds}
    return list(await api.bot.do_api_request("getupdates", options, read_timeout=seconds + 10))


def _translate(updates: list[dict[str, Any]], api: TelegramApi) -> list[tuple[str, Event]]:
    events = []
    for update in updates:
        try:
            if event := event_of(Update.de_json(update, api.bot), api):
                events.append((redelivery_key(event, update["update_id"]), event))
        except MALFORMED as error:
            log.warning(
                "Skipped Telegram update %s, which cannot be read (%s)", update["update_id"], type(error).__name__
            )
    return events
