"""Poll for updates. The SDK's own poller confirms a batch before it is handled, so a crash would lose it."""

import asyncio
from typing import Any

from bot.telegram.api import TelegramApi
from bot.telegram.intake import Intake
from bot.telegram.updates import UPDATE_TYPES

POLL_SECONDS = 25
_BATCH = 100


async def poll(api: TelegramApi, intake: Intake) -> None:
    """Pass updates on until a call fails. Telegram keeps each until a later poll's offset lies above it."""
    offset = None
    while True:
        updates = await _take(api, intake, offset, POLL_SECONDS)
        # After an idle week ids start anew at random, and an old offset would discard lower ones.
        offset = updates[-1]["update_id"] + 1 if updates else None


async def catch_up(api: TelegramApi, intake: Intake) -> None:
    """Pass on and confirm the updates that are waiting. In a busy chat there are always a few new ones."""
    updates = await _take(api, intake, None, 0)
    while updates:
        was_full = len(updates) == _BATCH
        updates = await _take(api, intake, updates[-1]["update_id"] + 1, 0)
        if not was_full:
            return


async def fetch_updates(api: TelegramApi, offset: int | None, seconds: int, **options: object) -> list[dict[str, Any]]:
    """The SDK's `get_updates` parses a batch as a whole, so one that it cannot read would block all for a day."""
    # Telegram ignores the case of a method's name. The SDK warns of one that it knows.
    options |= {"offset": offset, "timeout": seconds}
    return list(await api.bot.do_api_request("getupdates", options, read_timeout=seconds + 10))


async def _take(api: TelegramApi, intake: Intake, offset: int | None, seconds: int) -> list[dict[str, Any]]:
    if updates := await api.wait(fetch_updates(api, offset, seconds, allowed_updates=UPDATE_TYPES)):
        await asyncio.to_thread(intake.commit, updates)
    return updates
