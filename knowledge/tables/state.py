"""Single values that belong to the stored data: its encoder, its tuning."""

from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from knowledge.tables.base import Base


class State(Base):
    __tablename__ = "state"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[dict[str, Any]]
