"""What one person may see and change in the console. Every query that a page makes starts from here."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, SQLColumnExpression, select, true
from sqlalchemy.orm import Session

from knowledge.audience import audience_of, operator_audience
from knowledge.audit import OPERATOR
from knowledge.community import Community
from knowledge.curation import Curator
from knowledge.posts import Author
from knowledge.roles import moderated_sources
from knowledge.tables.console import Upload
from knowledge.tables.imports import Import
from knowledge.tables.people import Person
from knowledge.tables.sources import Chat, Share, Source, SourceKind
from knowledge.tables.threads import Thread

SourceColumn = SQLColumnExpression[int] | SQLColumnExpression[int | None]


@dataclass(frozen=True)
class Scope:
    """Three sets of sources, each within the next."""

    person: Author
    is_owner: bool
    own: frozenset[int]
    """The chats that they moderate and the files that they uploaded: theirs to read whole, and to change."""
    seen: frozenset[int]
    """With the files that are shared with their chats: theirs to search and export."""
    quotable: frozenset[int]
    """With the other chats that the bot may quote in theirs: shown only where it has matched one."""

    @property
    def is_operator(self) -> bool:
        return self.person == OPERATOR

    def owns(self, source_id: SourceColumn) -> ColumnElement[bool]:
        return self._among(source_id, self.own)

    def sees(self, source_id: SourceColumn) -> ColumnElement[bool]:
        return self._among(source_id, self.seen)

    def may_quote(self, source_id: SourceColumn) -> ColumnElement[bool]:
        return self._among(source_id, self.quotable)

    def curator(self, community: Community) -> Curator:
        return Curator(community, self.person, {*self.own, None} if self.is_operator else self.own)

    def _among(self, source_id: SourceColumn, allowed: frozenset[int]) -> ColumnElement[bool]:
        # Adding 0 keeps the planner off the indexes by source, which would have it read and sort a whole chat.
        return true() if self.is_operator else (source_id + 0).in_(allowed)


def scope_of(session: Session, person_key: str) -> Scope | None:
    """Return None for someone who moderates nothing."""
    if person_key == OPERATOR.key:
        everything = operator_audience(session).source_ids
        return Scope(OPERATOR, True, everything, everything, everything)
    person = session.get(Person, person_key)
    own = moderated_sources(session, person_key)
    if person is None or not (own or person.is_owner):
        return None
    author = Author(person.key, person.name)
    if person.is_owner:
        return Scope(author, True, own, own, own)

    # A file stops being theirs once it reaches a chat that is not.
    elsewhere = select(Share.source_id).where(Share.chat_id.not_in(own))
    uploaded = select(Source.id).join(Upload).where(Upload.person_key == person_key, ~Source.chat.has())
    own |= set(session.scalars(uploaded.where(~Source.shared_with_all, Source.id.not_in(elsewhere))))
    chats = session.scalars(select(Chat).where(Chat.id.in_(own))).all()
    quotable = own.union(*(audience_of(session, chat).source_ids for chat in chats))
    files = session.scalars(select(Source.id).where(Source.id.in_(quotable), Source.kind != SourceKind.CHAT))
    return Scope(author, False, own, own.union(files), quotable)


def imported() -> ColumnElement[bool]:
    """The condition that a thread is not part of an unfinished import."""
    return Thread.import_id.is_(None) | Thread.import_id.not_in(select(Import.id).where(Import.finished_at.is_(None)))
