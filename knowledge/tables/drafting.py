"""Generated questions for moderators to review, and the texts that they are written for."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from knowledge.tables.base import LASTING_IDS, Base, Id


class Original(Base):
    """A text that drafts are written for: a passage or a thread, with its answer, or else an announcement."""

    __tablename__ = "draft_originals"
    __table_args__ = LASTING_IDS

    id: Mapped[Id]
    source_id: Mapped[int] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"), index=True)
    thread_id: Mapped[int | None] = mapped_column(ForeignKey("threads.id", ondelete="CASCADE"), unique=True)
    answer_id: Mapped[int | None]
    """No cascade: the row has to outlast its answer until the accepted drafts have been withdrawn."""
    message_id: Mapped[int | None] = mapped_column(ForeignKey("messages.id", ondelete="CASCADE"), unique=True)
    digest: Mapped[str | None] = mapped_column(index=True)
    """Of the words that the drafts were written for. Without one, it waits its turn."""

    drafts: Mapped[list["Draft"]] = relationship(
        back_populates="original", cascade="all, delete-orphan", passive_deletes=True, order_by="Draft.id"
    )


class Draft(Base):
    """A generated question. Only the review queue reads it."""

    __tablename__ = "drafts"
    __table_args__ = LASTING_IDS

    id: Mapped[Id]
    original_id: Mapped[int] = mapped_column(ForeignKey("draft_originals.id", ondelete="CASCADE"), index=True)
    question: Mapped[str]
    wording: Mapped[str]
    """A digest of the question and of where its text stands."""
    phrasing_id: Mapped[int | None] = mapped_column(ForeignKey("phrasings.id", ondelete="SET NULL"), index=True)
    """What accepting it made. Undoing that deletes the phrasing, and so the draft waits again."""

    original: Mapped[Original] = relationship(back_populates="drafts")


class Rejection(Base):
    """It holds only a digest, so it can outlast the draft, and keep it from coming back after an edit."""

    __tablename__ = "draft_rejections"
    __table_args__ = LASTING_IDS

    id: Mapped[Id]
    source_id: Mapped[int] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"), index=True)
    wording: Mapped[str] = mapped_column(index=True)
