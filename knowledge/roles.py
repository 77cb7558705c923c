"""Who is an owner, and what people are in each chat."""

from typing import Literal
from uuid import uuid4

from sqlalchemy import select
from sqlalchemy.orm import Session

from knowledge.tables.people import Person, Role
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.state import State

Title = Literal["moderator", "staff", "expert", "bridge"]

RELEARN = "relearn:"
"""With a source's id, this names the note that its messages must be learned again. `serve` acts on it."""


def person_of(session: Session, key: str, name: str | None = None) -> Person:
    """Return a person's row, adding it if need be."""
    person = session.get(Person, key) or Person(key=key)
    if name and not person.forgotten_at:
        person.name = name
    session.add(person)
    session.flush()
    return person


def owners(session: Session) -> list[str]:
    return list(session.scalars(select(Person.key).where(Person.is_owner)))


def is_owner(session: Session, person_key: str) -> bool:
    return person_key in owners(session)


def appoint(
    session: Session, person_key: str, chat_id: int, title: Title, *, holds: bool = True, name: str | None = None
) -> None:
    """Give a person a title in one chat, or take it away."""
    person_of(session, person_key, name)
    role = session.get(Role, (person_key, chat_id)) or Role(person_key=person_key, chat_id=chat_id)
    setattr(role, f"is_{title}", holds)
    session.add(role)
    if title == "staff":
        note_relearning(session, chat_id)


def note_relearning(session: Session, source_id: int) -> None:
    session.merge(State(name=f"{RELEARN}{source_id}", value={"note": uuid4().hex}))


def holders(session: Session, chat_id: int, title: Title) -> set[str]:
    return set(session.scalars(select(Role.person_key).where(Role.chat_id == chat_id, getattr(Role, f"is_{title}"))))


def moderated_sources(session: Session, person_key: str) -> frozenset[int]:
    """An owner moderates every source but direct messages, which only the operator sees."""
    sources = select(Source.id).where(Source.kind != SourceKind.DIRECT)
    if not is_owner(session, person_key):
        sources = sources.join(Role, Role.chat_id == Source.id).where(Role.person_key == person_key, Role.is_moderator)
    return frozenset(session.scalars(sources))


def moderates(session: Session, person_key: str, source_id: int) -> bool:
    return source_id in moderated_sources(session, person_key)
