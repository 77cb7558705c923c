"""Decide on a message, and log the decision together with its reply."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from bot.chat import manners, outbox
from bot.chat.context import Bot
from bot.chat.erasing import erase
from bot.chat.manners import Quiet
from bot.chat.readers import Readers
from bot.chat.wording import apology, citations_of, look_up, plain
from bot.events import Said
from bot.platform import NotDelivered, Refused, Unconfirmed
from bot.reply import Button, Reply
from knowledge.decision import Decision, Question, Reason
from knowledge.decision_log import log_decision
from knowledge.learning.chat import conversation_of, whole_question
from knowledge.privacy import is_forgotten
from knowledge.tables.delivery import Outgoing, Purpose
from knowledge.tables.log import LoggedDecision, Outcome
from knowledge.tables.messages import Message
from knowledge.tables.sources import Chat, ChatState
from knowledge.tables.threads import Thread
from nlu.labels import Act, Classification

_FOLLOW_UP = timedelta(hours=1)
_UNREAD = Decision(Outcome.SILENT, Reason.NOT_A_QUESTION, Classification(Act.OTHER, {}))


def answer(bot: Bot, chat: Chat, said: Said, *, overheard: bool, asked_by: str | None = None) -> None:
    """Decide on a message once. `asked_by` pointed the bot at it, if its author did not."""
    post, now = said.post, bot.clock()
    person_key = asked_by or said.author_key
    with bot.database.read() as session:
        if _is_decided(session, chat, said, overheard):
            return
        too_fast = not overheard and manners.is_too_fast(bot, session, person_key)
        own = [m.key for m in conversation_of(session, chat.id, post.key) if m.author_key == person_key]
        own_threads = session.scalars(
            select(Thread.id).where(Thread.source_id == chat.id, Thread.key.in_([post.key, *own]))
        )
        own_thread_ids = frozenset(own_threads)
    readers = Readers(bot, said.chat_key, person_key)
    quiet = manners.silenced(chat, now, overheard=overheard)
    quiet = quiet or (Quiet.STALE if manners.is_stale(said, now, overheard=overheard) else None)
    question = Question(
        whole_question(bot.community, chat.id, post.key) or post.text,
        readers.audience() if quiet or overheard or too_fast else readers.checked(),
        overheard=overheard,
        has_attachment=post.has_attachment,
        threshold=chat.threshold,
    )
    if too_fast:
        _record(bot, chat, said, person_key, question, _UNREAD, Quiet.TOO_FAST)
        if not quiet:
            slow_down(bot, said, person_key)
        return

    decision = bot.pipeline.decide(question) if quiet else _decide_to_speak(bot, readers, question)
    if not overheard and _hear_reaction(bot, said, decision):
        quiet = quiet or Quiet.JUST_SAID
    if overheard and not quiet and decision.outcome is Outcome.ANSWER and decision.best:
        quiet = manners.intrudes(bot, chat, said, decision.best.answer_id)
    has_words = decision.outcome is not Outcome.SILENT or not (overheard or decision.reason is Reason.NOT_A_QUESTION)
    _record(
        bot, chat, said, person_key, question, decision, quiet if has_words else None, speaks=has_words and not quiet
    )


def slow_down(bot: Bot, said: Said, person_key: str | None) -> None:
    now, notice = bot.clock(), plain(bot.phrases_for(said.chat_key)("slow_down"))
    with bot.database.write() as session:
        key = f"slow:{person_key}:{now:%Y-%m-%d %H:%M}"
        outbox.enqueue(session, key, Purpose.NOTICE, said.spot, now, notice=notice)


def _is_decided(session: Session, chat: Chat, said: Said, overheard: bool) -> bool:
    """A message is decided anew only if it has no reply, and has been edited or has now been put to the bot."""
    if outbox.is_queued(session, outbox.reply_key(said.chat_key, said.post.key)):
        return True
    logged = session.scalar(select(LoggedDecision).filter_by(chat_id=chat.id, message_key=said.post.key))
    return logged is not None and not said.is_edit and (overheard or not logged.overheard)


def _decide_to_speak(bot: Bot, readers: Readers, question: Question) -> Decision:
    """Decide until all that the reply draws on has been confirmed, just now, as visible and not deleted."""
    while True:
        decision = bot.pipeline.decide(question)
        with bot.database.read() as session:
            source_ids = {cited.source.id for cited in look_up(session, citations_of(decision)[1])}
        audience = readers.checked(source_ids) if source_ids else question.audience
        if audience == question.audience and not _erase_if_deleted(bot, decision):
            return decision
        question = replace(question, audience=audience)


def _erase_if_deleted(bot: Bot, decision: Decision) -> bool:
    """Look for deletions that the platform did not report. An export's message ids may not be the platform's."""
    with bot.database.read() as session:
        quoted = [
            (cited.source, {cited.thread.key, *(cited.answer.message_keys if cited.answer else ())})
            for cited in look_up(session, citations_of(decision)[1])
            if cited.source.chat and cited.source.chat.state is ChatState.APPROVED and cited.thread.import_id is None
        ]
        live = [
            (source, message.key)
            for source, keys in quoted
            if bot.reaches(source.key)
            for message in session.scalars(select(Message).where(Message.source_id == source.id, Message.key.in_(keys)))
            if not message.is_tombstone
        ]
    for source, key in live:
        with suppress(NotDelivered, Unconfirmed, Refused):
            if not bot.platform_of(source.key).still_exists(source.key, key):
                erase(bot, source, [key])
                return True
    return False


def _hear_reaction(bot: Bot, said: Said, decision: Decision) -> bool:
    """Record "thanks" or "that did not work" about the bot's answer, and tell whether the message was only that."""
    if decision.type.act not in (Act.THANKS, Act.DID_NOT_HELP) or said.post.author is None:
        return False
    person_key = said.post.author.key
    with bot.database.read() as session:
        answers = select(Outgoing).filter_by(chat_key=said.chat_key, person_key=person_key, purpose=Purpose.ANSWER)
        latest = answers.where(Outgoing.sent_at > bot.clock() - _FOLLOW_UP).order_by(Outgoing.id.desc()).limit(1)
        earlier = outbox.posted_as(session, said.chat_key, said.post.reply_to) or session.scalar(latest)
        if earlier is None or earlier.purpose is not Purpose.ANSWER or earlier.decision is None:
            return False
        decision_id, answer_id = earlier.decision.id, earlier.decision.answer_id
    if decision.outcome is Outcome.ANSWER and decision.best and decision.best.answer_id != answer_id:
        return False
    slots = {"decision_id": decision_id, "person_key": person_key}
    bot.actions.run("action_record_thanks", slots, {"type": decision.type})
    return True


