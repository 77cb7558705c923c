"""Quiz questions that members have asked for, and those that were made."""

from typing import Any

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from knowledge.tables.base import LASTING_IDS, Base, Id


class QuizRequest(Base):
    """A `/quiz` that waits for its question. It goes, with its topic, when the reply is queued."""

    __tablename__ = "quiz_requests"
    __table_args__ = LASTING_IDS

    id: Mapped[Id]
    key: Mapped[str] = mapped_column(unique=True)
    """Its reply's key in the outbox."""
    chat_id: Mapped[int] = mapped_column(ForeignKey("chats.id", ondelete="CASCADE"), index=True)
    person_key: Mapped[str]
    spot: Mapped[dict[str, Any]]
    topic: Mapped[str]
    attempts: Mapped[int] = mapped_column(default=0)


class Quiz(Base):
    """A generated question. It has the id of its message in the outbox."""

    __tablename__ = "quizzes"

    id: Mapped[int] = mapped_column(ForeignKey("outbox.id", ondelete="CASCADE"), primary_key=True)
    question: Mapped[str]
    options: Mapped[list[Any]]
    right_option: Mapped[int]
    sentence: Mapped[str]
    """The sentence that gives the answer."""

    grounds: Mapped[list["Ground"]] = relationship(cascade="all, delete-orphan", passive_deletes=True, lazy="selectin")


class Ground(Base):
    """A text that a quiz took its question or an option from, as it was then. A change to it erases the quiz."""

    __tablename__ = "quiz_grounds"

    quiz_id: Mapped[int] = mapped_column(ForeignKey("quizzes.id", ondelete="CASCADE"), primary_key=True)
    answer_id: Mapped[int] = mapped_column(primary_key=True)
    thread_id: Mapped[int] = mapped_column(index=True)
    heading: Mapped[str]
    text: Mapped[str]
