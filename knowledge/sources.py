"""Find, share, link and remove sources, and say who can see each."""

import re
import shlex
from typing import Any

from sqlalchemy import ColumnElement, Select, delete, func, select, update
from sqlalchemy.orm import Session, aliased

from knowledge.changes import note_changes
from knowledge.community import Community
from knowledge.drafting.announcements import drop_drafts_of
from knowledge.errors import InputError
from knowledge.learning.chat import relearn
from knowledge.learning.messages import paced
from knowledge.ranking import offerable
from knowledge.store import delete_threads
from knowledge.tables.drafting import Original, Rejection
from knowledge.tables.facts import FactVerdict
from knowledge.tables.imports import Import
from knowledge.tables.log import LoggedDecision
from knowledge.tables.messages import Message
from knowledge.tables.sources import Chat, ChatState, Share, Source, SourceKind
from knowledge.tables.threads import Answer, Thread

ALL = "all"
NO_CHAT = "no chat yet"

_KEYED_TABLES: tuple[Any, ...] = (Message, Thread)
_KEPT_BY_SOURCE: tuple[Any, ...] = (Import, FactVerdict, Original, Rejection)
_GROUP_KEY = re.compile(r"telegram:-\d+|slack:[CG][A-Z0-9]+")


def find_source(session: Session, name: str) -> Source:
    """Take its number, its key, or a title that no other source has."""
    if source := _find(session, select(Source), name):
        return source
    raise InputError(f"There is no source {name!r}. `askedbefore sources` lists them.")


def chat_key(session: Session, name: str) -> str:
    """Take a group's number, its key, which the bot need not have met, or the title of an approved one."""
    groups = select(Source).where(Source.kind == SourceKind.CHAT)
    # Anyone can add the bot to a group and give it any title.
    chat = _find(session, groups, name, Source.chat.has(Chat.state == ChatState.APPROVED))
    if _GROUP_KEY.fullmatch(key := chat.key if chat else name):
        return key
    raise InputError(
        f"There is no group or channel {name!r}. Name one from `askedbefore chats`, "
        "or give its key, such as telegram:-1001234567890 or slack:C0123ABCD."
    )


def source_with_key(session: Session, key: str) -> Source | None:
    return session.scalar(select(Source).where(Source.key == key))


def chat_source(session: Session, key: str) -> Source:
    """Return a chat's source, making one if the bot has not met the chat yet."""
    source = source_with_key(session, key) or Source(key=key, kind=SourceKind.CHAT, title=key)
    session.add(source)
    session.flush()
    return source


def share(session: Session, source: Source, chat_name: str) -> None:
    if source.kind is SourceKind.DIRECT:
        raise InputError("A direct message cannot be shared.")
    if chat_name.lower() == ALL:
        source.shared_with_all = True
    elif (reader := chat_source(session, chat_key(session, chat_name))) is not source:
        session.add(reader.chat or Chat(source=reader))
        session.flush()
        session.merge(Share(source_id=source.id, chat_id=reader.id))


def unshare(session: Session, source: Source, chat_name: str) -> None:
    """With "all", take back every share."""
    shares = delete(Share).where(Share.source_id == source.id)
    if chat_name.lower() == ALL:
        source.shared_with_all = False
        session.execute(shares)
    elif source.shared_with_all:
        raise InputError(
            f"{source.title} is shared with all chats. Run `askedbefore sources unshare {source.id} all`, "
            "and then share it with those that should keep it."
        )
    else:
        reader = select(Source.id).where(Source.key == chat_key(session, chat_name))
        session.execute(shares.where(Share.chat_id.in_(reader)))


def visibility(session: Session, source: Source) -> str:
    """Say where a source may be quoted. Members of those chats also get it in direct messages."""
    if source.kind is SourceKind.DIRECT:
        return "nobody: it is a direct message"
    if source.shared_with_all:
        is_public = session.scalar(select(Chat.id).where(Chat.state == ChatState.APPROVED, Chat.anyone_can_join))
        return "all approved chats" + (" (anyone can join some of them, so this publishes it)" if is_public else "")
    readers = []
    if source.chat and source.chat.state is ChatState.APPROVED:
        readers.append("the chat itself")
    elif _GROUP_KEY.fullmatch(source.key):
        readers.append("the chat itself, once the bot is approved there")
    if source.chat and source.chat.open_to_workspace:
        readers.append("its workspace, except where guests or outsiders read")
    shared = select(Chat).join(Share, Share.chat_id == Chat.id).where(Share.source_id == source.id).order_by(Chat.id)
    readers += map(_described, session.scalars(shared))
    return "; ".join(readers) or NO_CHAT


def share_command(source: Source, chat_name: str = "CHAT") -> str:
    return f"askedbefore sources share {source.id} {shlex.quote(chat_name)}"


