"""Make quotes, and choose the answer that an entry is quoted with."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy import bindparam, or_, select
from sqlalchemy.orm import Session, contains_eager

from knowledge.decision import Question, Quote
from knowledge.ranking import offerable, ranked
from knowledge.retrieval import Candidate
from knowledge.store import is_live
from knowledge.tables.base import Moment
from knowledge.tables.messages import Message
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Origin, Phrasing, Reuse, Thread
from nlu.sentences import Span

_MOMENT = bindparam("moment", type_=Moment)
_OFFERED = (
    select(Answer)
    .join(Thread)
    .options(contains_eager(Answer.thread))
    .where(Thread.entry_id == bindparam("entry"), Thread.source_id.in_(bindparam("sources")))
    .where(Thread.id.not_in(bindparam("own")), is_live(), offerable(_MOMENT))
)
_OFFERED_THEN = _OFFERED.where(or_(Answer.written_at.is_(None), Answer.written_at < _MOMENT))


def best_quote(session: Session, candidate: Candidate, question: Question, moment: datetime) -> Quote | None:
    """Rank the answers of all the entry's threads that the question's audience may see."""
    values = {
        "entry": candidate.entry_id,
        "sources": list(question.audience.source_ids),
        "own": list(question.own_thread_ids),
        "moment": moment,
    }
    answer = next(iter(ranked(session.scalars(_OFFERED_THEN if question.as_of else _OFFERED, values))), None)
    if answer is None:
        return None
    thread = answer.thread
    row_id = candidate.faq_row_id if thread.id == candidate.thread_id else None
    shown = shown_question(session, thread, row_id)
    return replace(
        quote_answer(session, answer.id), question=shown, phrasing_id=row_id, times_asked=candidate.times_asked
    )


def quote_answer(session: Session, answer_id: int, span: Span | None = None) -> Quote:
    """Quote a past answer or a passage, or a part of it. Whether it may be quoted is the caller's to check."""
    answer = session.get_one(Answer, answer_id)
    thread = answer.thread
    source = session.get_one(Source, thread.source_id)
    quote = Quote(
        answer_id=answer.id,
        thread_id=thread.id,
        entry_id=thread.entry_id,
        source_id=thread.source_id,
        source_title=source.title,
        question=thread.question,
        phrasing_id=None,
        text=answer.text,
        author=answer.author_name,
        written_at=answer.written_at,
        url=answer.url or thread.url,
        licence=answer.licence,
        confirmed=answer.confirmed,
        score=1.0 if answer.review or answer.confirmed else answer.score,
        is_history=answer.reuse is Reuse.VERSION_BOUND,
        times_asked=1,
        was_asked=thread.origin is not Origin.GENERATED and source.kind is not SourceKind.DOCUMENT,
        whole=answer.text,
    )
    return part_of(quote, span)


def quote_message(session: Session, message_id: int, span: Span | None = None) -> Quote:
    message = session.get_one(Message, message_id)
    quote = Quote(
        answer_id=0,
        thread_id=0,
        entry_id=0,
        source_id=message.source_id,
        source_title=session.get_one(Source, message.source_id).title,
        question="",
        phrasing_id=None,
        text=message.text,
        author=message.author_name,
        written_at=message.sent_at,
        url=message.url,
        licence=message.licence,
        confirmed=False,
        score=1.0,
        is_history=False,
        times_asked=0,
        whole=message.text,
        message_id=message.id,
    )
    return part_of(quote, span)


def part_of(quote: Quote, span: Span | None) -> Quote:
    return replace(quote, text=quote.whole[slice(*span)], span=span) if span else quote


def shown_question(session: Session, thread: Thread, phrasing_id: int | None) -> str:
    phrasing = session.get(Phrasing, phrasing_id) if phrasing_id else None
    return phrasing.text if phrasing else thread.question
