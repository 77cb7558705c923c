"""What happens in a chat, in words that belong to no platform."""

from dataclasses import dataclass, replace
from typing import Literal

from knowledge.posts import Author, Post, Reaction


@dataclass(frozen=True)
class Spot:
    """Where a reply goes."""

    chat_key: str
    message_key: str | None = None
    """The message that is replied to."""
    thread_key: str | None = None
    """The Slack thread's root, or the Telegram topic."""
    private_to: str | None = None
    """The one person who should see it. Where the platform cannot do that in a group, it is a direct message."""
    token: str | None = None
    """The platform's short-lived handle for responding: a `response_url`, a callback query's id."""


@dataclass(frozen=True)
class Said:
    """A new or edited message, or a command. The bot's mention and the command's name are cut from the text."""

    chat_key: str
    post: Post
    spot: Spot
    is_direct: bool = False
    mentions_bot: bool = False
    replies_to_bot: bool = False
    command: str | None = None
    """ "ask" for `/ask …`, "mode" for Telegram's `/mode auto` and Slack's `/askedbefore mode auto`."""
    target: Post | None = None
    """The message that it replies to, or that a message shortcut was used on, where the platform sends it along."""
    is_edit: bool = False
    is_visible: bool = True
    """False for a Slack command or shortcut, which leaves no message in the chat."""
    is_backfill: bool = False
    kind: Literal["said"] = "said"

    @property
    def author_key(self) -> str | None:
        return self.post.author.key if self.post.author else None


@dataclass(frozen=True)
class Deleted:
    chat_key: str
    message_key: str
    kind: Literal["deleted"] = "deleted"


@dataclass(frozen=True)
class Reacted:
    chat_key: str
    message_key: str
    added: tuple[Reaction, ...] = ()
    removed: tuple[Reaction, ...] = ()
    kind: Literal["reacted"] = "reacted"


@dataclass(frozen=True)
class Pressed:
    chat_key: str
    person: Author
    value: str
    spot: Spot
    """Its `message_key` is the bot's message that carries the button."""
    kind: Literal["pressed"] = "pressed"


@dataclass(frozen=True)
class Joined:
    """The bot was added to a chat."""

    chat_key: str
    kind: Literal["joined"] = "joined"


@dataclass(frozen=True)
class Left:
    """The bot was removed, or the chat is gone."""

    chat_key: str
    kind: Literal["left"] = "left"


@dataclass(frozen=True)
class ChatChanged:
    """Its title, privacy, sharing or members changed, so it must be described anew."""

    chat_key: str
    kind: Literal["chat_changed"] = "chat_changed"


@dataclass(frozen=True)
class Moved:
    """The chat has a new id."""

    chat_key: str
    new_chat_key: str
    keeps_message_keys: bool = False
    """True on Slack. In a new Telegram supergroup, message ids start again at 1."""
    kind: Literal["moved"] = "moved"


@dataclass(frozen=True)
class PeopleChanged:
    """What any process remembers about a person, or with no person about everyone, may be out of date."""

    chat_key: str
    """`slack:people`: it belongs to no chat."""
    person_key: str | None = None
    kind: Literal["people_changed"] = "people_changed"


Event = Said | Deleted | Reacted | Pressed | Joined | Left | ChatChanged | Moved | PeopleChanged


def in_chat(event: Event, chat_key: str) -> Event:
    """Give it the id that its chat has now, so that a reply goes there."""
    if isinstance(event, Said | Pressed):
        return replace(event, chat_key=chat_key, spot=replace(event.spot, chat_key=chat_key))
    return replace(event, chat_key=chat_key)
