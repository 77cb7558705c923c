"""A thread as it was learned, before it is stored."""

from dataclasses import dataclass
from datetime import datetime

from knowledge.posts import Author
from knowledge.tables.threads import Reuse


@dataclass(frozen=True)
class AnswerDraft:
    key: str
    """Stable within its thread, so that a review outlasts learning the thread again."""
    text: str
    author: Author | None = None
    written_at: datetime | None = None
    url: str | None = None
    licence: str | None = None
    message_keys: tuple[str, ...] = ()
    """The messages that it quotes."""
    score: float = 1.0
    """The probability that it answers its thread's question. Below one half it is not offered."""
    confirmed: bool = False
    confirmed_at: datetime | None = None
    by_staff: bool = False
    reuse: Reuse = Reuse.LASTING
    expires_at: datetime | None = None
    held_for: str | None = None
    """Why it waits for a moderator, such as "newcomer_link"."""


@dataclass(frozen=True)
class ThreadDraft:
    key: str
    """Stable within its source. In a chat it is the key of the question's first message."""
    question: str
    """The title, or the whole question as it was typed."""
    answers: tuple[AnswerDraft, ...] = ()
    other_phrasings: tuple[str, ...] = ()
    body: str = ""
    asker: Author | None = None
    asked_at: datetime | None = None
    url: str | None = None
    duplicate_of: str | None = None
    """The key of the thread that the source itself says this one repeats."""
    position: int | None = None
    """For a passage: its place in its document."""
