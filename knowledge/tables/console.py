"""Sign-ins to the console, and what moderators have set aside, uploaded or asked for there."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index, text
from sqlalchemy.orm import InstrumentedAttribute, Mapped, mapped_column

from knowledge.tables.base import Base
from knowledge.tables.log import LoggedDecision as Logged
from knowledge.tables.threads import Answer, Phrasing, Thread


class ConsoleToken(Base):
    """A sign-in link or a session. Only the token's hash is kept, so a copy of the data signs nobody in."""

    __tablename__ = "console_tokens"

    digest: Mapped[str] = mapped_column(primary_key=True)
    is_session: Mapped[bool]
    person_key: Mapped[str]
    expires_at: Mapped[datetime]


class Dismissal(Base):
    """An item that was taken out of the review queue."""

    __tablename__ = "dismissals"

    kind: Mapped[str] = mapped_column(primary_key=True)
    subject_id: Mapped[int] = mapped_column(primary_key=True)
    dismissed_at: Mapped[datetime]


class Upload(Base):
    """A source that a moderator brought in, which makes it theirs to change."""

    __tablename__ = "uploads"

    source_id: Mapped[int] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"), primary_key=True)
    person_key: Mapped[str]


class DigestReader(Base):
    """A moderator who asked for the weekly digest."""

    __tablename__ = "digest_readers"

    person_key: Mapped[str] = mapped_column(ForeignKey("people.key", ondelete="CASCADE"), primary_key=True)
    due_at: Mapped[datetime]


def _rows_where(column: InstrumentedAttribute[Any], condition: str) -> Index:
    """Index only the few rows that stand out: a whole index would make "is not reviewed" look selective."""
    name = f"ix_{column.table.name}_with_{column.key}"
    return Index(name, column, sqlite_where=text(condition), postgresql_where=text(condition))


# These let the console's lists be filtered without reading the rows, which are wide.
Index("ix_threads_listed", Thread.entry_id, Thread.source_id, Thread.retired, Thread.import_id)
Index(
    "ix_decisions_listed",
    *(Logged.decided_at, Logged.id, Logged.chat_id, Logged.reason, Logged.outcome, Logged.form, Logged.fine_type),
    *(Logged.message_key, Logged.thread_id, Logged.answer_id),
)
_rows_where(Answer.held_for, "held_for IS NOT NULL")
_rows_where(Answer.review, "review IS NOT NULL")
_rows_where(Answer.origin, "origin = 'moderator'")
_rows_where(Phrasing.origin, "origin = 'moderator'")
