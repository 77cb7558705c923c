"""Take events from the inbox, one step at a time. One that keeps failing is set aside."""

import logging
from datetime import timedelta

from bot.chat import inbox
from bot.chat.context import Bot
from bot.chat.inbox import Claim
from bot.chat.learning import learn
from bot.chat.lifecycle import find_chat
from bot.chat.news import News
from bot.chat.overhearing import overhear
from bot.chat.presence import SERVE
from bot.chat.responding import is_addressed
from bot.chat.talk import respond_to_all
from bot.events import Event, Said
from bot.logs import storage_fault, trace
from bot.platform import NotDelivered, Refused, Unconfirmed
from knowledge.roles import holders
from knowledge.tables.delivery import Incoming, Step
from knowledge.tables.sources import Chat
from nlu.loading import NotReady

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 5
_RETRY_SECONDS = 5


class Worker:
    """One to a process, under the name of the lock that the process holds."""

    def __init__(self, bot: Bot, name: str = SERVE) -> None:
        self._bot = bot
        self._name = name
        self._own = Incoming.claimed_by == name
        self._was_cut_off = False
        self._news = None if name == SERVE else News(bot)

    def step(self) -> bool:
        """Do the most urgent work, and tell whether there was any. Every step is harmless to repeat."""
        if self._was_cut_off:
            # While the database could not be written, a claim could not be given back either.
            self._postpone(None)
        self._was_cut_off = True
        if claim := inbox.claim(self._bot.community, self._bot.platforms, self._name):
            self._work_on(claim)
        self._was_cut_off = False
        return claim is not None

    def _work_on(self, claim: Claim) -> None:
        try:
            self._finish(claim, self._handle(claim))
        except NotReady:
            with self._bot.database.write() as session:
                inbox.put_aside(session, claim, self._bot.clock() + timedelta(seconds=1))
        except (NotDelivered, Unconfirmed) as error:
            log.warning("Events in %s wait for the platform: %s", claim.first.chat_key, error)
            self._postpone(getattr(error, "retry_after", None) or _RETRY_SECONDS)
        except Refused as error:
            log.warning(
                "Event %d is dropped, because %s is closed to the bot: %s", claim.first.id, claim.first.chat_key, error
            )
            self._finish(claim, [Step.DONE] * len(claim.rows))
        except Exception as error:
            if storage_fault(error):
                raise
            self._fail(claim, error)

    def _handle(self, claim: Claim) -> list[Step]:
        """Return each event's next step."""
        bot, first = self._bot, claim.first
        if first.attempts > MAX_ATTEMPTS:
            log.error("Event %d in %s failed %d times, and is set aside.", first.id, first.chat_key, MAX_ATTEMPTS)
            return [Step.SET_ASIDE]
        events = claim.events()
        if self._news:
            self._news.catch_up(events)
        if first.step is Step.RESPOND:
            return respond_to_all(bot, events)
        with bot.database.read() as session:
            chat = find_chat(session, first.chat_key)
        if chat and first.step is Step.OVERHEAR:
            left = overhear(bot, chat, [event for event in events if isinstance(event, Said)])
            return [Step.OVERHEAR if event in left else Step.DONE for event in events]
        if chat:
            learn(bot, chat, events)
            if first.step is Step.LEARN:
                return [Step.OVERHEAR if self._is_overheard(chat, event) else Step.DONE for event in events]
        return [Step.DONE] * len(events)

    def _is_overheard(self, chat: Chat, event: Event) -> bool:
        if not isinstance(event, Said) or (author := event.post.author) is None:
            return False
        if not author.is_bot:
            return not is_addressed(event)
        with self._bot.database.read() as session:
            return author.key in holders(session, chat.id, "bridge")

    def _finish(self, claim: Claim, steps: list[Step]) -> None:
        with self._bot.database.write() as session:
            inbox.advance(session, claim, steps, timedelta(seconds=self._bot.settings.auto_delay_seconds))

    def _fail(self, claim: Claim, error: Exception) -> None:
        log.error("Event %d in %s failed: %s", claim.first.id, claim.first.chat_key, trace(error))
        try:
            self._bot.rehearse()
        except Exception:
            log.error("No message can be read at present, so events wait.")
            self._postpone(_RETRY_SECONDS)
        else:
            with self._bot.database.write() as session:
                inbox.release(session, self._own)

    def _postpone(self, seconds: float | None) -> None:
        with self._bot.database.write() as session:
            inbox.postpone(session, self._own, self._bot.clock() + timedelta(seconds=seconds) if seconds else None)
