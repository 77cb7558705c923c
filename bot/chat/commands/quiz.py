"""Ask for a quiz question, answer one, or withdraw one."""

from dataclasses import asdict
from datetime import timedelta

from sqlalchemy import select

from bot.chat import outbox
from bot.chat.citing import look_up
from bot.chat.commands.call import Call
from bot.chat.quiz_wording import standing_quiz
from bot.chat.readers import Readers
from bot.reply import Reply
from knowledge.learning.messages import storable
from knowledge.tables.delivery import Outgoing, Purpose
from knowledge.tables.quizzes import QuizRequest

_KEY = "quiz:"


def request(call: Call) -> Reply:
    """Only note it down: writing a question takes seconds, which no other reply should wait for."""
    assert call.said
    bot, chat_key, now = call.bot, call.chat.source.key, call.bot.clock()
    key, limit = f"{_KEY}{call.chat.id}:{call.said.post.key}", bot.settings.quizzes_per_hour
    with bot.database.write() as session:
        waiting = session.scalars(select(QuizRequest).filter_by(chat_id=call.chat.id)).all()
        if outbox.is_queued(session, key) or any(each.key == key for each in waiting):
            return call.say("quiz_coming")
        if any(each.person_key == call.person.key for each in waiting):
            return call.say("quiz_busy")
        made = outbox.count(
            session, now - timedelta(hours=1), Outgoing.chat_key == chat_key, Outgoing.key.startswith(_KEY)
        )
        if made + len(waiting) >= limit:
            return call.say("quiz_enough", count=limit)
        topic, spot = storable(call.text), asdict(call.said.spot)
        session.add(QuizRequest(key=key, chat_id=call.chat.id, person_key=call.person.key, spot=spot, topic=topic))
    return call.say("quiz_coming")


def mark(call: Call, quiz_id: int, option: int) -> Reply:
    """The result shows more of the source than the question did, so the chat must still be allowed to see that."""
    bot, chat_key = call.bot, call.chat.source.key
    with bot.database.read() as session:
        row = session.scalar(select(Outgoing).filter_by(id=quiz_id, chat_key=chat_key))
        cited = look_up(session, row.citations if row else [])
        quiz = standing_quiz(session, quiz_id, cited)
    source_ids = {each.source.id for each in cited}
    if not quiz or not source_ids <= Readers(bot, chat_key, call.person.key).checked(source_ids).source_ids:
        return call.say("quiz_withdrawn")
    verdict = call.say(
        "quiz_right" if option == quiz.right_option else "quiz_wrong", answer=quiz.options[quiz.right_option]
    )
    return Reply(verdict.lead, quiz.sentence)


def withdraw(call: Call) -> Reply | None:
    """Return None unless the command is on a quiz. Its row stays, so that the question is not asked again."""
    with call.bot.database.write() as session:
        row = outbox.posted_as(session, call.chat.source.key, call.target.key if call.target else None)
        if row is None or row.purpose is not Purpose.QUIZ:
            return None
        if not call.by_moderator:
            return call.say("only_moderators")
        row.citations, row.outdated = [], True
    return call.say("quiz_withdrawn")
