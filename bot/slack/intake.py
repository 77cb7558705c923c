"""Commit what Slack sends, however it came."""

import asyncio
import logging
from collections import defaultdict

from bot.adapter.errors import MALFORMED
from bot.events import Said
from bot.platform import Accept
from bot.slack.api import Json, SlackApi
from bot.slack.directory import Directory
from bot.slack.events import EventReader, channel_of
from bot.slack.interactions import InteractionReader
from bot.slack.messages import MessageReader

log = logging.getLogger(__name__)


class Intake:
    def __init__(self, api: SlackApi, directory: Directory, messages: MessageReader, accept: Accept) -> None:
        self._directory = directory
        self._events = EventReader(api, directory, messages)
        self._interactions = InteractionReader(api, directory, messages)
        self._accept = accept
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def take(self, body: Json) -> None:
        """Acknowledge the payload only after this has returned."""
        if body.get("type") == "app_rate_limited":
            log.warning("Slack is dropping events, because there were over 30,000 in an hour")
            self._directory.forget_all()
            return
        # Payloads are handled side by side. The lock keeps those of one channel in the order that they came in.
        async with self._turns[channel_of(body.get("event") or body) or body.get("channel_id", "")]:
            await asyncio.to_thread(self._commit, body)

    def _commit(self, body: Json) -> None:
        try:
            event = self._events.read(body["event"]) if "event" in body else self._interactions.read(body)
        except MALFORMED as error:
            log.warning("Skipped a Slack event that cannot be read (%s)", type(error).__name__)
            return
        self._directory.note_activity(_actor(body.get("event") or body))
        if isinstance(event, Said) and not event.is_edit:
            self._accept([(f"{event.chat_key}:{event.post.key}", event)])
        elif event:
            self._accept([(f"{event.chat_key}:{body.get('event_id') or body['trigger_id']}", event)])


def _actor(payload: Json) -> str | None:
    user = payload.get("user") or payload.get("user_id")
    return user.get("id") if isinstance(user, dict) else user
