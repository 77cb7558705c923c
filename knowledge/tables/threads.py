"""Entries, and the threads, phrasings and answers that they are made of."""

from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ForeignKey, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, relationship

from knowledge.tables.base import LASTING_IDS, Base, Id


class Origin(StrEnum):
    SOURCE = "source"
    MODERATOR = "moderator"
    GENERATED = "generated"


class Reuse(StrEnum):
    """Whether an answer holds for the next person who asks."""

    LASTING = "lasting"
    VERSION_BOUND = "version_bound"
    TEMPORARY = "temporary"
    ONE_OFF = "one_off"
    NO_ANSWER = "no_answer"


class Review(StrEnum):
    """What a moderator, or members' reports, made of an answer. It outlasts learning the thread again."""

    PICKED = "picked"
    APPROVED = "approved"
    REPORTED = "reported"
    REJECTED = "rejected"


class DuplicateState(StrEnum):
    PROPOSED = "proposed"
    MERGED = "merged"
    DISTINCT = "distinct"


class Entry(Base):
    """Threads that ask the same question. It holds no text, so a merge cannot widen an audience."""

    __tablename__ = "entries"
    __table_args__ = LASTING_IDS

    id: Mapped[Id]

    threads: Mapped[list["Thread"]] = relationship(back_populates="entry", order_by="Thread.id", passive_deletes="all")


class Thread(Base):
    """One asking of a question, in one source. In a document it is a passage, and the question is its headings."""

    __tablename__ = "threads"
    __table_args__ = (UniqueConstraint("source_id", "key"), LASTING_IDS)

    id: Mapped[Id]
    entry_id: Mapped[int] = mapped_column(ForeignKey("entries.id"), index=True)
    source_id: Mapped[int] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"))
    import_id: Mapped[int | None] = mapped_column(ForeignKey("imports.id", ondelete="SET NULL"), index=True)
    key: Mapped[str]
    origin: Mapped[Origin] = mapped_column(default=Origin.SOURCE)
    question: Mapped[str]
    body: Mapped[str] = mapped_column(default="")
    asker_key: Mapped[str | None] = mapped_column(index=True)
    asker_name: Mapped[str | None]
    asked_at: Mapped[datetime | None] = mapped_column(index=True)
    url: Mapped[str | None]
    retired: Mapped[bool] = mapped_column(default=False)
    position: Mapped[int | None]
    """For a passage: its place in its document."""

    entry: Mapped[Entry] = relationship(back_populates="threads")
    phrasings: Mapped[list["Phrasing"]] = relationship(
        back_populates="thread", cascade="all, delete-orphan", passive_deletes=True, order_by="Phrasing.id"
    )
    answers: Mapped[list["Answer"]] = relationship(
        back_populates="thread", cascade="all, delete-orphan", passive_deletes=True, order_by="Answer.id"
    )

    @property
    def generated_questions(self) -> list["Phrasing"]:
        """Those that a moderator has accepted. The first serves as its title, and is always shown as generated."""
        return [each for each in self.phrasings if each.origin is Origin.GENERATED and not each.removed]


class Phrasing(Base):
    """One wording of a thread's question, with what the index needs to find it."""

    __tablename__ = "phrasings"
    __table_args__ = LASTING_IDS

    id: Mapped[Id]
    thread_id: Mapped[int] = mapped_column(ForeignKey("threads.id", ondelete="CASCADE"), index=True)
    origin: Mapped[Origin] = mapped_column(default=Origin.SOURCE)
    text: Mapped[str]
    removed: Mapped[bool] = mapped_column(default=False)
    encoder: Mapped[str]
    vector: Mapped[bytes] = mapped_column(deferred=True)
    words: Mapped[bytes] = mapped_column(deferred=True)

    thread: Mapped[Thread] = relationship(back_populates="phrasings")


class Answer(Base):
    """A reply that may answer its thread. `AnswerDraft` explains the columns."""

    __tablename__ = "answers"
    __table_args__ = (UniqueConstraint("thread_id", "key"), LASTING_IDS)

    id: Mapped[Id]
    thread_id: Mapped[int] = mapped_column(ForeignKey("threads.id", ondelete="CASCADE"))
    key: Mapped[str]
    origin: Mapped[Origin] = mapped_column(default=Origin.SOURCE)
    text: Mapped[str]
    author_key: Mapped[str | None] = mapped_column(index=True)
    author_name: Mapped[str | None]
    written_at: Mapped[datetime | None]
    url: Mapped[str | None]
    licence: Mapped[str | None]
    message_keys: Mapped[list[Any]] = mapped_column(default=list)
    score: Mapped[float] = mapped_column(default=1.0)
    confirmed_at: Mapped[datetime | None]
    confirmed: Mapped[bool] = mapped_column(default=False)
    by_staff: Mapped[bool] = mapped_column(default=False)
    reuse: Mapped[Reuse] = mapped_column(default=Reuse.LASTING)
    expires_at: Mapped[datetime | None]
    held_for: Mapped[str | None]
    review: Mapped[Review | None]

    thread: Mapped[Thread] = relationship(back_populates="answers")


class Duplicate(Base):
    """A judgement that a thread repeats an earlier one. `distinct` keeps an undone merge from coming back."""

    __tablename__ = "duplicates"

    thread_id: Mapped[int] = mapped_column(ForeignKey("threads.id", ondelete="CASCADE"), primary_key=True)
    original_id: Mapped[int] = mapped_column(ForeignKey("threads.id", ondelete="CASCADE"), primary_key=True, index=True)
    score: Mapped[float]
    state: Mapped[DuplicateState] = mapped_column(index=True)


class Change(Base):
    """A thread that was added, altered or deleted. Every process's index follows this log."""

    __tablename__ = "changes"
    __table_args__ = LASTING_IDS

    id: Mapped[Id]
    thread_id: Mapped[int]
