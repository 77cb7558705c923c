"""`askedbefore sources`."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.action_settings import seen_by
from bot.cli.opening import open_community
from bot.cli.terminal import printable, say
from knowledge import sources
from knowledge.audit import OPERATOR, Editor
from knowledge.community import Community
from knowledge.errors import InputError
from knowledge.importers.telegram_html import author_key
from knowledge.privacy import forget_person
from knowledge.tables.imports import Import
from knowledge.tables.messages import Message
from knowledge.tables.sources import WITHOUT_QUESTIONS, Source, SourceKind

command = typer.Typer()

SourceName = Annotated[str, typer.Argument(metavar="SOURCE", help="Its number, key or title.")]
ChatName = Annotated[str, typer.Argument(metavar="CHAT", help="Its number, key or title.")]
ChatNames = Annotated[list[str], typer.Argument(metavar="CHAT…", help="Their numbers, keys or titles, or `all`.")]


@command.callback(invoke_without_command=True)
def list_by_default(context: typer.Context) -> None:
    """List what has been learned and who can see it, and change that."""
    if context.invoked_subcommand is None:
        list_sources()


@command.command("list")
def list_sources() -> None:
    """List the sources, with who can see each."""
    with open_community() as community, community.database.read() as session:
        stored = session.scalars(select(Source).where(Source.kind != SourceKind.DIRECT).order_by(Source.id)).all()
        unfinished = set(session.scalars(select(Import.source_id).where(Import.finished_at.is_(None))))
        for source in stored:
            questions, answered = sources.question_counts(community, source.id)
            say(f"{source.id}  {source.title}", "bold")
            say(f"   {source.key}", "dim")
            unit = WITHOUT_QUESTIONS.get(source.kind)
            say(f"   {unit}: {questions:,}" if unit else f"   questions: {questions:,}, answered: {answered:,}")
            say(f"   seen by: {seen_by(session, source)}")
            if source.id in unfinished:
                say("   An import has not finished. If it was stopped, run it again.", "yellow")
    if stored:
        say("\nTo change who sees one: askedbefore sources share|unshare NUMBER CHAT|all", "dim")
    else:
        say("There are no sources yet. Add one with `askedbefore import PATH`.")


@command.command()
def share(source: SourceName, chats: ChatNames) -> None:
    """Let chats, and their members in direct messages, get answers from a source."""
    _change_sharing(sources.share, source, chats)


@command.command()
def unshare(source: SourceName, chats: ChatNames) -> None:
    """Take a source back from chats. `all` takes back every share."""
    _change_sharing(sources.unshare, source, chats)


@command.command()
def link(source: SourceName, chat: ChatName) -> None:
    """Make an export part of the live chat that it came from, with that chat's audience. It cannot be undone."""
    with open_community() as community:
        linked = sources.link_source(community, _find(community, source).id, chat)
        with _audited(community, linked, "Linked an export to its chat") as session:
            _show_audience(session, session.get_one(Source, linked))


@command.command()
def remove(source: SourceName, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False) -> None:
    """Delete a source and all that was learned from it."""
    with open_community() as community:
        found = _find(community, source)
        questions, _ = sources.question_counts(community, found.id)
        if not yes:
            unit = WITHOUT_QUESTIONS.get(found.kind, "questions")
            typer.confirm(printable(f"Delete {found.title}, with its {unit} ({questions:,})?"), abort=True)
        with _audited(community, found.id, "Removed all that came from a source"):
            pass
        sources.remove_source(community, found.id)
    say(f"Removed {found.title}.")


@command.command()
def forget(
    name: Annotated[str, typer.Argument(metavar="NAME", help="As the export spells it.")],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False,
) -> None:
    """Erase what was written under a name in Telegram HTML exports, where /forgetme cannot tell whose it is."""
    key = author_key(name)
    with open_community() as community:
        with community.database.read() as session:
            count = session.scalar(select(func.count()).where(Message.author_key == key))
        if not count:
            raise InputError(f"No Telegram HTML export has messages by {name!r}. Spell the name as the export does.")
        if not yes:
            typer.confirm(printable(f"Erase the messages ({count:,}) of everyone called {name}?"), abort=True)
        forget_person(community, key)
        community.database.scrub()
    say(f"Erased the messages by {name}. No later import brings them back.")


def _change_sharing(change: Callable[[Session, Source, str], None], name: str, chats: list[str]) -> None:
    with open_community() as community:
        source_id = _find(community, name).id
        with _audited(community, source_id, "Changed who may quote a source") as session:
            source = session.get_one(Source, source_id)
            for chat in chats:
                change(session, source, chat)
            _show_audience(session, source)


def _find(community: Community, name: str) -> Source:
    with community.database.read() as session:
        return sources.find_source(session, name)


@contextmanager
def _audited(community: Community, source_id: int, summary: str) -> Iterator[Session]:
    with Editor(community, OPERATOR, {source_id}).editing(summary) as edit:
        edit.concerning(source_id)
        yield edit.session


def _show_audience(session: Session, source: Source) -> None:
    say(f"{source.title} (source {source.id}) is seen by: {seen_by(session, source)}")
