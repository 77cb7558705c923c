"""Commands that change what the bot knows."""

from collections.abc import Callable, Sequence

from sqlalchemy import select
from sqlalchemy.orm import contains_eager

from bot.chat import outbox
from bot.chat.citing import Cited, look_up
from bot.chat.commands import quiz
from bot.chat.commands.call import Call
from bot.chat.commands.conduct import moment_after, shown_moment
from bot.chat.erasing import erase
from bot.reply import Reply
from knowledge.learning.chat import accept_answer, conversation_of
from knowledge.privacy import may_store, taught_key
from knowledge.ranking import offerable
from knowledge.tables.delivery import Purpose
from knowledge.tables.threads import Answer, Origin, Thread


def teach(call: Call) -> Reply:
    question, bar, answer = call.text.partition("|")
    if bar:
        thread_id = call.curator.teach(call.chat.id, question, answer).thread_id
    elif question:
        thread_id = _teach_target(call)
    else:
        thread_id = call.curator.pick(picked.id).thread_id if (picked := _target_answer(call)) else None
    if thread_id is None:
        return call.say("teach_usage")
    call.bot.pipeline.group_duplicates([thread_id])
    return call.say("taught")


def status(call: Call) -> Reply:
    duration, _, rest = call.text.partition(" ")
    question, bar, answer = rest.partition("|")
    if not bar or not (until := moment_after(call, duration)):
        return call.say("status_usage")
    thread_id = call.curator.teach(call.chat.id, question, answer, expires_at=until).thread_id
    call.bot.pipeline.group_duplicates([thread_id] if thread_id else [])
    return call.say("status_set", until=shown_moment(until))


def correct(call: Call) -> Reply:
    def replace(_: Cited, answer: Answer) -> Reply:
        call.curator.correct(answer.id, call.text, in_chat=True)
        return call.say("corrected")

    return _on_quote(call, replace) if call.text else call.say("correct_usage")


def retract(call: Call) -> Reply:
    return quiz.withdraw(call) or _on_quote(call, lambda _, answer: _retract(call, answer))


def forget(call: Call) -> Reply:
    """Anyone can have their own message erased. Telegram does not tell bots of deletions."""

    def erase_quoted(cited: Cited, answer: Answer) -> Reply:
        if not answer.message_keys:
            return _retract(call, answer)
        erase(call.bot, cited.source, answer.message_keys)
        return call.say("erased")

    if (target := call.target) is None:
        return call.say("needs_message")
    if withdrawn := quiz.withdraw(call):
        return withdrawn
    if quoted := _quoted(call):
        if not call.by_moderator:
            return call.say("only_moderators")
        return _on_quote(call, erase_quoted) if any(each.answer for each in quoted) else _erase_all(call, quoted)
    if not call.by_moderator and (target.author and target.author.key) != call.person.key:
        return call.say("only_moderators")
    erase(call.bot, call.chat.source, [target.key])
    return call.say("erased")


def accept(call: Call) -> Reply:
    answer = _target_answer(call)
    return accept_one(call, answer) if answer else call.say("accept_usage")


def accept_one(call: Call, answer: Answer) -> Reply:
    if call.person.key != answer.thread.asker_key and not call.by_moderator:
        return call.say("accept_not_yours")
    call.bot.pipeline.group_duplicates(accept_answer(call.bot.community, call.chat.id, answer.message_keys[0]))
    with call.bot.database.read() as session:
        is_offered = session.scalar(select(Answer.id).where(Answer.id == answer.id, offerable(call.bot.clock())))
    return call.say("accepted" if is_offered else "accepted_but_held")


def answers_around(call: Call, message_key: str) -> Sequence[Answer]:
    """Return members' answers in the conversation that a message is part of."""
    with call.bot.database.read() as session:
        keys = [message.key for message in conversation_of(session, call.chat.id, message_key)]
        answers = select(Answer).filter_by(origin=Origin.SOURCE).join(Thread).options(contains_eager(Answer.thread))
        return session.scalars(answers.where(Thread.source_id == call.chat.id, Thread.key.in_(keys))).all()


def _retract(call: Call, answer: Answer) -> Reply:
    call.curator.retract(answer.id)
    return call.say("retracted")


def _erase_all(call: Call, messages: Sequence[Cited]) -> Reply:
    if any(each.source.id not in call.curator.source_ids for each in messages):
        return call.say("not_your_source")
    for each in messages:
        erase(call.bot, each.source, each.message_keys)
    return call.say("erased")


def _quoted(call: Call) -> list[Cited]:
    with call.bot.database.read() as session:
        row = outbox.posted_as(session, call.chat.source.key, call.target.key if call.target else None)
        # A quiz cites its sources, but does not quote them.
        citations = row.citations if row and row.purpose is not Purpose.QUIZ else []
        return [cited for cited in look_up(session, citations) if cited.said]


def _on_quote(call: Call, change: Callable[[Cited, Answer], Reply]) -> Reply:
    cited = next((each for each in _quoted(call) if each.answer), None)
    if not cited or not cited.answer:
        return call.say("needs_answer")
    return change(cited, cited.answer) if cited.source.id in call.curator.source_ids else call.say("not_your_source")


def _target_answer(call: Call) -> Answer | None:
    key = call.target.key if call.target else ""
    return next((answer for answer in answers_around(call, key) if key in answer.message_keys), None)


def _teach_target(call: Call) -> int | None:
    """Teach a member's message, which stays theirs: it has their name, and follows their edits and deletions."""
    target = call.target
    if target is None or target.author is None or target.author.is_bot:
        return None
    with call.bot.database.read() as session:
        if not may_store(session, call.chat.id, target):
            return None
    record = call.curator.teach(call.chat.id, call.text, target.text)
    with call.bot.database.write() as session:
        answer = session.get_one(Answer, record.answer_id)
        answer.key, answer.message_keys, answer.url = taught_key(target.key), [target.key], target.url
        answer.author_key, answer.author_name, answer.written_at = target.author.key, target.author.name, target.sent_at
    return record.thread_id
