"""Approve a chat. This only writes to the tables, so it works from any process."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from bot.chat import outbox
from bot.events import Spot
from knowledge.audience import audience_of
from knowledge.tables.delivery import Purpose
from knowledge.tables.sources import Chat, ChatState, Source, SourceKind


def approve(session: Session, chat: Chat, now: datetime) -> None:
    if chat.state is not ChatState.APPROVED:
        chat.state = ChatState.APPROVED
        outbox.enqueue(session, f"welcome:{chat.id}:{now.isoformat()}", Purpose.WELCOME, Spot(chat.source.key), now)


def offered_sources(session: Session, chat: Chat) -> list[Source]:
    """Return the sources that the chat cannot see, but could be given. Imported ones come first."""
    hidden = Source.id.not_in(audience_of(session, chat).source_ids | {chat.id})
    sources = session.scalars(select(Source).where(hidden, Source.kind != SourceKind.DIRECT).order_by(Source.id))
    return sorted(sources, key=lambda source: source.chat is not None)
