"""Calls to the Bot API, from any thread, with errors that say whether a call took effect and never hold the token."""

import asyncio
import os
import threading
from collections.abc import Awaitable
from concurrent.futures import Future
from datetime import timedelta
from functools import cache, cached_property
from typing import TypeVar

import httpx
from telegram import Bot, User
from telegram.error import BadRequest, ChatMigrated, Conflict, Forbidden, InvalidToken, RetryAfter, TelegramError
from telegram.request import HTTPXRequest

from bot.adapter.connection import silence
from bot.platform import ChatMoved, NotDelivered, Refused, TokenRevoked, Unconfirmed
from bot.telegram.settings import TelegramSettings

Result = TypeVar("Result")

# Without this opt-in, the SDK warns at every 429.
os.environ.setdefault("PTB_TIMEDELTA", "1")


class Contested(NotDelivered):
    """A webhook or another poller takes this bot's updates."""


class TelegramApi:
    def __init__(self, settings: TelegramSettings) -> None:
        assert settings.token
        self._token = settings.token.get_secret_value()
        silence("telegram.Bot", "telegram.request.BaseRequest", "httpx")
        url, seconds = settings.api_url.rstrip("/"), settings.timeout
        request = HTTPXRequest(read_timeout=seconds, write_timeout=seconds, connect_timeout=seconds)
        self.bot = Bot(self._token, f"{url}/bot", f"{url}/file/bot", request=request, get_updates_request=request)
        self._loop = _shared_loop()

    @cached_property
    def me(self) -> User:
        return self.call(self.bot.get_me())

    def call(self, request: Awaitable[Result]) -> Result:
        return self.start(request).result()

    async def wait(self, request: Awaitable[Result]) -> Result:
        return await asyncio.wrap_future(self.start(request))

    def start(self, request: Awaitable[Result]) -> Future[Result]:
        return asyncio.run_coroutine_threadsafe(self._guarded(request), self._loop)

    async def _guarded(self, request: Awaitable[Result]) -> Result:
        try:
            return await request
        except (TelegramError, TimeoutError, TypeError, KeyError) as error:
            failure = self._failure(error)
        # Raised out here, so that it is not chained to an error that holds the token.
        raise failure

    def _failure(self, error: Exception) -> Exception:
        cause = f"Telegram: {error}".replace(self._token.partition(":")[2], "…")[:300]
        match error:
            case RetryAfter(retry_after=pause):
                return NotDelivered(cause, pause.total_seconds() if isinstance(pause, timedelta) else pause)
            case ChatMigrated():
                return ChatMoved(f"telegram:{error.new_chat_id}")
            case InvalidToken():
                return TokenRevoked("Telegram rejects the token. Get it from @BotFather and run `askedbefore init`.")
            case Conflict():
                return Contested("a webhook or a second poller takes the bot's updates. Run `askedbefore doctor`.")
            case BadRequest() | Forbidden():
                return Refused(cause)
        never_left = httpx.ConnectError | httpx.ConnectTimeout | httpx.PoolTimeout | httpx.ProxyError
        return NotDelivered(cause) if isinstance(error.__cause__, never_left) else Unconfirmed(cause)


@cache
def _shared_loop() -> asyncio.AbstractEventLoop:
    """The SDK is asynchronous and its connections belong to one loop, so every call runs on this one."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, name="telegram", daemon=True).start()
    return loop


def key_of(id: int) -> str:
    return f"telegram:{id}"


def id_of(key: str) -> int:
    """Return the id in the key of a chat, a person or a message."""
    try:
        return int(key.removeprefix("telegram:"))
    except ValueError:
        raise Refused(f"{key} is not a Telegram id") from None
