"""Where knowledge comes from, and where it has been shared."""

from datetime import datetime
from enum import StrEnum

from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column, relationship

from knowledge.tables.base import LASTING_IDS, Base, Id


class SourceKind(StrEnum):
    CHAT = "chat"
    DIRECT = "direct"
    FAQ = "faq"
    FORUM = "forum"
    DOCUMENT = "document"
    FACTS = "facts"


WITHOUT_QUESTIONS = {SourceKind.DOCUMENT: "passages", SourceKind.FACTS: "facts"}
"""The kinds whose threads are no entries, with what they are instead."""


class ChatState(StrEnum):
    PENDING = "pending"
    APPROVED = "approved"
    LEFT = "left"


class Mode(StrEnum):
    WATCH = "watch"
    ASKED = "asked"
    AUTO = "auto"


class Source(Base):
    """A chat, live or exported, or an imported file.

    A chat's key is its platform id ("slack:C0123", "telegram:-1001234"), so an export joins its live chat.
    """

    __tablename__ = "sources"
    __table_args__ = LASTING_IDS

    id: Mapped[Id]
    key: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[SourceKind]
    title: Mapped[str]
    shared_with_all: Mapped[bool] = mapped_column(default=False)
    base_url: Mapped[str | None]
    """Where its documents are published."""

    chat: Mapped["Chat | None"] = relationship(back_populates="source", passive_deletes="all")


class Chat(Base):
    """The live side of a source, as the platform last described it. It has its source's id."""

    __tablename__ = "chats"

    id: Mapped[int] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"), primary_key=True)
    state: Mapped[ChatState] = mapped_column(default=ChatState.PENDING)
    mode: Mapped[Mode] = mapped_column(default=Mode.ASKED)
    threshold: Mapped[float | None]
    paused_until: Mapped[datetime | None]
    workspace: Mapped[str | None]
    open_to_workspace: Mapped[bool] = mapped_column(default=False)
    has_outsiders: Mapped[bool] = mapped_column(default=True)
    anyone_can_join: Mapped[bool] = mapped_column(default=False)
    read_until: Mapped[datetime | None]
    """The time up to which its history has been read back from the platform."""

    source: Mapped[Source] = relationship(back_populates="chat", lazy="joined", innerjoin=True)


class Share(Base):
    __tablename__ = "shares"

    source_id: Mapped[int] = mapped_column(ForeignKey("sources.id", ondelete="CASCADE"), primary_key=True)
    chat_id: Mapped[int] = mapped_column(ForeignKey("chats.id", ondelete="CASCADE"), primary_key=True, index=True)
