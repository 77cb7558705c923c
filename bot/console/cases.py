"""Gather what a moderator needs in order to judge a decision or an answer."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, select

from bot.chat.citing import Cited, look_up, short_answer
from bot.console.visit import Visit, found
from knowledge.learning.chat import conversation_of
from knowledge.ranking import offerable, ranked
from knowledge.tables.delivery import Citation
from knowledge.tables.log import LoggedDecision, Verdict
from knowledge.tables.messages import Message
from knowledge.tables.threads import Answer, Thread

_WORTH_SHOWING = 0.05


@dataclass(frozen=True)
class Case:
    decision: LoggedDecision
    asked: Thread | None
    """The thread that the question itself started."""
    messages: Sequence[Message]
    best: Answer | None
    candidates: Sequence[tuple[Thread, float]]
    pieces: Sequence[Cited]
    """The words that the best candidate quotes, unless they are simply all of `best`."""

    @property
    def short(self) -> str | None:
        return short_answer(self.pieces)

    @property
    def shown_best(self) -> Answer | None:
        """The best of nothing but unrelated candidates would only distract."""
        return self.best if self.decision.confidence >= _WORTH_SHOWING else None


def its_thread() -> ColumnElement[bool]:
    """The condition that joins a decision to the thread that its message started."""
    return (Thread.source_id == LoggedDecision.chat_id) & (Thread.key == LoggedDecision.message_key)


def case_of(visit: Visit, decision_id: int) -> Case:
    """A candidate is left out once its source is no longer shared with any of the moderator's chats."""
    session, scope = visit.session, visit.scope
    this = LoggedDecision.id == decision_id
    decision = found(session.scalar(select(LoggedDecision).where(this, scope.owns(LoggedDecision.chat_id))))
    quotable = scope.may_quote(Thread.source_id)
    scores = {each["thread_id"]: each["score"] for each in decision.candidates if each.get("thread_id")}
    threads = session.scalars(select(Thread).where(Thread.id.in_(scores), quotable))
    chat_id, key = decision.chat_id, decision.message_key
    cited = look_up(session, [Citation(**columns) for columns in decision.pieces or ()])
    pieces = [each for each in cited if each.source.id in scope.quotable]
    is_whole = len(pieces) == 1 and pieces[0].answer and pieces[0].text == pieces[0].answer.text
    return Case(
        decision,
        asked=session.scalar(select(Thread).join(LoggedDecision, its_thread()).where(this)),
        messages=conversation_of(session, chat_id, key) if chat_id and key else [],
        best=session.scalar(select(Answer).join(Thread).where(Answer.id == decision.answer_id, quotable)),
        candidates=sorted(((thread, scores[thread.id]) for thread in threads), key=lambda pair: -pair[1]),
        pieces=[] if is_whole and not short_answer(pieces) else pieces,
    )


def owns_best(visit: Visit, case: Case) -> bool:
    return case.best is not None and case.best.thread.source_id in visit.scope.own


def unjudged() -> ColumnElement[bool]:
    return ~LoggedDecision.verdicts.any(Verdict.by_moderator)


@dataclass(frozen=True)
class AnswerInThread:
    answer: Answer
    messages: Sequence[Message]


def answer_in_thread(visit: Visit, answer_id: int) -> AnswerInThread:
    answer = visit.session.get_one(Answer, answer_id)
    return AnswerInThread(answer, conversation_of(visit.session, answer.thread.source_id, answer.thread.key))


def best_answer(visit: Visit, thread: Thread) -> Answer | None:
    answers = visit.session.scalars(select(Answer).where(Answer.thread_id == thread.id, offerable(visit.now)))
    return next(iter(ranked(answers)), None)
