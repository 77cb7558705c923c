"""Members and their roles."""

from datetime import datetime

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from knowledge.tables.base import Base


class Person(Base):
    """What has been decided about a member. The key is their platform id: "slack:U0123", "telegram:4567"."""

    __tablename__ = "people"

    key: Mapped[str] = mapped_column(primary_key=True)
    name: Mapped[str | None]
    is_owner: Mapped[bool] = mapped_column(default=False)
    forgotten_at: Mapped[datetime | None]


class Role(Base):
    """What a person is in one chat."""

    __tablename__ = "roles"

    person_key: Mapped[str] = mapped_column(ForeignKey("people.key", ondelete="CASCADE"), primary_key=True)
    chat_id: Mapped[int] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"), primary_key=True, index=True)
    is_moderator: Mapped[bool] = mapped_column(default=False)
    is_staff: Mapped[bool] = mapped_column(default=False)
    is_expert: Mapped[bool] = mapped_column(default=False)
    is_bridge: Mapped[bool] = mapped_column(default=False)
