"""Turn a Slack message, live or exported, into a post."""

import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any

from knowledge.importers.plain_text import code_block, link
from knowledge.posts import Author, Post, Reaction

Json = Mapping[str, Any]
Names = Callable[[str], str | None]
"""Gives the name for a user's or a channel's id."""

_SPOKEN = {None, "", "bot_message", "file_comment", "file_share", "me_message", "reply_broadcast", "thread_broadcast"}
_MARKUP = re.compile(r"<((?:[@#!]|[A-Za-z][\w+.-]*:)[^<>|]+)(?:\|([^<>]*))?>")
_MENTION = re.compile(r"<@(\w+)")
_CODE = re.compile(r"(```.+?```|`[^`\n]+`)", re.DOTALL)
_FILE_LINK = re.compile(r"(https://(?:files\.slack\.com|[\w.-]+\.slack\.com/files)/[^\s<>|?]*)\?[^\s<>|]*")
_UPLOAD_NOTICE = re.compile(r"^<@[^>]+> (?:uploaded|shared) (?:a file|an image): <[^>]+>(?: and commented: )?")


def _preview(file: Json) -> str | None:
    return file.get("preview") if file.get("mode") == "snippet" else None


def slack_post(
    message: Json, names: Names, *, url: str | None = None, file_text: Callable[[Json], str | None] = _preview
) -> Post | None:
    """Return None for what nobody wrote: joins, pins, tombstones. `file_text` gives an attached file's text."""
    if message.get("subtype") not in _SPOKEN or "ts" not in message:
        return None
    if comment := message.get("comment"):
        message = {"ts": message["ts"], "user": comment.get("user"), "text": comment.get("comment")}
    key, root = message["ts"], message.get("thread_ts")
    markup = _UPLOAD_NOTICE.sub("", message.get("text") or "")
    attached = [file_text(file) for file in message.get("files") or [message.get("file")] if file]
    return Post(
        key=key,
        author=_author(message, names),
        text="\n".join([slack_text(markup, names), *(code_block(text) for text in attached if text)]).strip(),
        sent_at=_moment(key),
        thread_key=root if root and root != key else None,
        url=url,
        mentions=tuple(dict.fromkeys(f"slack:{user}" for user in _MENTION.findall(markup))),
        has_attachment=not all(attached),
        reactions=tuple(
            Reaction(reaction["name"].partition("::")[0], f"slack:{user}")
            for reaction in message.get("reactions") or ()
            for user in reaction.get("users") or ()
        ),
        edited_at=_moment((message.get("edited") or {}).get("ts")),
    )


def slack_text(markup: str, names: Names) -> str:
    """Turn mrkdwn into a post's plain text."""
    # A link to a file can hold a working token.
    parts = _CODE.split(_FILE_LINK.sub(r"\1", markup))
    parts[::2] = [_MARKUP.sub(lambda match: _spell(match[1], match[2], names), part) for part in parts[::2]]
    # Slack links anything in code that looks like a host, such as `example.py`. The label is what was typed.
    parts[1::2] = [_MARKUP.sub(lambda match: match[2] or match[1], part) for part in parts[1::2]]
    return "".join(parts).replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&")


def slack_name(user: Json) -> str | None:
    """Return the name that Slack shows for a user object, or for the `user_profile` of a message."""
    profile = user.get("profile") or user
    return profile.get("display_name") or profile.get("real_name") or user.get("name") or None


def slack_permalink(workspace_url: str, channel: str, ts: str, thread_ts: str | None = None) -> str:
    address = f"{workspace_url.rstrip('/')}/archives/{channel}/p{ts.replace('.', '')}"
    return f"{address}?thread_ts={thread_ts}&cid={channel}" if thread_ts and thread_ts != ts else address


def _spell(target: str, label: str | None, names: Names) -> str:
    sign, rest = target[0], target[1:]
    if sign == "@":
        return "@" + (names(rest) or label or "someone")
    if sign == "#":
        return "#" + (label or names(rest) or "channel")
    if sign == "!":
        return label or "@" + rest.partition("^")[0]
    return link(label or "", target) or target


def _author(message: Json, names: Names) -> Author | None:
    user, bot = message.get("user"), message.get("bot_id")
    if not (user or bot):
        return None
    name = (
        slack_name(message.get("user_profile") or {})
        or (user and names(user))
        or message.get("username")
        or (message.get("bot_profile") or {}).get("name")
    )
    is_bot = bool(bot) or user == "USLACKBOT" or message.get("subtype") == "bot_message"
    return Author(f"slack:{user or bot}", name or None, is_bot)


def _moment(ts: str | None) -> datetime | None:
    return datetime.fromtimestamp(float(ts), UTC) if ts else None
