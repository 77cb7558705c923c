"""Facts, and what moderators made of the proposed ones."""

from typing import Any

from sqlalchemy import Connection, ForeignKey, delete, event
from sqlalchemy.orm import Mapped, mapped_column
from sqlalchemy.orm.attributes import instance_state

from knowledge.tables.base import LASTING_IDS, Base, Id
from knowledge.tables.messages import Message
from knowledge.tables.threads import Answer


class Fact(Base):
    """A fact as one answer or message states it. It has that text's source, and goes when the text goes or changes.

    A known fact's answer is its row of the imported table.
    """

    __tablename__ = "facts"
    __table_args__ = LASTING_IDS

    id: Mapped[Id]
    answer_id: Mapped[int | None] = mapped_column(ForeignKey("answers.id", ondelete="CASCADE"), index=True)
    message_id: Mapped[int | None] = mapped_column(ForeignKey("messages.id", ondelete="CASCADE"), index=True)
    span_start: Mapped[int]
    span_end: Mapped[int]
    subject: Mapped[str]
    relation: Mapped[str]
    object: Mapped[str]
    subject_word: Mapped[str] = mapped_column(index=True)
    """The name's first word, by which a question finds it."""
    object_word: Mapped[str] = mapped_column(index=True)
    claim: Mapped[str] = mapped_column(index=True)
    """A digest that all statements of one fact share."""
    wording: Mapped[str | None]
    """A digest of the sentence. A known fact has none."""
    score: Mapped[float] = mapped_column(default=1.0)


class FactVerdict(Base):
    """A moderator's word on a sentence that states a fact. It holds only digests, so it can outlast a new import."""

    __tablename__ = "fact_verdicts"
    __table_args__ = LASTING_IDS

    id: Mapped[Id]
    source_id: Mapped[int] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"), index=True)
    claim: Mapped[str] = mapped_column(index=True)
    wording: Mapped[str]
    is_right: Mapped[bool]


@event.listens_for(Answer, "after_update")
@event.listens_for(Message, "after_update")
def _drop_with_its_text(_mapper: Any, connection: Connection, row: Answer | Message) -> None:
    """A cascade is not enough: an edit changes the row, and so does deleting a message, which leaves a tombstone."""
    if instance_state(row).attrs.text.history.has_changes():
        evidence = Fact.answer_id if isinstance(row, Answer) else Fact.message_id
        connection.execute(delete(Fact).where(evidence == row.id))
