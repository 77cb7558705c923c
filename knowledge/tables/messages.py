"""What was said in chats and forums, kept so that a thread can be learned again when it changes."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from knowledge.tables.base import Base, Id


class Message(Base):
    """A post, with its secrets masked. `Post` and `Topic` explain the columns that they share with it."""

    __tablename__ = "messages"
    __table_args__ = (
        UniqueConstraint("source_id", "key"),
        Index(None, "source_id", "conversation"),
        Index(None, "source_id", "sent_at"),
        Index(None, "author_key", "source_id", "sent_at"),
    )

    id: Mapped[Id]
    source_id: Mapped[int] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"))
    key: Mapped[str]
    revision: Mapped[int] = mapped_column(default=0)
    """Counts changes, so that whoever learned from an older state can tell."""
    is_tombstone: Mapped[bool] = mapped_column(default=False)
    """Deleted, or never to be learned from. It has no text or author, and keeps an export from bringing them back."""

    author_key: Mapped[str | None]
    author_name: Mapped[str | None]
    text: Mapped[str] = mapped_column(default="")
    sent_at: Mapped[datetime | None]
    edited_at: Mapped[datetime | None]
    url: Mapped[str | None]
    mentions: Mapped[list[Any]] = mapped_column(default=list)
    has_attachment: Mapped[bool] = mapped_column(default=False)
    reactions: Mapped[list[Any]] = mapped_column(default=list)
    """Pairs of an emoji and the key of who added it."""
    accepted: Mapped[bool] = mapped_column(default=False)
    accepted_at: Mapped[datetime | None]

    title: Mapped[str | None]
    duplicate_of: Mapped[str | None]
    votes: Mapped[int | None]
    licence: Mapped[str | None]

    topic: Mapped[str | None]
    thread_key: Mapped[str | None]
    reply_to: Mapped[str | None]
    follows: Mapped[str | None]
    """The key of the message that it seems to respond to, where the platform gave no link."""
    conversation: Mapped[str]
    """The key of the message that its links lead back to."""
    depth: Mapped[int] = mapped_column(default=0)

    encoder: Mapped[str | None]
    vector: Mapped[bytes | None]
    asks: Mapped[float | None]
    """The probability that it is a question. Like the vector, it is worked out when first needed."""
