"""Hear "thanks" and "that did not work" about the bot's own answers."""

from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.chat import outbox
from bot.chat.context import Bot
from bot.events import Said
from knowledge.decision import Decision
from knowledge.learning.chat import conversation_of
from knowledge.tables.delivery import Outgoing, Purpose
from knowledge.tables.log import LoggedDecision, Outcome
from nlu.labels import Act

_FOLLOW_UP = timedelta(hours=1)


def hear_thanks(bot: Bot, said: Said, decision: Decision, *, overheard: bool) -> bool:
    """Record the verdict in a message, and tell whether the message was only that."""
    if decision.type.act not in (Act.THANKS, Act.DID_NOT_HELP):
        return False
    with bot.database.read() as session:
        theirs = select(Outgoing).filter_by(chat_key=said.chat_key, person_key=said.author_key, purpose=Purpose.ANSWER)
        latest = theirs.where(Outgoing.sent_at > bot.clock() - _FOLLOW_UP).order_by(Outgoing.id.desc()).limit(1)
        earlier = outbox.posted_as(session, said.chat_key, said.post.reply_to) or session.scalar(latest)
        if earlier is None or earlier.purpose is not Purpose.ANSWER or earlier.decision is None:
            return False
        if overheard and not _is_only_helper(session, said, earlier.decision):
            return False
        decision_id, answer_id = earlier.decision.id, earlier.decision.answer_id
    if decision.outcome is Outcome.ANSWER and decision.best and decision.best.answer_id != answer_id:
        return False
    slots = {"decision_id": decision_id, "person_key": said.author_key}
    bot.actions.run("action_record_thanks", slots, {"type": decision.type})
    return True


def _is_only_helper(session: Session, said: Said, answered: LoggedDecision) -> bool:
    """In a Slack thread nothing marks a reply to the bot, but thanks are the bot's if nobody else has spoken."""
    talk = conversation_of(session, answered.chat_id or 0, said.post.key)
    is_alone = all(message.author_key == said.author_key for message in talk)
    return is_alone and any(message.key == answered.message_key for message in talk)
