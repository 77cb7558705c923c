"""The kinds of error that an adapter lets pass."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.platform import Refused

MALFORMED = (TypeError, LookupError, ValueError, AttributeError)
"""What a payload of an unforeseen shape causes. It would cause it again, so it is skipped."""


@contextmanager
def tolerating(*phrases: str) -> Iterator[None]:
    """Suppress a refusal that gives one of these reasons."""
    try:
        yield
    except Refused as refusal:
        if not any(phrase in str(refusal).lower() for phrase in phrases):
            raise
