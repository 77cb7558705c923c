"""Which sources a reply may draw on, from who will read it."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from knowledge.tables.sources import Chat, ChatState, Share, Source, SourceKind


@dataclass(frozen=True)
class Audience:
    source_ids: frozenset[int]


def operator_audience(session: Session) -> Audience:
    """The operator at the command line sees everything."""
    return Audience(frozenset(session.scalars(select(Source.id))))


def audience_of(
    session: Session,
    chat: Chat,
    reader_is_in: Callable[[Chat], bool] = lambda _: False,
    unconfirmed: Collection[str] = (),
) -> Audience:
    """Return what may be quoted in `chat`. For a direct message, `reader_is_in` looks up the reader's groups.

    `unconfirmed` has the keys of chats that the platform failed to describe, which count as private and shared.
    """
    if chat.source.kind is SourceKind.DIRECT:
        approved = session.scalars(select(Chat).where(Chat.state == ChatState.APPROVED)).all()
        groups = [group for group in approved if group.source.kind is SourceKind.CHAT and reader_is_in(group)]
    elif chat.state is ChatState.APPROVED:
        groups = [chat]
    else:
        return Audience(frozenset())

    visible = {group.id for group in groups}
    if groups:
        visible.update(session.scalars(select(Share.source_id).where(Share.chat_id.in_(list(visible)))))
        visible.update(session.scalars(select(Source.id).where(Source.shared_with_all)))
    if chat.workspace and not chat.has_outsiders and chat.source.key not in unconfirmed:
        public = select(Chat.id).join(Source).where(Chat.workspace == chat.workspace, Chat.open_to_workspace)
        visible.update(session.scalars(public.where(Source.key.not_in(unconfirmed))))
    direct = session.scalars(select(Source.id).where(Source.kind == SourceKind.DIRECT, Source.id.in_(visible)))
    return Audience(frozenset(visible.difference(direct)))
