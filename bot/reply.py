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
class Reply:
    lead: tuple[tuple[Span, ...], ...]
    """The lines above the quote."""
    quote: str | None = None
    """A member's words, with code in backticks. This is the part that is shortened when the reply is too long."""
    footer: tuple[tuple[Span, ...], ...] = ()
    buttons: tuple[Button, ...] = ()
