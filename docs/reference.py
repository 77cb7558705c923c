"""Write commands.md and settings.md from the code: `.venv/bin/python -m docs.reference`. A test checks for drift."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

from bot.action_settings import ActionSettings
from bot.adapter.webhooks import WebhookSettings
from bot.chat.settings import ChatSettings
from bot.cli.main import COMMANDS, build_app
from bot.console.settings import ConsoleSettings
from bot.logs import LogSettings
from bot.monitoring.settings import MonitorSettings
from bot.settings import AnswerSettings, DatabaseSettings
from bot.slack.settings import SlackSettings
from bot.telegram.settings import TelegramSettings

FOLDER = Path(__file__).parent
_GROUPS = (
    AnswerSettings,
    TelegramSettings,
    SlackSettings,
    WebhookSettings,
    ChatSettings,
    ConsoleSettings,
    DatabaseSettings,
    MonitorSettings,
    LogSettings,
    ActionSettings,
)

_COMMANDS = """# Commands

In a clone, `./run ARGS` sets up what is missing and runs `askedbefore ARGS`. Results go to standard output, and
progress and errors to standard error. [Answering](answering.md) explains the JSON.
"""
_SETTINGS = """# Settings

Set these in the environment, or as `NAME=value` lines in `settings.env` in the data folder. The environment wins.
The first two are read from the environment only.

| setting | default | meaning |
| --- | --- | --- |
| `ASKEDBEFORE_HOME` | the user's data folder | The data folder: the database, settings and phrases. |
| `ASKEDBEFORE_CACHE` | the user's cache folder | The models and Rasa's environment. It can be deleted. |"""


def _command_lines(command: Any, name: str) -> Iterator[str]:
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    usage = (f"{each.name.upper()}{'…' * (each.nargs == -1)}" for each in arguments)
    usage = (word if each.required else f"[{word}]" for word, each in zip(usage, arguments, strict=True))
    yield f"## `{' '.join([name, *usage])}`\n\n{' '.join(command.help.split())}\n"
    labels = {each: f"{each.name.upper() if each in arguments else ', '.join(each.opts)}" for each in command.params}
    if described := [f"- `{label}`: {each.help}" for each, label in labels.items() if each.help]:
        yield "\n".join(described) + "\n"
    for subname, subcommand in getattr(command, "commands", {}).items():
        yield from _command_lines(subcommand, f"{name} {subname}")


def pages() -> dict[str, str]:
    commands = typer.main.get_command(build_app(list(COMMANDS))).commands
    settings = [
        f"| `{group.model_config['env_prefix']}{name.upper()}` "
        f"| {'' if field.default is None else f'`{field.default}`'} "
        f"| {field.description} |"
        for group in _GROUPS
        for name, field in group.model_fields.items()
    ]
    return {
        "commands.md": "\n".join(
            [_COMMANDS, *(line for name in COMMANDS for line in _command_lines(commands[name], name))]
        ),
        "settings.md": "\n".join([_SETTINGS, *settings, ""]),
    }


if __name__ == "__main__":
    for page, text in pages().items():
        (FOLDER / page).write_text(text, encoding="utf-8")
