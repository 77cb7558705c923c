"""Listen on Socket Mode. Bolt would acknowledge an event before its listener has run, and a crash would lose it."""

import asyncio
import logging
import re
from collections.abc import Awaitable, Callable

from slack_bolt import BoltResponse
from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncAck, AsyncApp
from slack_bolt.authorization import AuthorizeResult
from slack_sdk.web.async_client import AsyncWebClient

from bot.adapter.connection import cause_of
from bot.slack.api import SDK_LOG, Json, SlackApi
from bot.slack.directory import Directory
from bot.slack.intake import Intake

log = logging.getLogger(__name__)


class Listener:
    def __init__(self, api: SlackApi, directory: Directory, intake: Intake) -> None:
        self._api = api
        self._directory = directory
        self._intake = intake

    async def listen(self) -> None:
        """Pass events on until the connection ends."""
        await asyncio.to_thread(lambda: self._api.me)
        url = await asyncio.to_thread(self._api.socket_url)
        assert self._api.settings.app_token
        handler = AsyncSocketModeHandler(self._app(), self._api.settings.app_token.get_secret_value(), SDK_LOG)
        # The SDK's own reconnection retries a used-up URL for ever, and would hide a revoked token.
        handler.client.default_auto_reconnect_enabled = False
        handler.client.wss_uri = url
        handler.client.message_listeners.append(_report_rivals)
        self._directory.forget_all()
        try:
            await asyncio.wait_for(handler.client.connect(), self._api.settings.timeout)  # type: ignore[no-untyped-call]
            while await handler.client.is_connected():
                await asyncio.sleep(0.2)
        finally:
            self._directory.forget_all()
            await handler.client.close()  # type: ignore[no-untyped-call]

    def _app(self) -> AsyncApp:
        async def authorize() -> AuthorizeResult:
            return AuthorizeResult(enterprise_id=None, team_id=self._api.me.team_id, bot_user_id=self._api.me.user_id)

        async def take(body: Json, ack: AsyncAck) -> None:
            await self._intake.take(body)
            await ack()

        async def report(error: Exception) -> BoltResponse:
            log.error("A Slack event was not stored, so it was not acknowledged: %s", cause_of(error))
            return BoltResponse(status=500)

        app = AsyncApp(
            name="askedbefore",
            logger=SDK_LOG,
            client=AsyncWebClient(base_url=self._api.settings.api_url, logger=SDK_LOG),
            authorize=authorize,
            process_before_response=True,
            # Otherwise the deletion of one of the bot's own messages is dropped.
            ignoring_self_events_enabled=False,
            request_verification_enabled=False,
        )
        anything = re.compile("")
        for listen_to in (app.event, app.command, app.action, app.shortcut, app.view):
            listen_to(anything)(take)
        app.error(report)

        @app.middleware
        async def take_unrouted(body: Json, next: Callable[[], Awaitable[BoltResponse]]) -> BoltResponse | None:
            if body.get("type") == "app_rate_limited":
                await self._intake.take(body)
                return BoltResponse(status=200)
            return await next()

        return app


async def _report_rivals(_client: object, message: Json, _raw: str | None) -> None:
    if message.get("type") == "hello" and (count := message.get("num_connections", 1)) > 1:
        log.warning("Slack spreads this app's events over %d connections. Does another program use its token?", count)
