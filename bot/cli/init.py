"""`askedbefore init`."""

import json
import os
from collections.abc import Callable
from typing import Annotated, TypeVar

import typer
from dotenv import dotenv_values, set_key
from pydantic import ValidationError

from bot.cli.terminal import say
from bot.platform import CallFailed, Refused, TokenRevoked
from bot.settings import SettingsGroup, settings_file
from bot.slack.api import SlackApi
from bot.slack.checkup import APP_TOKEN_STEPS
from bot.slack.manifest import manifest
from bot.slack.settings import SlackSettings
from bot.telegram.api import TelegramApi
from bot.telegram.settings import TelegramSettings

Settings = TypeVar("Settings", bound=SettingsGroup)


def command(
    slack_manifest: Annotated[
        bool, typer.Option("--slack-manifest", help="Only print the Slack app's manifest.")
    ] = False,
) -> None:
    """Ask for the Telegram and Slack tokens, check them and save them."""
    if slack_manifest:
        print(json.dumps(manifest(), indent=2))
        return
    if typer.confirm("Set up Telegram?", default=True):
        _set_up_telegram()
    if typer.confirm("\nSet up Slack?", default=True):
        _set_up_slack()
    say("\nNext: `askedbefore doctor` checks the rest, and `askedbefore serve` starts the bot.")


def _set_up_telegram() -> None:
    say("Send /newbot to @BotFather (https://t.me/BotFather). It answers with a token.")
    if _ask("Bot token", TelegramSettings, "token", lambda settings: f"This is @{TelegramApi(settings).me.username}."):
        say("Add the bot to your group as an admin. It needs none of an admin's rights, but otherwise sees little.")


def _set_up_slack() -> None:
    def check_bot_token(settings: SlackSettings) -> str:
        return f"This is the workspace {SlackApi(settings).me.team_name}."

    def check_app_token(settings: SlackSettings) -> str:
        SlackApi(settings).socket_url()
        return "Socket Mode works."

    say("At https://api.slack.com/apps, choose Create New App > From a manifest, and paste this:\n")
    print(json.dumps(manifest(), indent=2))
    say("\nUnder Install App, install it to your workspace. That shows its Bot User OAuth Token.")
    if bot_token := _ask("Bot token", SlackSettings, "bot_token", check_bot_token, app_token=None):
        say(APP_TOKEN_STEPS)
        if _ask("App-level token", SlackSettings, "app_token", check_app_token, bot_token=bot_token):
            say("Type /invite @askedbefore in each channel that it should answer in.")


def _ask(
    label: str, group: type[Settings], field: str, check: Callable[[Settings], str], **others: str | None
) -> str | None:
    """Return a token once it is checked and saved. An empty answer leaves things as they are."""
    name = f"{group.model_config.get('env_prefix')}{field.upper()}"
    current = os.environ.get(name) or dotenv_values(settings_file()).get(name)
    prompt = f"{label} (hidden; Enter {'keeps the current one' if current else 'skips'})"
    while token := str(typer.prompt(prompt, "", hide_input=True, show_default=False)).strip():
        try:
            say(check(group(_env_file=settings_file(), **{field: token}, **others)), "green")  # type: ignore[arg-type]
        except ValidationError as error:
            say(f"That cannot be used: {error.errors()[0]['msg'].removeprefix('Value error, ')}", "red")
            continue
        except (TokenRevoked, Refused):
            say("That token was rejected. Copy it again.", "red")
            continue
        except CallFailed as error:
            say(f"The token could not be checked, and is saved all the same. {error}", "yellow")
        _save(name, token)
        return token
    return current


def _save(name: str, token: str) -> None:
    file = settings_file()
    file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    file.touch(0o600)
    file.chmod(0o600)
    set_key(file, name, token, quote_mode="never")
    say(f"Saved in {file}.")
    if os.environ.get(name) not in (None, "", token):
        say(f"The variable {name} is set to another token, and wins over the file. Unset it.", "yellow")
