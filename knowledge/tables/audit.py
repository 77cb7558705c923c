"""The audit trail."""

from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from knowledge.tables.base import LASTING_IDS, Base, Id


class AuditRecord(Base):
    """One change by one person. It holds ids and states but no text, so a deletion leaves nothing behind here."""

    __tablename__ = "audit"
    __table_args__ = LASTING_IDS

    id: Mapped[Id]
    made_at: Mapped[datetime]
    person_key: Mapped[str] = mapped_column(index=True)
    summary: Mapped[str]
    source_id: Mapped[int | None] = mapped_column(ForeignKey("sources.id", ondelete="SET NULL"), index=True)
    thread_id: Mapped[int | None] = mapped_column(ForeignKey("threads.id", ondelete="SET NULL"), index=True)
    answer_id: Mapped[int | None] = mapped_column(ForeignKey("answers.id", ondelete="SET NULL"), index=True)
    steps: Mapped[list[Any]]
    """What undoing it takes. Without steps it cannot be undone."""
    undone_at: Mapped[datetime | None]
