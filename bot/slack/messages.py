"""Turn a Slack message into what was said."""

import re
from dataclasses import replace

from bot.events import Said, Spot
from bot.slack.api import Json, SlackApi, key_of
from bot.slack.directory import Directory
from knowledge.importers.slack_text import slack_permalink, slack_post
from knowledge.posts import Post


class MessageReader:
    def __init__(self, api: SlackApi, directory: Directory) -> None:
        self._api = api
        self._directory = directory

    def post(self, channel: str, message: Json) -> Post | None:
        url = slack_permalink(self._api.me.workspace_url, channel, message.get("ts", ""), message.get("thread_ts"))
        return slack_post(message, self._directory.name, url=url, file_text=self._api.file_text)

    def said(self, channel: str, message: Json) -> Said | None:
        me = self._api.me.user_id
        if message.get("user") == me:
            return None
        text, mentions = re.subn(rf"<@{me}(?:\|[^>]*)?>[,:]? ?", "", message.get("text") or "")
        if not (post := self.post(channel, {**message, "text": text})):
            return None
        if post.author and post.author.is_bot and message.get("username"):
            # A bridge posts under each real author's name.
            post = replace(post, author=replace(post.author, name=message["username"]))
        return Said(
            key_of(channel),
            post,
            Spot(key_of(channel), post.key, post.thread_key),
            is_direct=is_direct(channel),
            mentions_bot=mentions > 0,
            replies_to_bot=message.get("parent_user_id") == me,
        )

    def fetch(self, channel: str, ts: str, *, impatient: bool = False) -> Json | None:
        window = {"oldest": ts, "latest": ts, "inclusive": True}
        found = self._api.get("conversations.replies", channel=channel, ts=ts, impatient=impatient, **window)
        return next((message for message in found["messages"] if message["ts"] == ts), None)


def is_direct(channel: str) -> bool:
    """An id's first letter says nothing of a channel's privacy, but it does mark a direct message."""
    return channel.startswith("D")
