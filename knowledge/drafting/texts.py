"""The words that drafts are written for."""

import hashlib
from dataclasses import dataclass
from enum import StrEnum

from sqlalchemy.orm import Session

from knowledge.tables.drafting import Original
from knowledge.tables.messages import Message
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer


class TextKind(StrEnum):
    THREAD = "thread"
    PASSAGE = "passage"
    ANNOUNCEMENT = "announcement"


@dataclass(frozen=True)
class Text:
    kind: TextKind
    place: str
    """What an edit leaves as it is: a message's key, or a passage's headings."""
    opening: str
    """A thread's question, or a passage's headings."""
    answer: str

    @property
    def digest(self) -> str:
        return _digest(self.opening, self.answer)

    def wording(self, question: str) -> str:
        return _digest(self.place, question.casefold())


def text_of(session: Session, original: Original) -> Text | None:
    """Return it as it is now, unless it has been deleted."""
    if original.message_id:
        message = session.get_one(Message, original.message_id)
        return None if message.is_tombstone else Text(TextKind.ANNOUNCEMENT, message.key, "", message.text)
    if (answer := session.get(Answer, original.answer_id)) is None:
        return None
    thread = answer.thread
    if session.get_one(Source, thread.source_id).kind is SourceKind.DOCUMENT:
        return Text(TextKind.PASSAGE, thread.question, thread.question, answer.text)
    return Text(TextKind.THREAD, thread.key, f"{thread.question}\n{thread.body}".strip(), answer.text)


def _digest(*parts: str) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
