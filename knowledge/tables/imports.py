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
    digest: Mapped[str]
    started_at: Mapped[datetime]
    finished_at: Mapped[datetime | None]
