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

log = logging.getLogger(__name__)


async def poll(api: TelegramApi, accept: Accept) -> None:
    """Pass updates on until a call fails. Telegram keeps each until a later poll's offset lies above it."""
    await asyncio.to_thread(lambda: api.me)
    offset = last_id = None
    while True:
        # `get_updates` parses a batch as a whole, so one update that the SDK cannot read would block all others
        # for a day. This is the same call, unparsed: Telegram ignores the case of its name, and the SDK does not.
        options = {"offset": offset, "timeout": POLL_SECONDS, "allowed_updates": UPDATE_TYPES}
        request = api.bot.do_api_request("getupdates", options, read_timeout=POLL_SECONDS + 10)
        updates = await asyncio.wrap_future(api.start(request))
        if not updates:
            # After an idle week ids start anew at random, and an old offset would discard lower ones.
            offset = None
            continue
        if last_id and (missing := updates[0]["update_id"] - last_id - 1) > 0:
            log.warning("Up to %d Telegram updates never arrived. Does another program use this token?", missing)
        if events := await asyncio.to_thread(_translate, updates, api):
            await asyncio.to_thread(accept, events)
        last_id = updates[-1]["update_id"]
        offset = last_id + 1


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
