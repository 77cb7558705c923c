"""Choose the answer that an entry is quoted with."""

from datetime import datetime

from sqlalchemy import or_, select
from sqlalchemy.orm import Session, contains_eager

from knowledge.audience import Audience
from knowledge.decision import Quote
from knowledge.ranking import offerable, ranked
from knowledge.retrieval import Candidate
from knowledge.tables.sources import Source
from knowledge.tables.threads import Answer, Reuse, Thread


def best_quote(session: Session, candidate: Candidate, audience: Audience, moment: datetime, replaying: bool) -> Quote:
    answers = select(Answer).join(Thread).options(contains_eager(Answer.thread))
    answers = answers.where(
        Thread.entry_id == candidate.entry_id, Thread.source_id.in_(audience.source_ids), offerable(moment)
    )
    if replaying:
        answers = answers.where(or_(Answer.written_at.is_(None), Answer.written_at < moment))
    answer = ranked(session.scalars(answers))[0]
    thread = answer.thread
    return Quote(
        answer_id=answer.id,
        thread_id=thread.id,
        entry_id=thread.entry_id,
        source_id=thread.source_id,
        source_title=session.get_one(Source, thread.source_id).title,
        question=thread.question,
        text=answer.text,
        author=answer.author_name,
        written_at=answer.written_at,
        url=answer.url or thread.url,
        licence=answer.licence,
        confirmed=answer.confirmed,
        is_history=answer.reuse is Reuse.VERSION_BOUND,
        times_asked=candidate.times_asked,
    )