def _record(
    bot: Bot,
    chat: Chat,
    said: Said,
    person_key: str | None,
    question: Question,
    decision: Decision,
    quiet: Quiet | None,
    *,
    speaks: bool = False,
) -> None:
    post, now = said.post, bot.clock()
    asker_key = said.author_key
    with bot.database.write() as session:
        session.execute(delete(LoggedDecision).filter_by(chat_id=chat.id, message_key=post.key))
        # The log keeps each message's own words only, so that deleting a message finds all of them.
        text, asker_key = ("", None) if is_forgotten(session, asker_key) else (post.text, asker_key)
        row = log_decision(
            session,
            replace(question, text=text),
            decision,
            now,
            chat_id=chat.id,
            message_key=post.key,
            asker_key=asker_key,
        )
        if quiet:
            row.outcome, row.reason = Outcome.SILENT, quiet
        if speaks:
            purpose, citations = citations_of(decision)
            outbox.enqueue(
                session,
                outbox.reply_key(said.chat_key, post.key),
                purpose,
                said.spot,
                now,
                person_key=person_key,
                notice=None if citations else _apology(bot, said, question, decision, row.id),
                citations=citations,
                decision_id=row.id,
                expires_at=(post.sent_at or now) + manners.FRESH_FOR if question.overheard else None,
            )


def _apology(bot: Bot, said: Said, question: Question, decision: Decision, decision_id: int) -> Reply:
    say = bot.phrases_for(said.chat_key)
    if said.is_direct and not question.audience.source_ids:
        return plain(say("stranger"))
    others_may_answer = said.is_visible and not said.is_direct and decision.reason is not Reason.TOO_LONG
    return plain(
        say(apology(decision.reason)),
        buttons=[Button(say("accept"), f"accept {decision_id}")] if others_may_answer else [],
    )
