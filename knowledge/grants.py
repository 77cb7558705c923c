"""Keep an older database from giving back the shares, approvals and roles that a newer one no longer has.

The two are compared by keys, since they need not have given the same ids.
"""

from collections.abc import Iterator
from typing import get_args

from sqlalchemy import select
from sqlalchemy.orm import Session, aliased

from knowledge.roles import Title, appoint, holders, owners
from knowledge.sources import ALL, share, unshare
from knowledge.tables.people import Person
from knowledge.tables.sources import Chat, ChatState, Share, Source, SourceKind


def withhold(past: Session, present: Session) -> list[str]:
    """Leave in `past` only what `present` allows too. Return a line for each thing that was taken away."""
    return [line for narrow in (_shares, _approvals, _roles) for line in narrow(past, present)]


def _shares(past: Session, present: Session) -> Iterator[str]:
    """A source that has been removed comes back for nobody: it may have been removed for what it says."""
    allowed = _readers(present)
    groups = {chat.source.key: chat.source.title for chat in _groups(past)}
    for key, readers in _readers(past).items():
        still = allowed.get(key, set())
        if ALL in still or readers <= still:
            continue
        source = past.scalars(select(Source).filter_by(key=key)).one()
        unshare(past, source, ALL)
        for reader in still.intersection(groups if ALL in readers else readers):
            share(past, source, reader)
        lost = "all chats" if ALL in readers else ", ".join(sorted(groups[each] for each in readers - still))
        yield f"the share of {source.title} (source {source.id}) with {lost}"


def _approvals(past: Session, present: Session) -> Iterator[str]:
    states = {chat.source.key: chat.state for chat in _groups(present)}
    for chat in _groups(past):
        state = states.get(chat.source.key, ChatState.PENDING)
        if chat.state is ChatState.APPROVED and state is not ChatState.APPROVED:
            chat.state = state
            yield f"the approval of {chat.source.title} (chat {chat.id})"


def _roles(past: Session, present: Session) -> Iterator[str]:
    for key in sorted(set(owners(past)).difference(owners(present))):
        past.get_one(Person, key).is_owner = False
        yield f"{key} as an owner"
    ids = {chat.source.key: chat.id for chat in _groups(present)}
    for chat in _groups(past):
        for title in get_args(Title):
            for key in sorted(holders(past, chat.id, title) - holders(present, ids.get(chat.source.key, 0), title)):
                appoint(past, key, chat.id, title, holds=False)
                yield f"{key} as {title} in {chat.source.title} (chat {chat.id})"


def _groups(session: Session) -> list[Chat]:
    return list(session.scalars(select(Chat).join(Source).where(Source.kind == SourceKind.CHAT).order_by(Chat.id)))


def _readers(session: Session) -> dict[str, set[str]]:
    readers = {key: {ALL} for key in session.scalars(select(Source.key).where(Source.shared_with_all))}
    chat = aliased(Source)
    shares = select(Source.key, chat.key).join_from(Source, Share).join(chat, chat.id == Share.chat_id)
    for key, reader in session.execute(shares.where(chat.kind == SourceKind.CHAT)):
        readers.setdefault(key, set()).add(reader)
    return readers
