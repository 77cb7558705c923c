"""The inbox and the outbox."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column, relationship

from knowledge.tables.base import LASTING_IDS, Base, Id
from knowledge.tables.log import LoggedDecision


class Step(StrEnum):
    """What is to be done next with an event."""

    RESPOND = "respond"
    LEARN = "learn"
    OVERHEAR = "overhear"
    BACKFILL = "backfill"
    DONE = "done"
    SET_ASIDE = "set_aside"


class Incoming(Base):
    """An event. Once it is done only its keys remain, so that a redelivery is recognised."""

    __tablename__ = "inbox"
    __table_args__ = (Index(None, "step", "id"), Index(None, "chat_key", "message_key"), LASTING_IDS)

    id: Mapped[Id]
    key: Mapped[str] = mapped_column(unique=True)
    chat_key: Mapped[str]
    message_key: Mapped[str | None]
    person_key: Mapped[str | None]
    event: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    received_at: Mapped[datetime]
    step: Mapped[Step]
    due_at: Mapped[datetime]
    attempts: Mapped[int] = mapped_column(default=0)
    claimed_until: Mapped[datetime | None] = mapped_column(index=True)
    claimed_by: Mapped[str | None]
    """The process that is handling it, by the name of the lock that shows it to be alive."""


class Purpose(StrEnum):
    ANSWER = "answer"
    SUGGESTIONS = "suggestions"
    REFERRAL = "referral"
    WELCOME = "welcome"
    NOTICE = "notice"
    QUIZ = "quiz"


class Delivery(StrEnum):
    WAITING = "waiting"
    SENDING = "sending"
    SENT = "sent"
    UNCONFIRMED = "unconfirmed"
    """It may have arrived, so it is never sent again."""
    REFUSED = "refused"
    CANCELLED = "cancelled"


class Outgoing(Base):
    """A message from the bot. It cites members' text by id, and is worded only when it is sent."""

    __tablename__ = "outbox"
    __table_args__ = (
        Index(None, "chat_key", "sent_key"),
        Index(None, "chat_key", "sent_at"),
        Index(None, "person_key", "created_at"),
        LASTING_IDS,
    )

    id: Mapped[Id]
    key: Mapped[str] = mapped_column(unique=True)
    purpose: Mapped[Purpose]
    chat_key: Mapped[str | None]
    """None for a direct message to `person_key`, until the platform has named that chat."""
    person_key: Mapped[str | None]
    spot: Mapped[dict[str, Any]] = mapped_column(default=dict)
    notice: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    """A notice's words, until it has left."""
    decision_id: Mapped[int | None] = mapped_column(ForeignKey("decisions.id", ondelete="SET NULL"), index=True)
    state: Mapped[Delivery] = mapped_column(default=Delivery.WAITING, index=True)
    created_at: Mapped[datetime]
    due_at: Mapped[datetime]
    expires_at: Mapped[datetime | None]
    sent_at: Mapped[datetime | None]
    sent_key: Mapped[str | None]
    shown: Mapped[str | None]
    """A digest of the cited text as it was posted."""
    outdated: Mapped[bool] = mapped_column(default=False, index=True)
    """What it cites may have changed since then."""
    reviewed_at: Mapped[datetime | None]
    """When a moderator took note that it is unconfirmed."""

    decision: Mapped[LoggedDecision | None] = relationship()
    citations: Mapped[list["Citation"]] = relationship(
        cascade="all, delete-orphan", passive_deletes=True, order_by="Citation.id", lazy="selectin"
    )


class Citation(Base):
    """A thread, and perhaps its answer, that a message shows. It outlives them, so that the message can follow."""

    __tablename__ = "citations"

    id: Mapped[Id]
    outgoing_id: Mapped[int] = mapped_column(ForeignKey("outbox.id", ondelete="CASCADE"), index=True)
    thread_id: Mapped[int] = mapped_column(index=True)
    answer_id: Mapped[int | None] = mapped_column(index=True)
    phrasing_id: Mapped[int | None]
    message_id: Mapped[int | None] = mapped_column(index=True)
    """A chat message that is cited on its own. `thread_id` is then 0."""
    message_revision: Mapped[int | None]
    excerpt: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
