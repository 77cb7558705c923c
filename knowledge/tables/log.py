"""What the bot decided, and what people made of it."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from knowledge.tables.base import LASTING_IDS, Base, Id


class Outcome(StrEnum):
    ANSWER = "answer"
    SUGGEST = "suggest"
    SILENT = "silent"


class LoggedDecision(Base):
    """One decision about one message. Candidates are kept as ids and scores, so deleted text is not kept here."""

    __tablename__ = "decisions"
    __table_args__ = (UniqueConstraint("chat_id", "message_key"), Index(None, "chat_id", "decided_at"), LASTING_IDS)

    id: Mapped[Id]
    chat_id: Mapped[int | None] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"))
    message_key: Mapped[str | None]
    asker_key: Mapped[str | None] = mapped_column(index=True)
    decided_at: Mapped[datetime] = mapped_column(index=True)
    text: Mapped[str]
    overheard: Mapped[bool]
    outcome: Mapped[Outcome]
    reason: Mapped[str]
    confidence: Mapped[float]
    thread_id: Mapped[int | None] = mapped_column(ForeignKey("threads.id", ondelete="SET NULL"), index=True)
    answer_id: Mapped[int | None] = mapped_column(ForeignKey("answers.id", ondelete="SET NULL"), index=True)
    act: Mapped[str]
    fine_type: Mapped[str | None]
    form: Mapped[str | None]
    encoder: Mapped[str] = mapped_column(default="")
    scores: Mapped[dict[str, Any]]
    candidates: Mapped[list[Any]]
    pieces: Mapped[list[Any] | None]
    """What the best candidate quotes, each as the columns of a `Citation`."""

    verdicts: Mapped[list["Verdict"]] = relationship(cascade="all, delete-orphan", passive_deletes=True)


class Verdict(Base):
    """One person's word on whether a decision's best candidate was right, whether or not it was posted."""

    __tablename__ = "verdicts"

    decision_id: Mapped[int] = mapped_column(ForeignKey("decisions.id", ondelete="CASCADE"), primary_key=True)
    person_key: Mapped[str] = mapped_column(primary_key=True)
    by_moderator: Mapped[bool]
    is_right: Mapped[bool]
    given_at: Mapped[datetime]
