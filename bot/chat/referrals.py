"""Send a question that nobody has answered to one or two people who might."""

from contextlib import suppress
from datetime import datetime, timedelta
from itertools import islice

from sqlalchemy import Select, select

from bot.chat import outbox
from bot.chat.context import Bot
from bot.chat.manners import silenced
from bot.platform import CallFailed
from knowledge.audience import audience_of
from knowledge.decision import Question
from knowledge.ranking import LIKELY
from knowledge.roles import holders
from knowledge.tables.delivery import Citation, Outgoing, Purpose
from knowledge.tables.log import LoggedDecision, Outcome, Verdict
from knowledge.tables.sources import Chat
from knowledge.tables.state import State
from knowledge.tables.threads import Answer, Thread

_EXPERTS_ASKED = 2
_SIMILAR = 0.4
_DAY = timedelta(days=1)
REFERRED = "referred_until"


def refer_unanswered(bot: Bot) -> None:
    """Consider each question once, when its delay has run out."""
    until = bot.clock() - timedelta(minutes=bot.settings.expert_delay_minutes)
    with bot.database.read() as session:
        state = session.get(State, REFERRED)
        since = max(until - _DAY, datetime.fromisoformat(state.value["time"])) if state else until - _DAY
        waiting = session.execute(_unanswered(since, until)).all()
    for thread, chat in waiting:
        if bot.reaches(chat.source.key) and not silenced(chat, bot.clock(), overheard=False):
            _refer(bot, chat, thread)
    with bot.database.write() as session:
        session.merge(State(name=REFERRED, value={"time": until.isoformat()}))


def _unanswered(since: datetime, until: datetime) -> Select[Thread, Chat]:
    answered_by_bot = select(LoggedDecision.id).where(
        LoggedDecision.chat_id == Thread.source_id,
        LoggedDecision.message_key == Thread.key,
        LoggedDecision.outcome == Outcome.ANSWER,
        ~LoggedDecision.verdicts.any(~Verdict.is_right),
    )
    asked = select(Thread, Chat).join(Chat, Chat.id == Thread.source_id).order_by(Thread.asked_at)
    asked = asked.where(Thread.asked_at > since, Thread.asked_at <= until, Thread.phrasings.any(), ~Thread.retired)
    return asked.where(~Thread.answers.any(Answer.score >= LIKELY), ~answered_by_bot.exists())


def _refer(bot: Bot, chat: Chat, thread: Thread) -> None:
    now = bot.clock()
    with bot.database.read() as session:
        question = Question(thread.question, audience_of(session, chat))
        willing = {
            key
            for key in holders(session, chat.id, "expert") - {thread.asker_key}
            if outbox.count(session, now - _DAY, Outgoing.person_key == key, Outgoing.purpose == Purpose.REFERRAL)
            < bot.settings.expert_questions_per_day
        }
    if not willing:
        return
    experts = bot.actions.run("action_find_expert", {"question": question})["experts"]
    suitable = (each.key for each in experts if each.key in willing and each.closest >= _SIMILAR)
    for key in list(islice((key for key in suitable if _is_member(bot, chat, key)), _EXPERTS_ASKED)):
        with bot.database.write() as session:
            cited = [Citation(thread_id=thread.id)]
            outbox.enqueue(
                session, f"refer:{thread.id}:{key}", Purpose.REFERRAL, None, now, person_key=key, citations=cited
            )


def _is_member(bot: Bot, chat: Chat, person_key: str) -> bool:
    with suppress(CallFailed):
        return bot.platform_of(chat.source.key).is_member(chat.source.key, person_key)
    return False
