"""`askedbefore chats`."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated, cast

import typer
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from bot.chat import approval
from bot.chat.phrases import SHIPPED
from bot.cli.opening import open_community
from bot.cli.terminal import say
from knowledge import roles, sources
from knowledge.audience import operator_audience
from knowledge.audit import OPERATOR, Edit, Editor
from knowledge.errors import InputError
from knowledge.privacy import forget_person
from knowledge.tables.delivery import Incoming, Step
from knowledge.tables.sources import Chat, ChatState, Mode, Source, SourceKind

command = typer.Typer()


class Title(StrEnum):
    MODERATOR = "moderator"
    STAFF = "staff"
    BRIDGE = "bridge"


def _person_key(key: str) -> str:
    if not re.fullmatch(r"telegram:-?\d+|slack:[A-Z0-9]+", key):
        raise InputError(f"{key!r} is not a person's key, such as telegram:4567 or slack:U0123ABCD.")
    return key


ChatName = Annotated[str, typer.Argument(metavar="CHAT", help="Its number or key, or an approved chat's title.")]
PersonKey = Annotated[
    str, typer.Argument(metavar="PERSON", help="telegram:4567 or slack:U0123ABCD.", callback=_person_key)
]
Remove = Annotated[bool, typer.Option("--remove", help="Take the role away.")]


@command.callback(invoke_without_command=True)
def list_by_default(context: typer.Context) -> None:
    """List and approve chats, set their modes, and appoint people."""
    if context.invoked_subcommand is None:
        list_chats()


@command.command("list")
def list_chats() -> None:
    """List the groups and channels, with their modes and roles."""
    with open_community() as community, community.database.read() as session:
        chats = session.scalars(select(Chat).join(Source).where(Source.kind == SourceKind.CHAT).order_by(Chat.id)).all()
        for chat in chats:
            say(f"{chat.id}  {chat.source.title}", "bold")
            say(f"   {chat.source.key}", "dim")
            say(f"   {_standing(chat)}")
            for title in Title:
                if keys := roles.holders(session, chat.id, cast(roles.Title, title)):
                    say(f"   {title}: {', '.join(sorted(keys))}")
            set_aside = select(func.count(Incoming.id)).filter_by(chat_key=chat.source.key, step=Step.SET_ASIDE)
            if count := session.scalar(set_aside):
                say(f"   events set aside after failing: {count}", "yellow")
        if not chats:
            say("There are no chats yet. Run `askedbefore serve`, and add the bot to one.")
        say(f"\nOwners: {', '.join(roles.owners(session)) or 'none yet'}")


@command.command()
def approve(chat: ChatName) -> None:
    """Let the bot learn and answer in a chat."""
    with _editing(chat, "Approved a chat") as (edit, found):
        approval.approve(edit.session, found, edit.record.made_at)
        say(f"{found.source.title} is approved.")
        if offered := approval.offered_sources(edit.session, found):
            say("It can also be given answers from these sources:")
            for source in offered:
                say(f"  {sources.share_command(source, str(found.id))}  # {source.title}")
            if found.anyone_can_join:
                say("Anyone can join it, so sharing a source with it publishes that source.", "yellow")


@command.command()
def mode(chat: ChatName, mode: Mode) -> None:
    """watch: only log. asked: also reply when asked. auto: also reply to overheard questions."""
    with _editing(chat, f"Set the mode to {mode}") as (edit, found):
        edit.set(found, mode=mode)
        say(f"{found.source.title}: {_standing(found)}")


@command.command()
def appoint(chat: ChatName, person: PersonKey, title: Title = Title.MODERATOR, remove: Remove = False) -> None:
    """Make someone a moderator of a chat, or mark them as staff or a bridge."""
    with _editing(chat, f"{'Unmarked' if remove else 'Marked'} {person} as {title}") as (edit, found):
        roles.appoint(edit.session, person, found.id, cast(roles.Title, title), holds=not remove)
        say(f"{person} is {'no longer' if remove else 'now'} marked as {title} in {found.source.title}.")


@command.command()
def owner(person: PersonKey, remove: Remove = False) -> None:
    """Make someone an owner, who approves chats and moderates all of them."""
    with open_community() as community, community.database.write() as session:
        roles.person_of(session, person).is_owner = not remove
    say(f"{person} is {'no longer' if remove else 'now'} an owner.")


@command.command()
def forget(person: PersonKey, yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask.")] = False) -> None:
    """Do for someone what /forgetme does."""
    if not yes:
        typer.confirm(f"Erase all that {person} wrote, and never store more?", abort=True)
    with open_community() as community:
        forget_person(community, person)
    say(f"{person} is forgotten.")


@command.command()
def phrases() -> None:
    """Print the bot's phrases, to be translated and saved as phrases.toml in the data folder."""
    typer.echo(SHIPPED.read_bytes(), nl=False)


@contextmanager
def _editing(chat_name: str, summary: str) -> Iterator[tuple[Edit, Chat]]:
    with open_community() as community:
        with community.database.write() as session:
            chat_id, everything = _chat_named(session, chat_name).id, operator_audience(session).source_ids
        with Editor(community, OPERATOR, everything).editing(summary) as edit:
            edit.concerning(chat_id)
            yield edit, edit.get(Chat, chat_id)


def _chat_named(session: Session, name: str) -> Chat:
    """A chat can be set up by its key before the bot has met it."""
    source = sources.chat_source(session, sources.chat_key(session, name))
    chat = source.chat or Chat(source=source)
    session.add(chat)
    session.flush()
    return chat


def _standing(chat: Chat) -> str:
    if chat.state is ChatState.PENDING:
        return f"waits for approval: askedbefore chats approve {chat.id}"
    return f"approved, mode {chat.mode}" if chat.state is ChatState.APPROVED else "the bot is not in it"
