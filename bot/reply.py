"""The neutral reply. All of its text is plain: an adapter escapes it, keeps it from pinging, and cuts it to fit."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Span:
    text: str
    url: str | None = None
    bold: bool = False


@dataclass(frozen=True)
class Button:
    label: str
    value: str
    """At most 64 bytes."""


@dataclass(frozen=True)
class Poll:
    """A quiz question. Its question and options are never cut, so they must fit Telegram's limits."""

    question: str
    options: tuple[str, ...]
    right: int
    explanation: str


@dataclass(frozen=True)
class Reply:
    lead: tuple[tuple[Span, ...], ...]
    """The lines above the quote."""
    quote: str | None = None
    """A member's words, with code in backticks. This is the part that is shortened when the reply is too long."""
    footer: tuple[tuple[Span, ...], ...] = ()
    buttons: tuple[Button, ...] = ()
    poll: Poll | None = None
    """Where the platform has quizzes of its own, it takes the place of all but the footer."""
