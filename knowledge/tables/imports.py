"""Runs of `import`."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from knowledge.tables.base import LASTING_IDS, Base, Id


class Import(Base):
    """One import into one source. The threads that it adds stay hidden until it has finished."""

    __tablename__ = "imports"
    __table_args__ = LASTING_IDS

    id: Mapped[Id]
    source_id: Mapped[int] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"), index=True)
    origin: Mapped[str | None]
    """The key that the export itself has. It leads to the chat that the export was linked to."""
    digest: Mapped[str | None]
    """Of all that was read. It is set last, so that an import that lacks it is taken up again."""
    started_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]
