"""Passages of imported documents."""

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from knowledge.tables.base import LASTING_IDS, Base, Id


class Passage(Base):
    __tablename__ = "passages"
    __table_args__ = LASTING_IDS

    id: Mapped[Id]
    source_id: Mapped[int] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"), index=True)
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id", ondelete="SET NULL"), index=True)
    document: Mapped[str]
    position: Mapped[int]
    heading: Mapped[str]
    text: Mapped[str]
    url: Mapped[str | None]
    encoder: Mapped[str]
    vector: Mapped[bytes] = mapped_column(deferred=True)
    words: Mapped[bytes] = mapped_column(deferred=True)
