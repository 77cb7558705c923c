"""What the core needs from a chat platform."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from bot.events import Event, Said, Spot
from bot.reply import Reply

Accept = Callable[[Sequence[tuple[str, Event]]], None]
"""Commits events, each under a key that a redelivery repeats. Acknowledge them only after it has returned."""


class CallFailed(Exception):
    """The message names the cause, and holds no token."""


class NotDelivered(CallFailed):
    """The call surely had no effect (a 429, no connection), so it can be made again."""

    def __init__(self, cause: str, retry_after: float | None = None) -> None:
        super().__init__(cause)
        self.retry_after = retry_after


class Unconfirmed(CallFailed):
    """The call may have had its effect (a timeout, a 5xx), so a message must never be sent again."""


class Refused(CallFailed):
    """The platform said no, and would again."""


class TokenRevoked(NotDelivered):
    """Nothing works until the operator sets a new token."""


class ChatMoved(NotDelivered):
    def __init__(self, new_chat_key: str) -> None:
        super().__init__("the chat has a new id")
        self.new_chat_key = new_chat_key


@dataclass(frozen=True)
class ChatInfo:
    title: str
    """A direct message has the person's key here: their name would outlast `/forgetme`."""
    is_direct: bool = False
    workspace: str | None = None
    open_to_workspace: bool = False
    has_outsiders: bool = True
    """Whether a guest or another organisation can read it."""
    anyone_can_join: bool = False
    approved_by_invitation: bool = False
    """An internal Slack channel that the bot is a member of."""


class Platform(Protocol):
    """All but `receive` block, are called from the core's threads, and raise only the errors above."""

    name: str
    """The prefix of its chats' and people's keys."""
    send_interval: float
    """The seconds to leave between two messages to one group."""
    command_prefix: str
    """What members type before a command's name: `/`, or `/askedbefore` and a space."""

    async def receive(self, accept: Accept) -> None:
        """Pass events on until cancelled, reconnecting as needed. The bot's own messages are left out."""

    def send(self, spot: Spot, reply: Reply) -> str | None:
        """Post once, with no retry, and return the message's key. A message that cannot be edited later has none."""

    def edit(self, chat_key: str, message_key: str, reply: Reply) -> None: ...

    def delete(self, chat_key: str, message_key: str) -> None: ...

    def describe(self, chat_key: str) -> ChatInfo:
        """Ask the platform now."""

    def is_member(self, chat_key: str, person_key: str) -> bool:
        """Ask the platform now."""

    def forget(self, person_key: str | None) -> None:
        """Drop what is remembered about a person, or about everyone. A process that gets no events is told so."""

    def direct_chat(self, person_key: str) -> str:
        """Return the key of the chat for direct messages with a person."""

    def link(self, chat_key: str, message_key: str, thread_key: str | None) -> str | None:
        """Return a message's address, for one that was imported without it."""

    def still_exists(self, chat_key: str, message_key: str) -> bool:
        """Check on a message before it is quoted. False only when the platform says that it is gone."""

    def history(self, chat_key: str, since: datetime | None) -> Iterator[Said]:
        """Yield what was said since then, where the platform allows reading it."""
