"""`askedbefore worker`."""

import secrets

from bot.cli.running import get_ready, started_bot
from bot.service import working
from bot.settings import database_url
from knowledge.errors import InputError


def command() -> None:
    """Share the work of `serve`, on this machine or another. It needs PostgreSQL and the same tokens."""
    if not database_url():
        raise InputError("Workers need PostgreSQL: set ASKEDBEFORE_DATABASE_URL. On SQLite, `serve` does all the work.")
    name = f"worker-{secrets.token_hex(4)}"
    with started_bot(name) as (bot, stop):
        if not bot.platforms:
            raise InputError("No chat is configured. Give a worker the same tokens as `serve`.")
        get_ready(bot, stop)
        with working(bot, name):
            print(f"Working for {' and '.join(map(str.title, bot.platforms))}, as {name}.", flush=True)
            stop.wait()
