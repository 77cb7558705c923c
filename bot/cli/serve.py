"""`askedbefore serve`."""

import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from filelock import FileLock, Timeout

from bot.chat.commands.owners import issue_code
from bot.chat.context import Bot
from bot.chat.phrases import Phrases
from bot.chat.settings import ChatSettings
from bot.cli.opening import open_community
from bot.console.server import running_console
from bot.console.sign_in import make_link
from bot.logs import start_logging
from bot.platform import Platform
from bot.service import running
from bot.settings import AnswerSettings, home_folder
from bot.slack.settings import SlackSettings
from bot.telegram.settings import TelegramSettings
from knowledge.encoding import choose_encoder
from knowledge.errors import InputError


def command(port: Annotated[int | None, typer.Option(min=0, max=65535, help="The console's port.")] = None) -> None:
    """Run Telegram, Slack and the console, whichever are configured."""
    start_logging()
    stop = threading.Event()
    with _alone(), open_community() as community:
        bot = Bot(community, _platforms(), ChatSettings.load())
        with running_console(community, bot.pipeline, port) as address:
            choose_encoder(community, [], AnswerSettings.load().encoder)
            bot.rehearse()
            for number in (signal.SIGTERM, signal.SIGINT):
                signal.signal(number, lambda *_: stop.set())
            with running(bot):
                _greet(bot, address)
                stop.wait()


@contextmanager
def _alone() -> Iterator[None]:
    home_folder().mkdir(parents=True, exist_ok=True, mode=0o700)
    try:
        lock = FileLock(home_folder() / "serve.lock").acquire(timeout=1)
    except Timeout:
        raise InputError(f"Another `askedbefore serve` is running on {home_folder()}. Stop it first.") from None
    with lock:
        yield


def _platforms() -> Iterator[Platform]:
    """An SDK is imported only if its platform is configured."""
    if (telegram := TelegramSettings.load()).token:
        from bot.telegram.platform import TelegramPlatform

        say = Phrases.load(home_folder())
        yield TelegramPlatform(telegram, menu={name: say(f"menu_{name}") for name in ("ask", "help", "privacy")})
    if (slack := SlackSettings.load()).bot_token or slack.app_token:
        from bot.slack.platform import SlackPlatform

        if not (slack.bot_token and slack.app_token):
            raise InputError("Slack needs both its bot token and its app token. `askedbefore init` asks for them.")
        yield SlackPlatform(slack)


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
