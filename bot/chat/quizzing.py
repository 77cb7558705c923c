"""Write the quiz questions that members have asked for, apart from the work that replies wait for."""

import logging
from dataclasses import replace

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from bot.chat import outbox
from bot.chat.citing import look_up
from bot.chat.context import Bot
from bot.chat.deciding import erase_deleted
from bot.chat.readers import Readers
from bot.chat.wording import plain
from bot.events import Spot
from bot.logs import trace
from knowledge.quizzes import Material, QuizQuestion
from knowledge.tables.delivery import Citation, Outgoing, Purpose
from knowledge.tables.quizzes import Ground, Quiz, QuizRequest
from knowledge.tables.sources import Source
from nlu.cache import SetupError

log = logging.getLogger(__name__)

_MAX_ATTEMPTS = 3


def make_quiz(bot: Bot) -> bool:
    """Serve the oldest request, and tell whether there was one. Only one thread of one process does this."""
    with bot.database.read() as session:
        waiting = select(QuizRequest, Source.key).join(Source, Source.id == QuizRequest.chat_id)
        reachable = [row for row in session.execute(waiting.order_by(QuizRequest.id)) if bot.reaches(row.key)]
    if not reachable:
        return False
    request, chat_key = reachable[0]
    # The attempt is counted now, since it may kill the process.
    with bot.database.write() as session:
        session.execute(update(QuizRequest).filter_by(id=request.id).values(attempts=request.attempts + 1))
    try:
        outcome = _write(bot, request, chat_key) if request.attempts < _MAX_ATTEMPTS else "quiz_failed"
    except Exception as error:
        log.error("A quiz for %s failed: %s", chat_key, error if isinstance(error, SetupError) else trace(error))
        outcome = "quiz_failed"
    with bot.database.write() as session:
        _finish(bot, session, request, outcome)
    return True


def _write(bot: Bot, request: QuizRequest, chat_key: str) -> QuizQuestion | str:
    """Return a question, or the phrase that says why there is none. Each round confirms one, or learns of a change."""
    readers = Readers(bot, chat_key, request.person_key)
    while True:
        audience = readers.checked()
        if not (material := Material.find(bot.community, request.topic, audience)).on_topic:
            return "quiz_uncovered"
        with bot.database.read() as session:
            asked = set(session.scalars(select(Quiz.sentence).join(Outgoing).where(Outgoing.chat_key == chat_key)))
        if (quiz := next(material.questions(bot.community, 1, asked), None)) is None:
            return "quiz_exhausted" if asked else "quiz_uncovered"
        with bot.database.read() as session:
            cited = look_up(session, _citations(quiz))
        if readers.checked(each.source.id for each in cited) == audience and not erase_deleted(bot, cited):
            return quiz


def _finish(bot: Bot, session: Session, request: QuizRequest, outcome: QuizQuestion | str) -> None:
    now = bot.clock()
    if isinstance(outcome, QuizQuestion) and _is_outdated(session, outcome):
        return
    if not session.scalar(delete(QuizRequest).filter_by(id=request.id).returning(QuizRequest.id)):
        return
    # The chat may have been given a new id since.
    spot = replace(Spot(**request.spot), chat_key=session.get_one(Source, request.chat_id).key)
    if isinstance(outcome, str):
        notice = plain(bot.phrases_for(spot.chat_key)(outcome))
        outbox.enqueue(session, request.key, Purpose.NOTICE, spot, now, person_key=request.person_key, notice=notice)
        return
    # A Slack command is answered in private, but a quiz is for the chat.
    spot = replace(spot, private_to=None, token=None)
    citations = _citations(outcome)
    outbox.enqueue(session, request.key, Purpose.QUIZ, spot, now, person_key=request.person_key, citations=citations)
    session.add(
        Quiz(
            id=session.scalars(select(Outgoing.id).filter_by(key=request.key)).one(),
            question=outcome.question,
            options=list(outcome.options),
            right_option=outcome.right,
            sentence=outcome.sentence,
            grounds=[
                Ground(answer_id=each.id, thread_id=each.thread_id, heading=each.thread.question, text=each.text)
                for each in outcome.grounds
            ],
        )
    )


def _is_outdated(session: Session, quiz: QuizQuestion) -> bool:
    """Its text may have changed while it was being written."""
    now = [(each.question, each.answer and each.answer.text) for each in look_up(session, _citations(quiz))]
    return now != [(each.thread.question, each.text) for each in quiz.grounds]


def _citations(quiz: QuizQuestion) -> list[Citation]:
    return [Citation(thread_id=each.thread_id, answer_id=each.id) for each in quiz.grounds]
