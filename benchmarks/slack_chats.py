"""Read the Racket community's Slack channel (Chatterjee et al. 2020) as posts."""

import html
import re
from datetime import UTC, datetime

from lxml import etree

from benchmarks.data import shared
from knowledge.posts import Author, Post

_MENTION = re.compile(r"<@([^>]+)>")
_LINK = re.compile(r"<(https?://[^|>]+)(?:\|[^>]*)?>")


def read_channel(name: str) -> list[tuple[Post, str]]:
    """Return each message, keyed by its position, with the conversation that the data's authors' model gave it."""
    messages = []
    for position, element in enumerate(etree.parse(shared(f"data/slack_chats/{name}")).iter("message")):
        user, text = element.findtext("user"), element.findtext("text") or ""
        post = Post(
            key=str(position),
            author=Author(f"racket:{user}", user),
            text=html.unescape(_LINK.sub(r"\1", _MENTION.sub(r"@\1", text))),
            sent_at=datetime.fromisoformat(element.findtext("ts")).replace(tzinfo=UTC),
            mentions=tuple(f"racket:{each}" for each in _MENTION.findall(text)),
        )
        messages.append((post, element.get("conversation_id")))
    return messages
