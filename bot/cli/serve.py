"""`askedbefore serve`."""

import sys
from typing import Annotated

import typer

from bot.chat.commands.owners import issue_code
from bot.chat.context import Bot
from bot.chat.presence import SERVE
from bot.cli.running import get_ready, started_bot
from bot.console.server import running_console
from bot.console.sign_in import make_link
from bot.service import serving
from bot.settings import AnswerSettings
from knowledge.encoding import choose_encoder


def command(port: Annotated[int | None, typer.Option(min=0, max=65535, help="The console's port.")] = None) -> None:
    """Run Telegram, Slack and the console, whichever are configured."""
    with started_bot(SERVE) as (bot, stop), running_console(bot.community, bot.pipeline, port) as address:
        choose_encoder(bot.community, [], AnswerSettings.load().encoder)
        get_ready(bot, stop)
        with serving(bot):
            _greet(bot, address)
            stop.wait()


def _greet(bot: Bot, address: str) -> None:
    # Output that is not a terminal ends up in a log, which must not sign its readers in.
    print(
        f"Console: {make_link(bot.community) if sys.stdout.isatty() else f'{address} (sign in: askedbefore console)'}"
    )
    for name, platform in bot.platforms.items():
        if code := issue_code(bot, name):
            claim = f"{platform.command_prefix}claim {code}"
            print(f"To become the owner on {name.title()}, send the bot this within an hour: {claim}")
    chats = " and ".join(name.title() for name in bot.platforms)
    print(f"Serving {chats}." if chats else "Serving the console only. `askedbefore init` sets up a chat.", flush=True)
