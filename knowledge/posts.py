"""The neutral message: what adapters and importers turn every platform's messages into."""

from dataclasses import dataclass
from datetime import datetime


@dataclass(frozen=True)
class Author:
    """The key is a platform id where there is one ("slack:U0123", "telegram:4567"), and has a prefix always."""

    key: str
    name: str | None
    is_bot: bool = False


@dataclass(frozen=True)
class Reaction:
    emoji: str
    """A Unicode emoji or a Slack name, such as "+1"."""
    author_key: str | None


@dataclass(frozen=True)
class Post:
    """A message in a chat or forum.

    Text is plain, with code in Markdown's backticks, links as bare URLs or `label (URL)`, and mentions as `@Name`.
    Attached text files that could be read are appended as code blocks.
    """

    key: str
    """Its id within its source: Slack's `ts`, Telegram's `message_id`."""
    author: Author | None
    text: str
    sent_at: datetime | None
    thread_key: str | None = None
    """The root's key, on a reply in a Slack thread or a forum topic."""
    reply_to: str | None = None
    """The key of the message that it explicitly replies to."""
    topic: str | None = None
    """The Telegram forum topic that it was posted in."""
    url: str | None = None
    mentions: tuple[str, ...] = ()
    """The keys of the people mentioned, or their lower-case "@username" where the platform gives no id."""
    has_attachment: bool = False
    """Whether it came with an image or a file that could not be read as text."""
    reactions: tuple[Reaction, ...] = ()
    edited_at: datetime | None = None
    votes: int | None = None
    accepted: bool = False
    licence: str | None = None
