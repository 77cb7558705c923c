"""Slack as the core sees it."""

import asyncio
from collections.abc import Iterator
from contextlib import AsyncExitStack, suppress
from datetime import datetime
from functools import partial

from slack_sdk.signature import SignatureVerifier

from bot.adapter.connection import stay_connected
from bot.adapter.errors import tolerating
from bot.adapter.webhooks import Webhooks
from bot.events import Said, Spot
from bot.platform import Accept, CallFailed, ChatInfo, Refused
from bot.reply import Reply
from bot.slack.api import SlackApi, id_of, key_of
from bot.slack.directory import Directory
from bot.slack.history import history_of
from bot.slack.http_mode import handle
from bot.slack.intake import Intake
from bot.slack.messages import MessageReader, is_direct
from bot.slack.rendering import content_of
from bot.slack.settings import SlackSettings
from bot.slack.socket_mode import Listener
from knowledge.importers.slack_text import slack_permalink

_SHARED = ("is_shared", "is_ext_shared", "is_org_shared", "is_pending_ext_shared")


class SlackPlatform:
    name = "slack"
    command_prefix = "/askedbefore "

    def __init__(self, settings: SlackSettings, webhooks: Webhooks | None = None) -> None:
        self._webhooks = webhooks
        self.send_interval = settings.send_interval
        self._api = SlackApi(settings)
        self._directory = Directory(self._api)
        self._messages = MessageReader(self._api, self._directory)

    async def receive(self, accept: Accept) -> None:
        """With both set up, it listens both ways, so that no event is missed while the app is switched over."""
        settings, intake = self._api.settings, Intake(self._api, self._directory, self._messages, accept)
        async with AsyncExitStack() as stack:
            if self._webhooks and settings.webhook_url and settings.signing_secret:
                verifier = SignatureVerifier(settings.signing_secret.get_secret_value())
                await stack.enter_async_context(self._webhooks.serving(self.name, partial(handle, verifier, intake)))
                if not settings.app_token:
                    await asyncio.Future()
            await stay_connected("Slack", Listener(self._api, self._directory, intake).listen)

    def send(self, spot: Spot, reply: Reply) -> str | None:
        channel, content = id_of(spot.chat_key), content_of(reply)
        if spot.private_to and not is_direct(channel):
            # Under a message without replies an ephemeral one would not show, so it starts no thread.
            content["thread_ts"] = spot.thread_key
            if spot.token:
                # This works in channels that the bot is not in too, but expires.
                with suppress(Refused):
                    self._api.respond(spot.token, **content)
                    return None
            self._api.post("chat.postEphemeral", channel=channel, user=id_of(spot.private_to), **content)
            return None
        content["thread_ts"] = spot.thread_key or (None if is_direct(channel) else spot.message_key)
        plain = {"mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
        return str(self._api.post("chat.postMessage", channel=channel, **content, **plain)["ts"])

    def edit(self, chat_key: str, message_key: str, reply: Reply) -> None:
        with tolerating("message_not_found"):
            self._api.post("chat.update", channel=id_of(chat_key), ts=message_key, parse="none", **content_of(reply))

    def delete(self, chat_key: str, message_key: str) -> None:
        with tolerating("message_not_found"):
            self._api.post("chat.delete", channel=id_of(chat_key), ts=message_key)

    def describe(self, chat_key: str) -> ChatInfo:
        channel = self._api.get("conversations.info", channel=id_of(chat_key))["channel"]
        workspace = self._api.me.team_id
        is_shared = any(channel.get(flag) for flag in _SHARED)
        if channel.get("is_im"):
            has_outsiders = is_shared or self._directory.is_outsider(channel["user"])
            return ChatInfo(key_of(channel["user"]), is_direct=True, workspace=workspace, has_outsiders=has_outsiders)
        is_external = channel.get("is_ext_shared") or channel.get("is_pending_ext_shared")
        return ChatInfo(
            f"#{channel['name']}",
            workspace=workspace,
            open_to_workspace=channel.get("is_private") is False,
            has_outsiders=is_shared or self._directory.has_outsiders(channel["id"]),
            approved_by_invitation=bool(channel.get("is_member")) and not (is_external or channel.get("is_mpim")),
        )

    def is_member(self, chat_key: str, person_key: str) -> bool:
        return person_key.startswith("slack:") and id_of(chat_key) in self._directory.channels_of(id_of(person_key))

    def forget(self, person_key: str | None) -> None:
        if person_key:
            self._directory.forget(id_of(person_key))
        else:
            self._directory.forget_all()

    def direct_chat(self, person_key: str) -> str:
        return key_of(self._api.get("conversations.open", users=id_of(person_key))["channel"]["id"])

    def link(self, chat_key: str, message_key: str, thread_key: str | None) -> str | None:
        return slack_permalink(self._api.me.workspace_url, id_of(chat_key), message_key, thread_key)

    def still_exists(self, chat_key: str, message_key: str) -> bool:
        """A free plan hides old messages, so a missing one counts as deleted only if an older one can be seen."""
        channel = id_of(chat_key)
        if not message_key.replace(".", "").isdigit():
            return True
        try:
            with tolerating("thread_not_found"):
                return (self._messages.fetch(channel, message_key) or {}).get("subtype") != "tombstone"
            return not self._api.get("conversations.history", channel=channel, latest=message_key, limit=1)["messages"]
        except CallFailed:
            return True

    def history(self, chat_key: str, since: datetime | None) -> Iterator[Said]:
        return history_of(self._api, self._messages, id_of(chat_key), since)
