"""`askedbefore init`."""

import json
import os
from collections.abc import Callable
from typing import Annotated, TypeVar

import typer
from dotenv import dotenv_values, set_key
from pydantic import HttpUrl, ValidationError

from bot.adapter.webhooks import WebhookSettings
from bot.cli.terminal import say
from bot.platform import CallFailed, Refused, TokenRevoked
from bot.settings import SettingsGroup, settings_file
from bot.slack.api import SlackApi
from bot.slack.checkup import APP_TOKEN_STEPS, SIGNING_SECRET_STEPS
from bot.slack.manifest import manifest
from bot.slack.settings import SlackSettings
from bot.telegram.api import TelegramApi
from bot.telegram.settings import TelegramSettings
from knowledge.errors import InputError

Settings = TypeVar("Settings", bound=TelegramSettings | SlackSettings)


def command(
    webhook_url: Annotated[
        str | None, typer.Option(help="Receive events at this public address. `none` goes back to needing none.")
    ] = None,
    slack_manifest: Annotated[
        bool, typer.Option("--slack-manifest", help="Only print the Slack app's manifest.")
    ] = False,
) -> None:
    """Ask for the Telegram and Slack tokens, check them and save them."""
    if slack_manifest:
        print(json.dumps(manifest(_address(SlackSettings, webhook_url)), indent=2))
        return
    if typer.confirm("Set up Telegram?", default=True):
        _set_up_telegram(webhook_url)
    if typer.confirm("\nSet up Slack?", default=True):
        _set_up_slack(webhook_url)
    say("\nNext: `askedbefore doctor` checks the rest, and `askedbefore serve` starts the bot.")


def _set_up_telegram(webhook_url: str | None) -> None:
    address = _address(TelegramSettings, webhook_url)
    say("Send /newbot to @BotFather (https://t.me/BotFather). It answers with a token.")
    if _ask("Bot token", TelegramSettings, "token", lambda settings: f"This is @{TelegramApi(settings).me.username}."):
        _save_address(TelegramSettings, address)
        say("Add the bot to your group as an admin. It needs none of an admin's rights, but otherwise sees little.")


def _set_up_slack(webhook_url: str | None) -> None:
    def check_bot_token(settings: SlackSettings) -> str:
        return f"This is the workspace {SlackApi(settings).me.team_name}."

    def check_app_token(settings: SlackSettings) -> str:
        SlackApi(settings).socket_url()
        return "Socket Mode works."

    address = _address(SlackSettings, webhook_url)
    say("At https://api.slack.com/apps, choose Create New App > From a manifest, and paste this:\n")
    print(json.dumps(manifest(address), indent=2))
    say("\nAn app that exists takes it under App Manifest.")
    say("Under Install App, install it to your workspace. That shows its Bot User OAuth Token.")
    if not (token := _ask("Bot token", SlackSettings, "bot_token", check_bot_token)):
        return
    say(SIGNING_SECRET_STEPS if address else APP_TOKEN_STEPS)
    if address:
        verify = "While `askedbefore serve` runs, have Slack verify the address under Event Subscriptions."
        secret = _ask("Signing Secret", SlackSettings, "signing_secret", lambda _: verify, bot_token=token)
    else:
        secret = _ask("App-level token", SlackSettings, "app_token", check_app_token, bot_token=token)
    if secret:
        _save_address(SlackSettings, address)
        say("Type /invite @askedbefore in each channel that it should answer in.")


def _address(group: type[Settings], given: str | None) -> HttpUrl | None:
    """Return the platform's public address: the one given, or else the one in the settings."""
    given = _current(_name(group, "webhook_url")) if given is None else given
    if not given or given.lower() == "none":
        return None
    try:
        return _with_only(group, webhook_url=given).webhook_url
    except ValidationError as error:
        raise InputError(f"The webhook's address cannot be used: {_cause(error)}") from None


def _save_address(group: type[SettingsGroup], address: HttpUrl | None) -> None:
    if (_current(name := _name(group, "webhook_url")) or "") != str(address or ""):
        _save(name, str(address or ""))
    if address:
        port = WebhookSettings.load()
        say(f"Make your proxy pass {address} on to {port.webhook_host}:{port.webhook_port}.")


def _ask(
    label: str, group: type[Settings], field: str, check: Callable[[Settings], str], **others: str | None
) -> str | None:
    """Return a token once it is checked and saved. An empty answer leaves things as they are."""
    current = _current(name := _name(group, field))
    prompt = f"{label} (hidden; Enter {'keeps the current one' if current else 'skips'})"
    while token := str(typer.prompt(prompt, "", hide_input=True, show_default=False)).strip():
        try:
            say(check(_with_only(group, **{field: token}, **others)), "green")
        except ValidationError as error:
            say(f"That cannot be used: {_cause(error)}", "red")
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
        say(f"The variable {name} is set to something else, and wins over the file. Unset it.", "yellow")


def _with_only(group: type[Settings], **values: str | None) -> Settings:
    """Leave out what else is asked for here: it may be broken, and is about to be replaced."""
    asked = dict.fromkeys(("token", "bot_token", "app_token", "signing_secret", "webhook_url"))
    return group(_env_file=settings_file(), **asked | values)  # type: ignore[arg-type]


def _name(group: type[SettingsGroup], field: str) -> str:
    return f"{group.model_config.get('env_prefix')}{field.upper()}"


def _current(name: str) -> str | None:
    return os.environ.get(name) or dotenv_values(settings_file()).get(name)


def _cause(error: ValidationError) -> str:
    return error.errors()[0]["msg"].removeprefix("Value error, ")
