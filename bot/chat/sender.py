"""Send one platform's outbox, never twice, and keep what was posted true to what it cites."""

import hashlib
import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta
from typing import Any

from sqlalchemy import Select, Update, func, select, update
from sqlalchemy.orm import Session

from bot.chat import lifecycle, outbox
from bot.chat.citing import Cited, look_up
from bot.chat.context import Bot
from bot.chat.manners import silenced
from bot.chat.quiz_wording import word_quiz
from bot.chat.readers import Readers
from bot.chat.wording import Wording, plain
from bot.events import Spot
from bot.logs import storage_fault, trace
from bot.platform import CallFailed, ChatMoved, NotDelivered, Platform, Refused, TokenRevoked, Unconfirmed
from bot.reply import Reply
from knowledge.ranking import offerable
from knowledge.tables.delivery import Delivery, Outgoing, Purpose
from knowledge.tables.messages import Message
from knowledge.tables.threads import Answer

log = logging.getLogger(__name__)

_RETRY_SECONDS = 5
_REVOKED_RETRY_SECONDS = 300


class Sender:
    def __init__(self, bot: Bot, platform: Platform) -> None:
        self._bot = bot
        self._platform = platform
        self._say = bot.phrases_for(platform.name)
        self._own = func.coalesce(Outgoing.chat_key, Outgoing.person_key).startswith(f"{platform.name}:")
        self._unsaved: Update | None = None

    def step(self) -> bool:
        """Send or edit one message, and tell whether there was one."""
        if self._unsaved is not None:
            self._store(self._unsaved)
        with self._bot.database.read() as session:
            row = session.scalar(self._due())
        if row is None:
            return False
        try:
            if row.state is Delivery.WAITING:
                self._send(row)
            else:
                self._edit(row)
        except NotDelivered as error:
            self._try_later(row, error)
        except Exception as error:
            if storage_fault(error):
                raise
            log.error("Message %d failed, and is set aside: %s", row.id, trace(error))
            self._save(row.id, outdated=False, notice=None, state=row.state if row.sent_key else Delivery.CANCELLED)
        return True

    def _due(self) -> Select[Outgoing]:
        now = self._bot.clock()
        earlier = Outgoing.__table__.alias()
        just_sent = select(earlier.c.id).where(
            earlier.c.chat_key == Outgoing.chat_key,
            earlier.c.sent_at > now - timedelta(seconds=self._platform.send_interval),
            earlier.c.sent_key.is_not(None),
        )
        # The response to a button is no message, and is due within seconds.
        has_turn = ~just_sent.exists() | Outgoing.spot["token"].as_string().is_not(None)
        waiting = select(Outgoing.id).where(Outgoing.state == Delivery.WAITING, has_turn)
        outdated = select(Outgoing.id).where(Outgoing.outdated == True, Outgoing.sent_key.is_not(None))  # noqa: E712
        due = select(Outgoing).where(Outgoing.id.in_(waiting.union(outdated)), self._own, Outgoing.due_at <= now)
        return due.order_by(Outgoing.sent_key.is_not(None), Outgoing.id).limit(1)

    def _send(self, row: Outgoing) -> None:
        try:
            chat_key = row.chat_key or self._open_direct_chat(row)
            worded = self._word(row, chat_key) if self._is_wanted(row) else None
        except Refused as error:
            log.warning("Message %d to %s was refused: %s", row.id, row.person_key, error)
            return self._save(row.id, state=Delivery.REFUSED, notice=None)
        if worded is None:
            return self._save(row.id, state=Delivery.CANCELLED, notice=None)
        reply, shown = worded
        with self._bot.database.write() as session:
            still_waiting = update(Outgoing).filter_by(id=row.id, state=Delivery.WAITING).returning(Outgoing.id)
            if not session.scalar(still_waiting.values(state=Delivery.SENDING, chat_key=chat_key)):
                return None
            # A commit whose connection is cut may have taken effect, though nothing has been sent.
            self._unsaved = update(Outgoing).filter_by(id=row.id, state=Delivery.SENDING).values(state=Delivery.WAITING)
        self._unsaved = None
        row.chat_key = chat_key
        state, sent_key = self._post(row, outbox.spot_of(row, chat_key), reply)
        return self._save(row.id, state=state, sent_key=sent_key, shown=shown, sent_at=self._bot.clock(), notice=None)

    def _post(self, row: Outgoing, spot: Spot, reply: Reply) -> tuple[Delivery, str | None]:
        try:
            sent_key = self._platform.send(spot, reply)
        except NotDelivered:
            self._save(row.id, state=Delivery.WAITING)
            raise
        except Refused as error:
            # On Telegram, a bot cannot write to someone who has not written to it. Such notices hold no secrets.
            if spot.private_to and not spot.token and row.purpose is Purpose.NOTICE:
                return self._post(row, replace(spot, private_to=None), reply)
            log.warning("Message %d to %s was refused: %s", row.id, spot.chat_key, error)
            return Delivery.REFUSED, None
        except Exception as error:
            cause = error if isinstance(error, Unconfirmed) else type(error).__name__
            log.warning(
                "Message %d to %s may not have arrived, and is not sent again: %s", row.id, spot.chat_key, cause
            )
            return Delivery.UNCONFIRMED, None
        return Delivery.SENT, None if spot.private_to else sent_key

    def _edit(self, row: Outgoing) -> None:
        assert row.chat_key and row.sent_key
        # The mark is cleared first, so that a change that comes in meanwhile sets it again.
        self._save(row.id, outdated=False)
        with self._bot.database.read() as session:
            row = session.get_one(Outgoing, row.id)
            if _digest(look_up(session, row.citations)) == row.shown:
                return
        assert row.chat_key and row.sent_key
        reply, shown = self._word(row, row.chat_key) or (plain(self._say("withdrawn")), _digest([]))
        try:
            if shown != row.shown:
                self._platform.edit(row.chat_key, row.sent_key, reply)
        except (Refused, ChatMoved) as error:
            log.warning("Message %d in %s could not be brought up to date: %s", row.id, row.chat_key, error)
        except (NotDelivered, Unconfirmed) as error:
            self._save(row.id, outdated=True)
            raise error if isinstance(error, NotDelivered) else NotDelivered(str(error)) from None
        self._save(row.id, shown=shown)

    def _open_direct_chat(self, row: Outgoing) -> str:
        assert row.person_key
        try:
            return self._platform.direct_chat(row.person_key)
        except Unconfirmed as error:
            raise NotDelivered(str(error)) from None

    def _is_wanted(self, row: Outgoing) -> bool:
        now = self._bot.clock()
        with self._bot.database.read() as session:
            is_reply = row.decision_id or row.purpose is Purpose.QUIZ
            chat = lifecycle.find_chat(session, row.chat_key) if row.chat_key and is_reply else None
        is_expired = row.expires_at is not None and row.expires_at <= now
        return not is_expired and not (chat and silenced(chat, now, overheard=row.expires_at is not None))

    def _word(self, row: Outgoing, chat_key: str) -> tuple[Reply, str | None] | None:
        """Word a message from what its readers may see now, and return it with its digest."""
        if row.purpose is Purpose.WELCOME:
            return plain(self._say("welcome")), None
        if row.purpose is Purpose.NOTICE:
            return outbox.NOTICE.validate_python(row.notice), None
        bot, now = self._bot, self._bot.clock()
        with bot.database.read() as session:
            source_ids = {cited.source.id for cited in look_up(session, row.citations)}
        visible = Readers(bot, chat_key, row.person_key).checked(source_ids).source_ids if source_ids else frozenset()
        with bot.database.read() as session:
            cited = [
                each
                for each in look_up(session, row.citations)
                if each.source.id in visible and not (each.thread and each.thread.retired)
                if not each.answer
                or session.scalar(select(Answer.id).filter_by(id=each.answer.id).where(offerable(now)))
            ]
            wording = Wording(self._say, now, lambda each: each.url or self._link(session, each))
            if row.purpose is Purpose.QUIZ:
                quiz = word_quiz(session, row, cited, wording)
                return (quiz, _digest(cited)) if quiz else None
            if cited:
                return wording.citing(row.purpose, cited, row.decision_id), _digest(cited)
        was_asked = row.state is Delivery.WAITING and row.purpose is not Purpose.REFERRAL and row.expires_at is None
        return (plain(self._say("unknown")), _digest([])) if was_asked else None

    def _link(self, session: Session, cited: Cited) -> str | None:
        """An export has no links, but its live chat can give them."""
        source, key = cited.source, cited.message_keys[0]
        message = session.scalar(select(Message).filter_by(source_id=source.id, key=key))
        if message and source.chat and self._bot.reaches(source.key):
            with suppress(CallFailed):
                return self._bot.platform_of(source.key).link(source.key, key, message.thread_key or message.topic)
        return None

    def _try_later(self, row: Outgoing, error: NotDelivered) -> None:
        if isinstance(error, ChatMoved) and row.chat_key:
            lifecycle.catch_up_with_move(self._bot, row.chat_key, error.new_chat_key)
        revoked = isinstance(error, TokenRevoked)
        seconds = error.retry_after or (_REVOKED_RETRY_SECONDS if revoked else _RETRY_SECONDS)
        log.log(logging.ERROR if revoked else logging.INFO, "Message %d waits %d s: %s", row.id, seconds, error)
        behind_it = (Outgoing.state == Delivery.WAITING) & (Outgoing.chat_key == (row.chat_key or ""))
        with self._bot.database.write() as session:
            delayed = update(Outgoing).where((Outgoing.id == row.id) | behind_it)
            session.execute(delayed.values(due_at=self._bot.clock() + timedelta(seconds=seconds)))

    def _save(self, row_id: int, **values: Any) -> None:
        self._store(update(Outgoing).filter_by(id=row_id).values(values))

    def _store(self, change: Update) -> None:
        """What happened on the platform is remembered until it can be stored, as when the disk is full."""
        self._unsaved = change
        with self._bot.database.write() as session:
            session.execute(change)
        self._unsaved = None


def give_up_on_interrupted(session: Session) -> None:
    """A message that was being sent when the process died may have arrived."""
    sending = update(Outgoing).filter_by(state=Delivery.SENDING)
    for row_id in session.scalars(sending.values(state=Delivery.UNCONFIRMED, notice=None).returning(Outgoing.id)):
        log.warning("Message %d was being sent when the bot stopped, and is not sent again.", row_id)


def _digest(cited: Sequence[Cited]) -> str:
    return hashlib.sha256(repr([each.words for each in cited]).encode()).hexdigest()[:16]