def question_counts(community: Community, source_id: int) -> tuple[int, int]:
    """Return how many questions a source has, and how many of them have an answer that may be offered."""
    threads = select(func.count(Thread.id)).where(Thread.source_id == source_id, ~Thread.retired)
    answered = threads.where(Thread.id.in_(select(Answer.thread_id).where(offerable(community.clock()))))
    with community.database.read() as session:
        return session.scalar(threads) or 0, session.scalar(answered) or 0


def remove_source(community: Community, source_id: int) -> None:
    """Delete all that came from a source. A live chat keeps its approval, settings and roles."""
    with community.database.locked("import"):
        with community.database.write() as session:
            if source := session.get(Source, source_id):
                unshare(session, source, ALL)
            # If this is interrupted, importing again must not find that there is nothing to do.
            session.execute(update(Import).where(Import.source_id == source_id).values(digest=None))
        for session, ids in paced(community, _ids(community, select(Thread.id).where(Thread.source_id == source_id))):
            delete_threads(session, ids)
        # Tombstones stay, or an export would bring deleted messages back.
        _delete_paced(community, Message, (Message.source_id == source_id) & ~Message.is_tombstone)
        _delete_paced(community, LoggedDecision, LoggedDecision.chat_id == source_id)
        with community.database.write() as session:
            for table in _KEPT_BY_SOURCE:
                session.execute(delete(table).filter_by(source_id=source_id))
            session.execute(delete(Source).where(Source.id == source_id, ~Source.chat.has()))


def link_source(community: Community, source_id: int, chat_name: str) -> int:
    """Make an export part of a live chat, whose audience it then has. Return the chat's source id."""
    with community.database.locked("import"):
        with community.database.write() as session:
            export = session.get_one(Source, source_id)
            if export.key == (key := chat_key(session, chat_name)):
                return source_id
            check_linkable(export)
            chat = chat_source(session, key)
            if chat.title == key:
                chat.title = export.title
            # The chat's own copy of a message takes the export's place, and may have been edited or deleted since.
            in_chat = select(Message.key).filter_by(source_id=chat.id).correlate(None)
            drafted = select(Message).join(Original).where(Original.source_id == source_id, Message.key.in_(in_chat))
            for message in session.scalars(drafted).all():
                drop_drafts_of(session, message)
        overlaps = False
        for table in _KEYED_TABLES:
            live = aliased(table)
            own = select(table.id).where(table.source_id == source_id)
            is_live = select(live.id).where(live.source_id == chat.id, live.key == table.key).exists()
            overlaps |= bool(_ids(community, own.where(is_live).limit(1)))
            for session, ids in paced(community, _ids(community, own)):
                session.execute(update(table).where(table.id.in_(ids), ~is_live).values(source_id=chat.id))
                note_changes(session, ids if table is Thread else ())
        with community.database.write() as session:
            for table in _KEPT_BY_SOURCE:
                session.execute(update(table).filter_by(source_id=source_id).values(source_id=chat.id))
        remove_source(community, source_id)
        if overlaps:
            relearn(community, chat.id)
        return chat.id


def check_linkable(export: Source) -> None:
    if export.kind is not SourceKind.CHAT or export.chat is not None:
        raise InputError(
            f"{export.title} is not an export that lacks its chat, so it cannot become part of another. "
            f"To let another chat quote it, run `{share_command(export)}`."
        )


def _find(session: Session, among: Select[Source], name: str, *by_title: ColumnElement[bool]) -> Source | None:
    is_number = name.isascii() and name.isdigit() and len(name) < 10
    if exact := session.scalar(among.where(Source.id == int(name) if is_number else Source.key == name)):
        return exact
    titles = session.scalars(among.where(*by_title).order_by(Source.id))
    titled = [each for each in titles if each.title.casefold().lstrip("#") == name.casefold().lstrip("#")]
    if len(titled) > 1:
        numbers = ", ".join(f"{each.id} ({each.key})" for each in titled)
        raise InputError(f"Several are called {name!r}. Give the number of one: {numbers}.")
    return next(iter(titled), None)


def _described(chat: Chat) -> str:
    remarks = ["anyone can join it, so this publishes"] if chat.anyone_can_join else []
    if chat.state is not ChatState.APPROVED:
        remarks.append("once it is approved")
    return chat.source.title + (f" ({', '.join(remarks)})" if remarks else "")


def _delete_paced(community: Community, table: Any, condition: ColumnElement[bool]) -> None:
    for session, ids in paced(community, _ids(community, select(table.id).where(condition))):
        session.execute(delete(table).where(table.id.in_(ids)))


def _ids(community: Community, query: Select[int]) -> list[int]:
    with community.database.read() as session:
        return list(session.scalars(query))
