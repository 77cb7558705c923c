"""`askedbefore doctor`."""

from collections.abc import Callable, Iterator
from contextlib import suppress

import typer
from sqlalchemy import select

from bot.action_settings import ActionSettings, seen_by
from bot.adapter.findings import Finding, problem
from bot.chat.settings import ChatSettings
from bot.cli.opening import open_community
from bot.cli.terminal import say
from bot.console.settings import ConsoleSettings
from bot.logs import LogSettings
from bot.monitoring.settings import MonitorSettings
from bot.platform import CallFailed, TokenRevoked
from bot.settings import AnswerSettings, settings_file
from bot.slack import checkup as slack
from bot.slack.api import SlackApi
from bot.slack.settings import SlackSettings
from bot.telegram import checkup as telegram
from bot.telegram.api import TelegramApi
from bot.telegram.settings import TelegramSettings
from knowledge import sources
from knowledge.community import Community
from knowledge.errors import InputError
from knowledge.tables.sources import Chat, ChatState, Source, SourceKind
from nlu import rasa_environment
from nlu.catalog import ENCODERS, VERIFIER
from nlu.runtime import is_prepared

Check = Callable[[Community], Iterator[Finding]]


def command() -> None:
    """Name what is missing from the set-up, with the fix for each."""
    checks: dict[str, Check] = {"Settings": _settings, "Telegram": _telegram, "Slack": _slack}
    checks |= {"Models": _models, "Sources": _sources}
    problems = 0
    with open_community() as community:
        for title, check in checks.items():
            say(title, "bold")
            for finding in _completed(check(community)):
                problems += finding.is_problem
                mark, style = (
                    ("problem", "red") if finding.is_problem else ("note", "yellow") if finding.fix else ("ok", "")
                )
                say(f"  {mark:8}{finding.text}", style)
                if finding.fix:
                    say(f"  {'':8}{finding.fix}", "dim")
    say(f"\nProblems: {problems}" if problems else "\nNo problems.", "bold")
    raise typer.Exit(1 if problems else 0)


def _completed(findings: Iterator[Finding]) -> Iterator[Finding]:
    """Let the error that ends a check be its last finding."""
    try:
        yield from findings
    except InputError as error:
        yield problem(str(error), f"Correct it in {settings_file()} or in the environment.")
    except TokenRevoked as error:
        yield Finding(str(error), is_problem=True)
    except CallFailed as error:
        yield problem(str(error), "Check this machine's connection, and try again.")


def _settings(community: Community) -> Iterator[Finding]:
    yield Finding(f"The data folder is {community.home}, and the database {community.database.name}.")
    if (file := settings_file()).exists() and file.stat().st_mode & 0o077:
        yield problem(f"Other users of this machine may be able to read {file.name}.", f"chmod 600 {file}")
    # A malformed token is reported under its platform.
    with suppress(InputError):
        if not (TelegramSettings.load().token or SlackSettings.load().bot_token):
            yield problem("There is no token for Telegram or Slack.", "Run `askedbefore init`.")
    for group in (AnswerSettings, ChatSettings, ConsoleSettings, LogSettings, MonitorSettings):
        group.load()
    ActionSettings.load().check_complete()


def _telegram(community: Community) -> Iterator[Finding]:
    if (settings := TelegramSettings.load()).token:
        api, groups = TelegramApi(settings), _approved(community, "telegram")
        yield from telegram.findings(
            api, groups, settings.webhook_url, is_serving=community.database.is_locked("serve")
        )
    else:
        yield Finding("Not in use.")


def _slack(community: Community) -> Iterator[Finding]:
    if (settings := SlackSettings.load()).bot_token:
        yield from slack.findings(
            SlackApi(settings), _approved(community, "slack"), is_serving=community.database.is_locked("serve")
        )
    elif settings.app_token or settings.signing_secret:
        yield problem("The bot token is missing.", "Run `askedbefore init`.")
    else:
        yield Finding("Not in use.")


def _models(community: Community) -> Iterator[Finding]:
    models = (ENCODERS[community.models.encoder.name], VERIFIER)
    ready = {model.repository: is_prepared(model) for model in models}
    ready["Rasa"] = rasa_environment.is_prepared()
    for name, is_ready in ready.items():
        if is_ready:
            yield Finding(f"{name} is ready.")
        else:
            yield problem(f"{name} has not been fetched yet.", "Run `askedbefore setup`.")


def _sources(community: Community) -> Iterator[Finding]:
    with community.database.read() as session:
        stored = session.scalars(select(Source).where(Source.kind != SourceKind.DIRECT).order_by(Source.id)).all()
        for source in stored:
            readers, fix = seen_by(session, source), None
            if source.chat and source.chat.state is ChatState.PENDING:
                fix = f"To approve the chat: askedbefore chats approve {source.id}"
            elif readers == sources.NO_CHAT:
                fix = f"To change that: {sources.share_command(source)}"
            yield Finding(f"{source.title} (source {source.id}) is seen by: {readers}", fix)
    if not stored:
        yield Finding(
            "Nothing has been learned yet.", "Import a FAQ or a chat's export with `askedbefore import PATH`."
        )


def _approved(community: Community, platform: str) -> dict[str, str]:
    groups = select(Source).join(Chat).where(Source.kind == SourceKind.CHAT, Chat.state == ChatState.APPROVED)
    with community.database.read() as session:
        return {each.key: each.title for each in session.scalars(groups.where(Source.key.startswith(f"{platform}:")))}
