"""Single answers that moderators have shared with another chat."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from knowledge.tables.base import Base


class Copy(Base):
    """An audience belongs to a whole source, so the other chat gets a thread of its own, tied to the original."""

    __tablename__ = "copies"

    thread_id: Mapped[int] = mapped_column(ForeignKey("threads.id", ondelete="CASCADE"), primary_key=True)
    """The copied answer in it has the thread's key."""
    original_id: Mapped[int | None] = mapped_column(ForeignKey("answers.id", ondelete="SET NULL"), index=True)
