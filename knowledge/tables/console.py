"""Sign-ins to the console, and what moderators have set aside, uploaded or asked for there."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from knowledge.tables.base import Base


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
