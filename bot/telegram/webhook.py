"""Receive updates through a webhook. The SDK's own server would answer before an update is stored."""

import asyncio
import hmac
import json
from contextlib import suppress
from pathlib import Path

from aiohttp import web

from bot.adapter.errors import MALFORMED
from bot.adapter.webhooks import NotAuthentic, body_of
from bot.platform import NotDelivered
from bot.settings import home_folder
from bot.telegram.api import Contested, TelegramApi
from bot.telegram.intake import Intake
from bot.telegram.polling import catch_up
from bot.telegram.settings import TelegramSettings
from bot.telegram.updates import UPDATE_TYPES

CHECK_SECONDS = 60.0
TURN_SECONDS = 3.0
"""How long an update waits for those that it has overtaken."""


class Webhook:
    def __init__(self, api: TelegramApi, intake: Intake, settings: TelegramSettings) -> None:
        assert settings.token
        self._api = api
        self._intake = intake
        self._url = str(settings.webhook_url)
        # Derived from the token, it needs no keeping, is revoked with it, and does not give it away.
        self._secret = hmac.new(settings.token.get_secret_value().encode(), b"webhook", "sha256").hexdigest()
        self._turn = asyncio.Condition()

    async def keep_set(self) -> None:
        """Set the webhook, and raise once it fails. Each try fetches what is waiting, so a broken proxy only delays."""
        api = self._api
        # A webhook would get a backlog chat by chat and kind by kind. Polling gets it in order.
        await api.wait(api.bot.delete_webhook())
        await catch_up(api, self._intake)
        _note().parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        _note().write_text(self._url)
        await api.wait(api.bot.set_webhook(self._url, allowed_updates=UPDATE_TYPES, secret_token=self._secret))
        failed_at = None
        while True:
            await asyncio.sleep(CHECK_SECONDS)
            info = await api.wait(api.bot.get_webhook_info())
            if info.url != self._url:
                raise Contested("another program removed or replaced the webhook. Does it use the bot's token?")
            # Telegram goes on reporting its last error after deliveries have resumed.
            if info.pending_update_count and info.last_error_date not in (None, failed_at):
                raise NotDelivered(f"it cannot deliver to {self._url} ({info.last_error_message})")
            failed_at = info.last_error_date

    async def handle(self, request: web.Request) -> web.Response:
        given = request.headers.get("X-Telegram-Bot-Api-Secret-Token", "")
        if not (given.isascii() and hmac.compare_digest(given, self._secret)):
            raise NotAuthentic("it lacks the webhook's secret")
        try:
            update = json.loads(await body_of(request))
            update_id = update["update_id"] = int(update["update_id"])
        except MALFORMED:
            raise web.HTTPBadRequest from None
        async with self._turn:
            with suppress(TimeoutError):
                async with asyncio.timeout(TURN_SECONDS):
                    await self._turn.wait_for(lambda: not self._intake.missing_before(update_id))
            await asyncio.to_thread(self._intake.commit, [update])
            self._turn.notify_all()
        return web.Response()


def is_own(url: str | None) -> bool:
    """Tell whether this installation set the webhook. Any other is somebody's way of receiving."""
    return _note().exists() and _note().read_text() == url


async def remove_own(api: TelegramApi) -> None:
    """Make way for polling. Telegram keeps the updates that are waiting."""
    if _note().exists():
        if is_own((await api.wait(api.bot.get_webhook_info())).url):
            await api.wait(api.bot.delete_webhook())
        _note().unlink()


def _note() -> Path:
    return home_folder() / "telegram-webhook.txt"
