"""Run the bot: the platforms on an event loop, and each duty in a thread of its own."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field
from functools import partial

from sqlalchemy import func

from bot.chat import housekeeping, inbox, outbox
from bot.chat.backfill import Backfill
from bot.chat.citing import follow_messages
from bot.chat.context import Bot
from bot.chat.lifecycle import describe_all
from bot.chat.presence import SERVE, Lookout
from bot.chat.quizzing import make_quiz
from bot.chat.referrals import refer_unanswered
from bot.chat.relearning import learn_again, settle_encoder
from bot.chat.sender import Sender, give_up_on_interrupted
from bot.chat.worker import Worker
from bot.console.digest import send_digests
from bot.events import Event
from bot.logs import storage_fault, trace
from bot.monitoring.vitals import Vitals
from knowledge.database import cause_of
from knowledge.drafting.writing import draft_in_background
from knowledge.facts.search import FactSearch
from knowledge.privacy import reapply_forgetting
from knowledge.tables.delivery import Incoming
from nlu.loading import hurried

log = logging.getLogger(__name__)

_AFTER_FAILURE_SECONDS = 2
_STOP_SECONDS = 15


@dataclass(frozen=True)
class Duty:
    name: str
    step: Callable[[], bool | None]
    """Returns True while there is more to do."""
    rest_seconds: float
    wakes: Sequence["Duty"] = ()
    """The duties that its work gives work to."""
    bell: threading.Event = field(default_factory=threading.Event)

    def repeat(self, stopping: threading.Event, vitals: Vitals, is_urgent: bool) -> None:
        while not stopping.is_set():
            self.bell.clear()
            try:
                with vitals.working(self.name, is_urgent=is_urgent):
                    worked = self.step()
            except Exception as error:
                report(error)
                stopping.wait(_AFTER_FAILURE_SECONDS)
                worked = False
            for duty in self.wakes if worked else ():
                duty.bell.set()
            if not worked and not stopping.is_set():
                self.bell.wait(self.rest_seconds)


def report(error: Exception) -> None:
    if cause := storage_fault(error):
        suspect = "the disk's free space" if isinstance(cause, sqlite3.Error | OSError) else "its server"
        log.error("The database cannot be used (%s). Check %s. Work waits, and is not lost.", cause_of(cause), suspect)
    else:
        log.error("Some work failed, and will be tried again: %s", trace(error))


def recover(bot: Bot) -> None:
    """Pick up after the last `serve`, which must have ended. Workers may be running."""
    with bot.database.write() as session:
        inbox.release(session, func.coalesce(Incoming.claimed_by, SERVE) == SERVE)
        give_up_on_interrupted(session)
    bot.lobby.let_in()
    reapply_forgetting(bot.community)


@contextmanager
def receiving(bot: Bot, arrived: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Move the platforms' events into the inbox."""

    def accept(events: Sequence[tuple[str, Event]]) -> None:
        try:
            bot.lobby.accept(events)
        except Exception as error:
            report(error)
            raise
        arrived()

    async def receive() -> None:
        tasks = [asyncio.create_task(platform.receive(accept)) for platform in bot.platforms.values()]
        await stop.wait()
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop) as runner:
            runner.run(receive())

    loop, stop = asyncio.new_event_loop(), asyncio.Event()
    thread = threading.Thread(target=run, name="receiving", daemon=True)
    thread.start()
    try:
        yield
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join(_STOP_SECONDS)


@contextmanager
def serving(bot: Bot) -> Iterator[None]:
    """Do all that there is to do. Only this process sends, which keeps replies in order and within rate limits."""
    recover(bot)
    senders = [Duty(f"sender_{name}", Sender(bot, each).step, 0.25) for name, each in bot.platforms.items()]
    worker = Duty("worker", hurried()(Worker(bot).step), 0.5, wakes=senders)
    chores = [
        Duty("lobby", bot.lobby.let_in, 1, wakes=[worker]),
        Duty("lookout", Lookout(bot.community).step, 1, wakes=[worker]),
        Duty("follow_changes", partial(outbox.follow_changes, bot.database), 1, wakes=senders),
        Duty("follow_messages", partial(follow_messages, bot.database), 1, wakes=senders),
        Duty("backfill", Backfill(bot).step, 2, wakes=[worker]),
        Duty("quizzes", partial(make_quiz, bot), 1, wakes=senders),
        *_console_chores(bot),
        Duty("referrals", partial(refer_unanswered, bot), 60),
        Duty("encoder", partial(settle_encoder, bot), 600),
        Duty("describing", partial(describe_all, bot), 3600),
        Duty("housekeeping", partial(housekeeping.tidy, bot), 3600),
        Duty("digests", partial(send_digests, bot.community), 3600),
    ]
    with _on_duty(bot, [*senders, worker], chores), receiving(bot, worker.bell.set):
        yield


def working(bot: Bot, name: str) -> AbstractContextManager[None]:
    """Work on the inbox, beside a process that serves."""
    return _on_duty(bot, [Duty("worker", hurried()(Worker(bot, name).step), 0.25)])


def backing_console(bot: Bot) -> AbstractContextManager[None]:
    """Carry on with what moderators start in a console that runs without `serve`."""
    return _on_duty(bot, [], _console_chores(bot))


def _console_chores(bot: Bot) -> list[Duty]:
    return [
        Duty("facts", FactSearch(bot.community).step, 60),
        Duty("drafting", partial(draft_in_background, bot.community), 2),
        Duty("relearning", partial(learn_again, bot), 10),
    ]


@contextmanager
def _on_duty(bot: Bot, duties: Sequence[Duty], chores: Sequence[Duty] = ()) -> Iterator[None]:
    stopping, both = threading.Event(), [*duties, *chores]
    threads = [
        threading.Thread(None, duty.repeat, duty.name, (stopping, bot.vitals, duty in duties), daemon=True)
        for duty in both
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stopping.set()
        for duty in both:
            duty.bell.set()
        # A message that is cut off ends as unconfirmed, so senders are waited for. A long chore is simply done again.
        for duty, thread in zip(both, threads, strict=True):
            thread.join(1 if duty in chores else _STOP_SECONDS)
