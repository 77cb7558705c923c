"""Stay connected to a platform, and keep its SDK out of the log."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from time import monotonic

from bot.platform import NotDelivered, TokenRevoked

QUICK_FAILURE = 5.0
LONGEST_PAUSE = 30.0

log = logging.getLogger(__name__)


async def stay_connected(platform: str, listen: Callable[[], Awaitable[None]]) -> None:
    """Call `listen` again whenever it ends, pausing longer after each quick failure."""
    pause = 0.1
    while True:
        started, asked_for = monotonic(), 0.0
        try:
            await listen()
        except Exception as error:
            level = logging.ERROR if isinstance(error, TokenRevoked) else logging.WARNING
            log.log(level, "Not receiving from %s, and will try again: %s", platform, cause_of(error))
            asked_for = (error.retry_after or 0) if isinstance(error, NotDelivered) else 0
        pause = 0.1 if monotonic() - started > QUICK_FAILURE else min(2 * pause, LONGEST_PAUSE)
        await asyncio.sleep(max(pause, asked_for))


def cause_of(error: Exception) -> str:
    """Return the first line only: a database error goes on to quote its parameters, which are members' text."""
    return f"{type(error).__name__}: {(str(error).splitlines() or [''])[0]}"


def silence(*loggers: str) -> None:
    """The SDKs log tokens and members' text. A filter holds whatever level is set later."""
    for name in loggers:
        logging.getLogger(name).addFilter(_never)


def _never(_: logging.LogRecord) -> bool:
    return False
