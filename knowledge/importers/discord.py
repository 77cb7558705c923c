"""Read DiscordChatExporter's JSON."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from knowledge.importers.dates import iso_moment
from knowledge.importers.files import InputFile
from knowledge.importers.json_stream import has_keys, items, outline
from knowledge.importers.markdown_text import markdown_text
from knowledge.importers.options import ImportOptions
from knowledge.importers.spool import Found, Spool
from knowledge.posts import Author, Post, Reaction
from knowledge.tables.sources import SourceKind

Json = Mapping[str, Any]

_MENTION = re.compile(r"<@!?(\d+)>")
_SIGNED_LINK = re.compile(r"(https://(?:cdn\.discordapp\.com|media\.discordapp\.net)/[^\s?]*)\?[^\s)>]*")
_MOST_REACTIONS = 20


def is_discord_export(file: InputFile) -> bool:
    return has_keys(file, "guild", "channel", "messages")


def read_discord_exports(files: Sequence[InputFile], spool: Spool, options: ImportOptions) -> None:
    for file in files:
        with file.reading("a Discord export"):
            _read_channel(file, spool)


def _read_channel(file: InputFile, spool: Spool) -> None:
    guild, channel = outline(file)["guild"], outline(file)["channel"]
    if str(guild["id"]) == "0" or channel["type"].startswith("Direct"):
        spool.skip("personal chats, which are never imported")
        return
    # A thread is a file of its own, and names its channel as its category. It has the id of its first message.
    is_private = channel["type"] == "GuildPrivateThread"
    root = str(channel["id"]) if channel["type"].endswith("Thread") else None
    number, name = (channel["id"], channel["name"])
    if root and not is_private:
        number, name = channel["categoryId"], channel["category"]
    source = Found(f"discord:{number}", SourceKind.CHAT, f"{guild['name']} #{name}", is_private)
    for message in items(file, "messages.item"):
        if message["type"] not in ("Default", "Reply"):
            spool.skip("service messages (joins, pins, renames)")
            continue
        post = _post(message, f"https://discord.com/channels/{guild['id']}/{channel['id']}")
        if post.key == root:
            post = replace(post, text=f"{channel['name']}\n{post.text}".strip())
        else:
            post = replace(post, thread_key=root)
        spool.add(source, post)


def _post(message: Json, channel_url: str) -> Post:
    mentioned = {str(each["id"]): _author(each) for each in message.get("mentions") or ()}
    text = _MENTION.sub(
        lambda match: f"@{mentioned[match[1]].name if match[1] in mentioned else 'someone'}", message["content"] or ""
    )
    reply_to = (message.get("reference") or {}).get("messageId")
    return Post(
        key=str(message["id"]),
        author=_author(message["author"]),
        text=markdown_text(_SIGNED_LINK.sub(r"\1", text)),
        sent_at=iso_moment(message.get("timestamp")),
        reply_to=reply_to and str(reply_to),
        url=f"{channel_url}/{message['id']}",
        mentions=tuple(each.key for each in mentioned.values()),
        has_attachment=bool(message.get("attachments")),
        reactions=tuple(each for reaction in message.get("reactions") or () for each in _reactions(reaction)),
        edited_at=iso_moment(message.get("timestampEdited")),
    )


def _author(user: Json) -> Author:
    return Author(f"discord:{user['id']}", user.get("nickname") or user.get("name"), bool(user.get("isBot")))


def _reactions(reaction: Json) -> list[Reaction]:
    named = [_author(user).key for user in reaction.get("users") or ()]
    unnamed = [None] * (min(int(reaction["count"]), _MOST_REACTIONS) - len(named))
    return [Reaction(reaction["emoji"]["name"], key) for key in (*named, *unnamed)]
