"""What a reply cites, kept as ids, and what those ids stand for now."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from knowledge.database import Database
from knowledge.decision import Decision
from knowledge.excerpts import Excerpt, references, signed
from knowledge.quoting import shown_question
from knowledge.tables.delivery import Citation, Outgoing, Purpose
from knowledge.tables.log import Outcome
from knowledge.tables.messages import Message
from knowledge.tables.sources import Source
from knowledge.tables.threads import Answer, Thread


@dataclass(frozen=True)
class Cited:
    """A thread, perhaps with its answer, or else a chat message."""

    source: Source
    thread: Thread | None
    answer: Answer | None
    question: str
    message: Message | None = None
    excerpt: Excerpt | None = None

    @property
    def said(self) -> Answer | Message | None:
        return self.answer or self.message

    @property
    def unchanged(self) -> str | None:
        """The words that were quoted, if their text has not been edited since."""
        return self.excerpt.within(self.said.text) if self.excerpt and self.said else None

    @property
    def text(self) -> str:
        """After an edit the offsets mean nothing, so all of it is shown."""
        return self.unchanged or (self.said.text if self.said else "")

    @property
    def words(self) -> tuple[str | None, ...]:
        """All that a message can show of what members wrote."""
        return (self.question, *((self.said.text, self.said.author_name) if self.said else ()))

    @property
    def url(self) -> str | None:
        return (self.said and self.said.url) or (self.thread.url if self.thread else None)

    @property
    def message_keys(self) -> Sequence[str]:
        """Those of the messages that it quotes, the answer's first."""
        own = self.answer.message_keys if self.answer else ()
        return [*own, *(each.key for each in (self.thread, self.message) if each)]


def citations_of(decision: Decision) -> tuple[Purpose, list[Citation]]:
    if decision.outcome is Outcome.ANSWER and decision.best:
        return Purpose.ANSWER, [Citation(**columns) for columns in references(decision.pieces)]
    if decision.outcome is Outcome.SUGGEST:
        return Purpose.SUGGESTIONS, [
            Citation(thread_id=each.thread_id, phrasing_id=each.phrasing_id) for each in decision.suggestions
        ]
    return Purpose.NOTICE, []


def look_up(session: Session, citations: Sequence[Citation]) -> list[Cited]:
    """Return what is still there. A chat message counts only as long as it says the same."""
    found = []
    for citation in citations:
        excerpt = Excerpt(**citation.excerpt) if citation.excerpt else None
        thread = session.get(Thread, citation.thread_id)
        answer = session.get(Answer, citation.answer_id) if citation.answer_id else None
        message = session.get(Message, citation.message_id) if citation.message_id else None
        if message and excerpt and excerpt.within(message.text):
            found.append(Cited(session.get_one(Source, message.source_id), None, None, "", message, excerpt))
        elif thread and (answer or not citation.answer_id):
            question = shown_question(session, thread, citation.phrasing_id)
            found.append(Cited(session.get_one(Source, thread.source_id), thread, answer, question, None, excerpt))
    return found


def short_answer(cited: Sequence[Cited]) -> str | None:
    excerpt = cited[0].excerpt if cited else None
    intact = [signed(each.said.text, each.said.author_name) for each in cited if each.said and each.unchanged]
    return excerpt.short_within(intact) if excerpt else None


def follow_messages(database: Database) -> bool:
    """Mark the replies that cite a chat message which has changed. Unlike threads, messages have no log of changes."""
    revision = func.coalesce(select(Message.revision).where(Message.id == Citation.message_id).scalar_subquery(), -1)
    changed = (Citation.message_id > 0) & Citation.message_revision.is_distinct_from(revision)
    with database.read() as session:
        if not session.scalar(select(Citation.id).where(changed).limit(1)):
            return False
    with database.write() as session:
        citing = select(Citation.outgoing_id).where(changed)
        session.execute(update(Outgoing).where(Outgoing.id.in_(citing)).values(outdated=True))
        session.execute(update(Citation).where(changed).values(message_revision=revision))
    return True
