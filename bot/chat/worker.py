"""Take events from the inbox, one step at a time. One that keeps failing is set aside."""

import logging
from datetime import timedelta

from bot.chat import inbox
from bot.chat.answering import Turn
from bot.chat.context import Bot
from bot.chat.inbox import Claim
from bot.chat.learning import learn
from bot.chat.lifecycle import find_chat
from bot.chat.responding import is_addressed, respond
from bot.events import Event, Said
from bot.logs import storage_fault, trace
from bot.platform import NotDelivered, Refused, Unconfirmed
from knowledge.roles import holders
from knowledge.tables.delivery import Step
from knowledge.tables.sources import Chat

log = logging.getLogger(__name__)

MAX_ATTEMPTS = 5
_RETRY_SECONDS = 5


class Worker:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._held: Claim | None = None

    def step(self) -> bool:
        """Do the most urgent work, and tell whether there was any. Every step is harmless to repeat."""
        # While the database cannot be written, a claim cannot be given back either, so it is held and tried again.
        claim = self._held = self._held or inbox.claim(self._bot.community, self._bot.platforms)
        if claim is None:
            return False
        try:
            self._finish(claim, self._handle(claim))
        except (NotDelivered, Unconfirmed) as error:
            log.warning("Events in %s wait for the platform: %s", claim.first.chat_key, error)
            self._postpone(claim, getattr(error, "retry_after", None) or _RETRY_SECONDS)
        except Refused as error:
            log.warning(
                "Event %d is dropped, because %s is closed to the bot: %s", claim.first.id, claim.first.chat_key, error
            )
            self._finish(claim, [Step.DONE] * len(claim.rows))
        except Exception as error:
            if storage_fault(error):
                raise
            self._fail(claim, error)
        self._held = None
        return True

    def _handle(self, claim: Claim) -> list[Step]:
        """Return each event's next step."""
        bot, first = self._bot, claim.first
        if first.attempts > MAX_ATTEMPTS:
            log.error("Event %d in %s failed %d times, and is set aside.", first.id, first.chat_key, MAX_ATTEMPTS)
            return [Step.SET_ASIDE]
        events = claim.events()
        if first.step is Step.RESPOND:
            return [respond(bot, events[0])]
        with bot.database.read() as session:
            chat = find_chat(session, first.chat_key)
        if chat and first.step is Step.OVERHEAR and isinstance(events[0], Said):
            Turn(bot, chat, events[0], events[0].author_key, overheard=True).take()
        elif chat:
            learn(bot, chat, events)
            if first.step is Step.LEARN:
                return [Step.OVERHEAR if self._is_overheard(chat, event) else Step.DONE for event in events]
        return [Step.DONE] * len(events)

    def _is_overheard(self, chat: Chat, event: Event) -> bool:
        if not isinstance(event, Said) or (author := event.post.author) is None:
            return False
        with self._bot.database.read() as session:
            return author.key in holders(session, chat.id, "bridge") if author.is_bot else not is_addressed(event)

    def _finish(self, claim: Claim, steps: list[Step]) -> None:
        now, delay = self._bot.clock(), timedelta(seconds=self._bot.settings.auto_delay_seconds)
        with self._bot.database.write() as session:
            for row, step in zip(claim.rows, steps, strict=True):
                inbox.advance(session, row, step, row.received_at + delay if step is Step.OVERHEAR else now)

    def _fail(self, claim: Claim, error: Exception) -> None:
        log.error("Event %d in %s failed: %s", claim.first.id, claim.first.chat_key, trace(error))
        try:
            self._bot.rehearse()
        except Exception:
            log.error("No message can be read at present, so events wait.")
            self._postpone(claim, _RETRY_SECONDS)
        else:
            with self._bot.database.write() as session:
                inbox.release(session, claim)

    def _postpone(self, claim: Claim, seconds: float) -> None:
        with self._bot.database.write() as session:
            inbox.postpone(session, claim, self._bot.clock() + timedelta(seconds=seconds))
