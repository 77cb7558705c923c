"""The port that the platforms post their events to. It serves nothing else, so it can be made public."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from time import monotonic
from typing import Self

from aiohttp import web
from pydantic import Field

from bot.adapter.connection import cause_of, silence
from bot.listening import listen
from bot.settings import SettingsGroup

MAX_BODY_BYTES = 4_000_000
"""An edit of Slack's longest message holds it four times, with up to twelve bytes for a character."""
BODY_SECONDS = 10.0

Handler = Callable[[web.Request], Awaitable[web.Response]]

log = logging.getLogger(__name__)
_SERVER_LOG = logging.getLogger("askedbefore.webhook_server")


class WebhookSettings(SettingsGroup):
    webhook_host: str = Field("127.0.0.1", description="The address that webhooks are received on.")
    webhook_port: int = Field(8471, ge=0, le=65535, description="Their port, which is open only if one is set up.")


class NotAuthentic(Exception):
    """A request may not be the platform's. The message says why, and quotes nothing of it."""


class Webhooks:
    """Bound at once, so that a taken port stops the start. Served while any platform receives, on their one loop."""

    def __init__(self, settings: WebhookSettings) -> None:
        remedy = "Choose another port with ASKEDBEFORE_WEBHOOK_PORT."
        self._socket = listen(settings.webhook_host, settings.webhook_port, name="The webhook server", remedy=remedy)
        self.port: int = self._socket.getsockname()[1]
        self._handlers: dict[str, Handler] = {}
        self._quiet_until: dict[str, float] = {}
        # It would quote malformed requests.
        silence(_SERVER_LOG.name)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.close()

    @asynccontextmanager
    async def serving(self, platform: str, handler: Handler) -> AsyncIterator[None]:
        """Hand over the requests whose path ends in the platform's name, whatever a proxy puts before it."""
        self._handlers[platform] = handler
        try:
            if len(self._handlers) == 1:
                await self._start()
            yield
        finally:
            del self._handlers[platform]
            if not self._handlers:
                await self._runner.cleanup()

    async def _start(self) -> None:
        application = web.Application(client_max_size=MAX_BODY_BYTES)
        application.router.add_route("*", "/{path:.*}", self._handle)
        self._runner = web.AppRunner(
            application, access_log=None, logger=_SERVER_LOG, auto_decompress=False, shutdown_timeout=3
        )
        await self._runner.setup()
        await web.SockSite(self._runner, self._socket.dup()).start()

    async def _handle(self, request: web.Request) -> web.Response:
        platform = request.path.rpartition("/")[2]
        if request.method != "POST" or platform not in self._handlers:
            raise web.HTTPNotFound
        try:
            return await self._handlers[platform](request)
        except web.HTTPException:
            raise
        except NotAuthentic as error:
            # Anyone can cause this, and must not fill the log.
            if monotonic() > self._quiet_until.get(cause := str(error), 0):
                self._quiet_until[cause] = monotonic() + 60
                log.warning("Refused a request to /%s: %s", platform, cause)
            raise web.HTTPUnauthorized from None
        except Exception as error:
            log.error("A %s event was not stored, so it was not acknowledged: %s", platform.title(), cause_of(error))
            raise web.HTTPServiceUnavailable from None


async def body_of(request: web.Request) -> bytes:
    if (request.content_length or 0) > MAX_BODY_BYTES:
        raise web.HTTPRequestEntityTooLarge(MAX_BODY_BYTES, request.content_length or 0)
    try:
        async with asyncio.timeout(BODY_SECONDS):
            return await request.read()
    except (OSError, web.RequestPayloadError):
        raise web.HTTPRequestTimeout from None
