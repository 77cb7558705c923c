"""Read what a channel said while the bot was not listening."""

import time
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any

from bot.events import Said
from bot.platform import NotDelivered
from bot.slack.api import Json, SlackApi, every_item
from bot.slack.messages import MessageReader

THREAD_LIFE = timedelta(days=30)
"""Slack lists threads by their start, so a new reply is found only by looking this far back for its root."""


def history_of(api: SlackApi, messages: MessageReader, channel: str, since: datetime | None) -> Iterator[Said]:
    """Yield each root, oldest first, followed by its replies."""
    start = since.timestamp() if since else 0.0
    oldest = f"{(since - THREAD_LIFE).timestamp():.6f}" if since else None
    roots = list(_patiently(api, "conversations.history", channel=channel, oldest=oldest))
    # A reply that was also sent to the channel is listed twice, and each page of a thread repeats its root.
    seen: set[str] = set()
    for root in reversed(roots):
        thread = [root]
        if float(root.get("latest_reply", 0)) > start:
            thread += _patiently(api, "conversations.replies", channel=channel, ts=root["ts"])
        for message in thread:
            if float(message["ts"]) > start and message["ts"] not in seen:
                seen.add(message["ts"])
                if said := messages.said(channel, message):
                    yield replace(said, is_backfill=True)


def _patiently(api: SlackApi, method: str, **arguments: Any) -> Iterator[Json]:
    def fetch(cursor: str | None) -> Json:
        while True:
            try:
                return api.get(method, cursor=cursor, limit=999, **arguments)
            except NotDelivered as error:
                if error.retry_after is None:
                    raise
                time.sleep(error.retry_after)

    return every_item(fetch, "messages")
