"""The buttons under the bot's messages. A client can send any value, so each press is checked like a command."""

from contextlib import suppress
from dataclasses import replace
from uuid import uuid4

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.chat import manners, outbox
from bot.chat.commands import owners, quiz
from bot.chat.commands.answers import accept_one, answers_around
from bot.chat.commands.call import Call
from bot.chat.context import Bot
from bot.chat.wording import plain
from bot.events import Pressed
from bot.reply import Reply
from knowledge.errors import InputError
from knowledge.ranking import LIKELY
from knowledge.tables.delivery import Citation, Outgoing, Purpose
from knowledge.tables.log import LoggedDecision
from knowledge.tables.sources import Chat
from knowledge.tables.threads import Answer

_MAX_DIGITS = 15


def press(bot: Bot, chat: Chat, pressed: Pressed) -> None:
    spot = replace(pressed.spot, private_to=pressed.person.key)
    if manners.slows_down(bot, spot, pressed.person.key):
        return
    try:
        reply = _act(Call(bot, chat, pressed.person, pressed.value))
    except InputError as error:
        reply = plain(str(error))
    if reply:
        key = f"press:{pressed.spot.token or uuid4()}"
        with bot.database.write() as session:
            outbox.enqueue(session, key, Purpose.NOTICE, spot, bot.clock(), person_key=pressed.person.key, notice=reply)


def _act(call: Call) -> Reply | None:
    name, *numbers = call.text.split() or [""]
    match name, [int(each) for each in numbers if each.isdecimal() and len(each) <= _MAX_DIGITS]:
        case "approve" | "share", _ if not call.by_owner:
            return call.say("only_owners")
        case "approve", [chat_id]:
            return owners.approve_chat(call, chat_id)
        case "share", [source_id, chat_id]:
            return owners.share_source(call, source_id, chat_id)
        case "quiz", [quiz_id, option]:
            return quiz.mark(call, quiz_id, option)
        case "helpful" | "wrong" | "accept", [decision_id]:
            with call.bot.database.read() as session:
                replied = select(LoggedDecision).join(Outgoing).filter_by(decision_id=decision_id)
                decision = session.scalar(replied.where(LoggedDecision.chat_id == call.chat.id))
            if decision:
                return _accept(call, decision) if name == "accept" else _judge(call, decision, name == "helpful")
    return None


def _judge(call: Call, decision: LoggedDecision, is_right: bool) -> Reply:
    with call.bot.database.write() as session:
        decision = _follow_correction(session, decision.id)
    slots = {"decision_id": decision.id, "person_key": call.person.key, "is_right": is_right}
    call.bot.actions.run("action_record_feedback", slots)
    if is_right or not call.by_moderator:
        return call.say("noted_helpful" if is_right else "noted_wrong")
    with call.bot.database.write() as session:
        row = session.scalars(select(Outgoing).filter_by(decision_id=decision.id)).one()
        row.citations, row.outdated = [], True
    if decision.answer_id:
        with suppress(InputError):
            call.curator.retract(decision.answer_id)
            return call.say("retracted")
    return call.say("reply_withdrawn")


def _accept(call: Call, decision: LoggedDecision) -> Reply:
    around = answers_around(call, decision.message_key or "")
    replies = [each for each in around if each.thread.asker_key == decision.asker_key]
    answers = [each for each in replies if each.score >= LIKELY] or replies
    if len(answers) == 1:
        return accept_one(call, answers[0])
    return call.say("accept_which" if answers else "accept_nothing")


def _follow_correction(session: Session, decision_id: int) -> LoggedDecision:
    """A press is about the answer that the message shows now."""
    decision = session.get_one(LoggedDecision, decision_id)
    cited = select(Answer).join(Citation, Citation.answer_id == Answer.id).order_by(Citation.id)
    shown = session.scalar(cited.join(Outgoing).filter_by(decision_id=decision_id))
    if shown and shown.id != decision.answer_id:
        decision.thread_id, decision.answer_id, decision.verdicts = shown.thread_id, shown.id, []
    return decision
