"""Run the bot: the platforms on an event loop, and each duty in a thread of its own."""

import asyncio
import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from bot.chat import housekeeping, inbox, outbox
from bot.chat.backfill import Backfill
from bot.chat.context import Bot
from bot.chat.lifecycle import describe_all
from bot.chat.referrals import refer_unanswered
from bot.chat.relearning import learn_again, settle_encoder
from bot.chat.sender import Sender, give_up_on_interrupted
from bot.chat.worker import Worker
from bot.console.digest import send_digests
from bot.events import Event
from bot.logs import storage_fault, trace
from knowledge.privacy import reapply_forgetting

log = logging.getLogger(__name__)

_AFTER_FAILURE_SECONDS = 5
_STOP_SECONDS = 15


@dataclass(frozen=True)
class Duty:
    step: Callable[[], bool | None]
    """Returns True while there is more to do."""
    rest_seconds: float
    wakes: Sequence["Duty"] = ()
    """The duties that its work gives work to."""
    bell: threading.Event = field(default_factory=threading.Event)

    def repeat(self, stopping: threading.Event) -> None:
        while not stopping.is_set():
            self.bell.clear()
            try:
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
        log.error(
            "The database cannot be written (%s). Check the disk's free space. Work waits, and is not lost.", cause
        )
    else:
        log.error("Some work failed, and will be tried again: %s", trace(error))


def recover(bot: Bot) -> None:
    """Pick up after the last process, which must have ended."""
    with bot.database.write() as session:
        inbox.release_all(session)
        give_up_on_interrupted(session)
    bot.lobby.open()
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
def running(bot: Bot) -> Iterator[None]:
    recover(bot)
    senders = [Duty(Sender(bot, platform).step, 0.25) for platform in bot.platforms.values()]
    worker = Duty(Worker(bot).step, 0.5, wakes=senders)
    chores = [
        Duty(partial(outbox.follow_changes, bot.database), 1, wakes=senders),
        Duty(Backfill(bot).step, 2, wakes=[worker]),
        Duty(partial(refer_unanswered, bot), 60),
        Duty(partial(settle_encoder, bot), 600),
        Duty(partial(learn_again, bot), 10),
        Duty(partial(describe_all, bot), 3600),
        Duty(partial(housekeeping.tidy, bot), 3600),
        Duty(partial(send_digests, bot.community), 3600),
    ]
    duties, stopping = [*senders, worker, *chores], threading.Event()
    threads = [threading.Thread(target=duty.repeat, args=(stopping,), daemon=True) for duty in duties]
    for thread in threads:
        thread.start()
    try:
        with receiving(bot, worker.bell.set):
            yield
    finally:
        stopping.set()
        for duty in duties:
            duty.bell.set()
        # A message that is cut off ends as unconfirmed, so senders are waited for. A long chore is simply done again.
        for duty, thread in zip(duties, threads, strict=True):
            thread.join(1 if duty in chores else _STOP_SECONDS)
