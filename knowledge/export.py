"""Read entries out, one at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from sqlalchemy import select
from sqlalchemy.orm import Session, selectinload

from knowledge.audience import Audience
from knowledge.documents.storing import is_entry
from knowledge.ranking import offerable, ranked
from knowledge.store import is_live, views
from knowledge.tables.threads import Answer, Origin, Phrasing, Thread


@dataclass(frozen=True)
class ExportedEntry:
    questions: tuple[str, ...]
    answers: tuple[Answer, ...]
    """Those that may be offered, the best first."""
    generated: tuple[str, ...] = ()
    """The last of `questions`, which a model wrote. Every format marks them."""

    def as_json(self) -> dict[str, object]:
        answers = [
            {
                "text": answer.text,
                "author": answer.author_name,
                "date": answer.written_at and answer.written_at.date().isoformat(),
                "url": answer.url or answer.thread.url,
                **({"licence": answer.licence} if answer.licence else {}),
            }
            for answer in self.answers
        ]
        marks = {"generated": self.generated} if self.generated else {}
        return {"questions": self.questions, **marks, "answers": answers}


def exported_entries(session: Session, audience: Audience, now: datetime) -> Iterator[ExportedEntry]:
    """Yield every entry that the audience may see, answered or not. A passage is one once it has a question."""
    has_question = Thread.phrasings.any((Phrasing.origin == Origin.GENERATED) & ~Phrasing.removed)
    rows = session.execute(
        select(Thread, is_entry() & (Thread.origin != Origin.GENERATED))
        .where(Thread.source_id.in_(audience.source_ids), is_live(), is_entry() | has_question)
        .options(
            selectinload(Thread.phrasings.and_(~Phrasing.removed)), selectinload(Thread.answers.and_(offerable(now)))
        )
        .order_by(Thread.entry_id, Thread.id)
        .execution_options(yield_per=500)
    )
    for _, grouped in groupby(rows, lambda row: row[0].entry_id):
        group = list(grouped)
        asked = dict.fromkeys(text for thread, was_asked in group for text in _questions(thread, was_asked))
        written = dict.fromkeys(each.text for thread, _ in group for each in thread.generated_questions)
        generated = tuple(text for text in written if text not in asked)
        answers = ranked(answer for thread, _ in group for answer in thread.answers)
        if asked or generated:
            yield ExportedEntry((*asked, *generated), tuple(answers), generated)


def _questions(thread: Thread, was_asked: bool) -> list[str]:
    """Return what people wrote. A passage's or an announcement's own `question` only names it."""
    if not was_asked:
        return [each.text for each in thread.phrasings if each.origin is Origin.MODERATOR]
    for_search = views(thread.question, thread.body)
    others = (each.text for each in thread.phrasings if each.origin is not Origin.GENERATED)
    return [thread.question, *(text for text in others if text not in for_search)]
