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
from knowledge.tables.threads import Answer, Phrasing, Thread


@dataclass(frozen=True)
class ExportedEntry:
    questions: tuple[str, ...]
    answers: tuple[Answer, ...]
    """Those that may be offered, the best first."""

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
        return {"questions": self.questions, "answers": answers}


def exported_entries(session: Session, audience: Audience, now: datetime) -> Iterator[ExportedEntry]:
    """Yield every entry that the audience may see, answered or not. Passages and facts are not entries."""
    threads = session.scalars(
        select(Thread)
        .where(Thread.source_id.in_(audience.source_ids), is_live(), is_entry())
        .options(
            selectinload(Thread.phrasings.and_(~Phrasing.removed)), selectinload(Thread.answers.and_(offerable(now)))
        )
        .order_by(Thread.entry_id, Thread.id)
        .execution_options(yield_per=500)
    )
    for _, grouped in groupby(threads, lambda thread: thread.entry_id):
        group = list(grouped)
        questions = (text for thread in group for text in _questions(thread))
        answers = ranked(answer for thread in group for answer in thread.answers)
        yield ExportedEntry(tuple(dict.fromkeys(questions)), tuple(answers))


def _questions(thread: Thread) -> list[str]:
    for_search = views(thread.question, thread.body)
    return [thread.question, *(each.text for each in thread.phrasings if each.text not in for_search)]
