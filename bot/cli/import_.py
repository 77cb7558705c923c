"""`askedbefore import`."""

import shlex
import sys
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn
from sqlalchemy import select

from bot.action_settings import seen_by
from bot.cli.opening import open_community
from bot.cli.terminal import printable, say
from bot.importing import import_paths
from knowledge.community import Community
from knowledge.errors import InputError
from knowledge.importers.options import ImportOptions
from knowledge.importers.report import Report, SourceReport, sample_link
from knowledge.sources import NO_CHAT, share, share_command
from knowledge.tables.sources import Chat, ChatState, Source, SourceKind


def command(
    paths: Annotated[list[Path], typer.Argument(metavar="PATH…", help="Files, folders, or zip or 7z archives.")],
    shared_with: Annotated[
        list[str] | None,
        typer.Option("--share", metavar="CHAT", help="Let this chat quote it, or `all` approved chats. Repeatable."),
    ] = None,
    chat: Annotated[
        str | None, typer.Option("--chat", metavar="CHAT", help="The live chat that this is an export of.")
    ] = None,
    base_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address of the site, forum or workspace, for links.")
    ] = None,
    subject: Annotated[
        str | None,
        typer.Option(metavar="COLUMN", help="Read a table as facts about this column. Each other one is a relation."),
    ] = None,
) -> None:
    """Learn from a chat export, a forum dump, a FAQ, documents or facts. Repeating it adds nothing twice."""
    options = ImportOptions(tuple(shared_with or ()), chat, base_url, subject=subject)
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with open_community() as community:
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task("Reading", total=None)

            def show_progress(stage: str, done: int, total: int | None) -> None:
                counted = f"{stage} ({done:,})" if done and total is None else stage
                bar.update(task, description=printable(counted), completed=done, total=total)

            report = import_paths(community, paths, options, show_progress)
        _show_learned(community, report)
        if sys.stdin.isatty() and sys.stdout.isatty():
            _offer_sharing(community, report)
        _show_audiences(community, report)
    if report.questions:
        say("\nTry:", "bold")
        for question in report.questions:
            say(f"  askedbefore ask {shlex.quote(question)}")
    if any(each.kind is SourceKind.FACTS for each in report.sources):
        say("\nTo look for more such facts in your threads and documents: askedbefore facts")


def _show_learned(community: Community, report: Report) -> None:
    say("Learned:", "bold")
    for each in report.sources:
        say(f"  {each.title}: {_summary(each)}")
        if each.kind is SourceKind.DOCUMENT and each.questions:
            link = sample_link(community, each.source_id)
            say(f"    its links look like {link}" if link else "    for links to it, add --base-url URL", "dim")
    if report.skipped:
        say("\nSkipped:", "bold")
        for what, count in report.skipped.items():
            say(f"  {what}: {count:,}")
    for note in report.notes:
        say(f"\n{note}", "yellow")


def _summary(source: SourceReport) -> str:
    counts = f"{source.unit} read: {source.read:,}"
    if source.has_questions:
        counts += f", questions: {source.questions:,}, answered: {source.answered:,}"
    changes = {"new or changed": source.changed, "removed": source.removed}
    return f"{counts} ({', '.join(f'{n:,} {what}' for what, n in changes.items() if n) or 'no change'})"


def _offer_sharing(community: Community, report: Report) -> None:
    """Ask about files that no chat can see. A chat's export is shared only on request."""
    unseen = [
        each
        for each in report.sources
        if each.kind is not SourceKind.CHAT and each.changed and each.visibility == NO_CHAT
    ]
    if not unseen:
        return
    say(f"\nWhich chats may quote {', '.join(each.title for each in unseen)}?", "bold")
    with community.database.read() as session:
        groups = select(Chat).join(Source).where(Chat.state == ChatState.APPROVED, Source.kind == SourceKind.CHAT)
        for chat in session.scalars(groups):
            warning = " (anyone can join it, so this publishes)" if chat.anyone_can_join else ""
            say(f"  {chat.id}  {chat.source.title}{warning}")
    while True:
        chosen = typer.prompt("Give their numbers or keys, `all` or `none`", default="none").replace(",", " ").split()
        try:
            with community.database.write() as session:
                for name in (name for name in chosen if name.lower() != "none"):
                    for each in unseen:
                        share(session, session.get_one(Source, each.source_id), name)
        except InputError as error:
            say(str(error), "red")
        else:
            return


def _show_audiences(community: Community, report: Report) -> None:
    say("\nWho can see it, besides you at the command line:", "bold")
    with community.database.read() as session:
        for each in report.sources:
            source = session.get_one(Source, each.source_id)
            say(f"  {source.title}: {seen_by(session, source)}")
            undo = f"askedbefore sources unshare {source.id} all"
            say(f"    to change that: {undo if source.shared_with_all else share_command(source)}", "dim")
    say("  CHAT is a chat's number or key from `askedbefore chats`, or `all`.", "dim")
