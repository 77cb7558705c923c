"""Choose the answer that an entry is quoted with."""

from datetime import datetime

from sqlalchemy import or_, select
from sqlalchemy.orm import Session, contains_eager

from knowledge.decision import Question, Quote
from knowledge.ranking import offerable, ranked
from knowledge.retrieval import Candidate
from knowledge.store import is_live
from knowledge.tables.sources import Source
from knowledge.tables.threads import Answer, Phrasing, Reuse, Thread


def best_quote(session: Session, candidate: Candidate, question: Question, moment: datetime) -> Quote | None:
    """Rank the answers of all the entry's threads that the question's audience may see."""
    answers = (
        select(Answer)
        .join(Thread)
        .options(contains_eager(Answer.thread))
        .where(Thread.entry_id == candidate.entry_id, Thread.source_id.in_(question.audience.source_ids))
        .where(Thread.id.not_in(question.own_thread_ids), is_live(), offerable(moment))
    )
    if question.as_of:
        answers = answers.where(or_(Answer.written_at.is_(None), Answer.written_at < question.as_of))
    answer = next(iter(ranked(session.scalars(answers))), None)
    if answer is None:
        return None
    thread = answer.thread
    row_id = candidate.faq_row_id if thread.id == candidate.thread_id else None
    return Quote(
        answer_id=answer.id,
        thread_id=thread.id,
        entry_id=thread.entry_id,
        source_id=thread.source_id,
        source_title=session.get_one(Source, thread.source_id).title,
        question=shown_question(session, thread, row_id),
        phrasing_id=row_id,
        text=answer.text,
        author=answer.author_name,
        written_at=answer.written_at,
        url=answer.url or thread.url,
        licence=answer.licence,
        confirmed=answer.confirmed,
        score=1.0 if answer.review or answer.confirmed else answer.score,
        is_history=answer.reuse is Reuse.VERSION_BOUND,
        times_asked=candidate.times_asked,
    )


def shown_question(session: Session, thread: Thread, phrasing_id: int | None) -> str:
    phrasing = session.get(Phrasing, phrasing_id) if phrasing_id else None
    return phrasing.text if phrasing else thread.question
