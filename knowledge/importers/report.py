"""What an import did."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import func, select

from knowledge.community import Community
from knowledge.documents.cutting import PATH_SEPARATOR
from knowledge.documents.storing import is_passage
from knowledge.ranking import offerable
from knowledge.tables.sources import WITHOUT_QUESTIONS, SourceKind
from knowledge.tables.threads import Answer, Thread
from nlu.focus import headline

_QUESTIONS_TO_TRY = 5
_UNITS = {
    SourceKind.CHAT: "messages",
    SourceKind.FORUM: "topics",
    SourceKind.FAQ: "entries",
    **WITHOUT_QUESTIONS,
}


@dataclass(frozen=True)
class SourceReport:
    source_id: int
    kind: SourceKind
    title: str
    read: int
    questions: int
    answered: int
    """How many of the source's questions have an answer that may be offered."""
    changed: int
    removed: int
    visibility: str

    @property
    def unit(self) -> str:
        return _UNITS[self.kind]

    @property
    def has_questions(self) -> bool:
        return self.kind not in WITHOUT_QUESTIONS


@dataclass(frozen=True)
class Report:
    sources: tuple[SourceReport, ...]
    skipped: Mapping[str, int]
    """How many were left out, of each kind."""
    notes: tuple[str, ...]
    questions: tuple[str, ...]
    """A few to try."""


def sample_link(community: Community, source_id: int) -> str | None:
    """Return one link into a source, so that a wrong address is noticed."""
    linked = select(Thread.url).where(Thread.source_id == source_id, Thread.url.is_not(None))
    with community.database.read() as session:
        return session.scalar(linked.order_by(Thread.id.desc()).limit(1))


def questions_to_try(community: Community, source_ids: Sequence[int]) -> tuple[str, ...]:
    """Prefer short, plain questions with confirmed answers, from all over the sources."""
    length, scattered = func.length(Thread.question), Thread.id * 37 % 101
    best = (
        select(Thread.question)
        .join(Answer)
        .where(Thread.source_id.in_(source_ids), ~Thread.retired, Thread.phrasings.any(), offerable(community.clock()))
        .where(~is_passage() | Thread.question.endswith("?"))
        .order_by(length > 120, ~Thread.question.endswith("?"), ~Answer.confirmed, length < 20, scattered)
        .limit(50)
    )
    with community.database.read() as session:
        questions = dict.fromkeys(headline(each.rpartition(PATH_SEPARATOR)[2]) for each in session.scalars(best))
    return tuple(questions)[:_QUESTIONS_TO_TRY]
