"""Start a process that runs until it is stopped: `serve` or `worker`."""

import gc
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from bot.chat.context import Bot
from bot.chat.presence import SERVE, present
from bot.chat.settings import ChatSettings
from bot.cli.opening import open_community
from bot.cli.platforms import configured_platforms
from bot.logs import start_logging
from bot.monitoring.server import monitored


@contextmanager
def started_bot(name: str) -> Iterator[tuple[Bot, threading.Event]]:
    """Give the bot, and the event that tells it to stop."""
    start_logging()
    stop = threading.Event()
    with (
        open_community() as community,
        present(community.database, name, stop.set),
        configured_platforms(receiving=name == SERVE) as platforms,
    ):
        bot = Bot(community, platforms, ChatSettings.load())
        with monitored(bot, is_main=name == SERVE):
            yield bot, stop


def get_ready(bot: Bot, stop: threading.Event) -> None:
    """Load the models and the index. Until that is done, a signal ends the process at once."""
    bot.rehearse()
    # What has been loaded stays, and the collector would go through all of it again and again.
    gc.collect()
    gc.freeze()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
