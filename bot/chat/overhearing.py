"""Decide on what members said among themselves. Most of it asks nothing, and is logged in bulk without a search."""

from collections.abc import Sequence

from sqlalchemy import insert, select
from sqlalchemy.orm import aliased

from bot.chat.answering import Turn
from bot.chat.context import Bot
from bot.chat.inbox import must_give_way
from bot.events import Said
from knowledge.decision import Reason
from knowledge.tables.delivery import Outgoing, Purpose
from knowledge.tables.log import LoggedDecision, Outcome
from knowledge.tables.messages import Message
from knowledge.tables.people import Person
from knowledge.tables.sources import Chat
from knowledge.tables.threads import Thread
from nlu.labels import Act

_opening = aliased(Message)
# A remark can be part of a question, if its author has opened a thread in the same conversation.
_BESIDE_QUESTION = (
    select(_opening.id)
    .join(Thread, (Thread.source_id == _opening.source_id) & (Thread.key == _opening.key))
    .where(_opening.source_id == Message.source_id, _opening.conversation == Message.conversation)
    .where(_opening.author_key.concat("").is_not_distinct_from(Message.author_key))
    .exists()
)


def overhear(bot: Bot, chat: Chat, messages: Sequence[Said]) -> list[Said]:
    """Return the messages that are left for later, because something has come in that may bear on them."""
    logged = _log_remarks(bot, chat, _remarks(bot, chat, messages))
    others = [said for said in messages if said.post.key not in logged]
    for number, said in enumerate(others):
        if number and must_give_way(bot.community, bot.platforms, said.chat_key):
            return others[number:]
        Turn(bot, chat, said, said.author_key, overheard=True).take()
    return []


def _remarks(bot: Bot, chat: Chat, messages: Sequence[Said]) -> list[tuple[Said, Act]]:
    """Return the messages that neither ask, nor may tell how an answer of the bot's went."""
    plain = {m.post.key: m for m in messages if not (m.is_edit or m.post.has_attachment or m.replies_to_bot)}
    with bot.database.read() as session:
        stored = select(Message.key).where(Message.source_id == chat.id, Message.key.in_(plain))
        apart = set(session.scalars(stored.where(~_BESIDE_QUESTION)))
        answered = select(Outgoing.person_key).where(Outgoing.purpose == Purpose.ANSWER)
        helped = set(session.scalars(answered.where(Outgoing.person_key.in_({said.author_key for said in messages}))))
    candidates = [said for key, said in plain.items() if key in apart]
    kinds = bot.community.models.classifier.acts([said.post.text for said in candidates])
    return [
        (said, kind.act)
        for said, kind in zip(candidates, kinds, strict=True)
        if not kind.is_real_question and not (said.author_key in helped and kind.act in (Act.THANKS, Act.DID_NOT_HELP))
    ]


def _log_remarks(bot: Bot, chat: Chat, remarks: Sequence[tuple[Said, Act]]) -> set[str]:
    """Return the keys of those that were logged: not one that was decided before, or whose words must not be kept."""
    if not remarks:
        return set()
    decided = select(LoggedDecision.id).filter_by(chat_id=chat.id, message_key=Message.key).exists()
    forgotten = select(Person.key).where(Person.key == Message.author_key, Person.forgotten_at.is_not(None)).exists()
    stored = select(Message.key).filter_by(source_id=chat.id, is_tombstone=False).where(~decided, ~forgotten)
    same = {"chat_id": chat.id, "decided_at": bot.clock(), "overheard": True, "scores": {}, "candidates": []}
    same |= {"outcome": Outcome.SILENT, "reason": Reason.NOT_A_QUESTION, "confidence": 0.0}
    with bot.database.write() as session:
        keys = set(session.scalars(stored.where(Message.key.in_(said.post.key for said, _ in remarks))))
        rows = [
            same | {"message_key": said.post.key, "asker_key": said.author_key, "text": said.post.text, "act": act}
            for said, act in remarks
            if said.post.key in keys
        ]
        if rows:
            session.execute(insert(LoggedDecision), rows)
    return keys
