"""Erase messages and people, for good and down to the bytes."""

import os
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from sqlalchemy import ColumnElement, delete, func, select, update
from sqlalchemy.orm import Session

from knowledge.changes import note_changes
from knowledge.community import Community
from knowledge.learning.authors import forgotten_people
from knowledge.learning.chat import forget_author, forget_posts
from knowledge.posts import Post
from knowledge.roles import person_of
from knowledge.store import delete_threads
from knowledge.tables.delivery import Incoming, Step
from knowledge.tables.log import LoggedDecision
from knowledge.tables.messages import Message
from knowledge.tables.people import Person, Role
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Origin, Phrasing, Thread

_FORGOTTEN = "forgotten.txt"
_ERASED_AT_ONCE = 200


def taught_key(message_key: str) -> str:
    """Return the key of an answer that a moderator made from a member's message, which has to follow that message."""
    return f"taught:{message_key}"


def overwrite_copies(session: Session, source_id: int, post: Post) -> None:
    """Replace a message's old words in the log, and in what was taught from it."""
    logged = _logged(source_id, [post.key]) & LoggedDecision.text.not_in(["", post.text])
    _delete_taught_questions(session, logged)
    session.execute(update(LoggedDecision).where(logged).values(text=post.text))
    for answer in session.scalars(select(Answer).where(_taught_from(source_id, [post.key]), Answer.text != post.text)):
        # The moderator taught the words that they read, not whatever the author turns them into.
        answer.text, answer.review, answer.held_for = post.text, None, "edited"
        note_changes(session, [answer.thread_id])


def erase_messages(community: Community, source_id: int, keys: Sequence[str]) -> None:
    with community.database.write() as session:
        _blank_decisions(session, _logged(source_id, keys))
        _delete_answers(session, _taught_from(source_id, keys))
    forget_posts(community, source_id, keys)


def may_store(session: Session, source_id: int, post: Post) -> bool:
    """Its author has not been forgotten, and it has not been erased, which can be reported before it is."""
    forgotten = select(Person.forgotten_at).filter_by(key=post.author.key if post.author else None)
    erased = select(Message.is_tombstone).filter_by(source_id=source_id, key=post.key)
    return not (session.scalar(forgotten) or session.scalar(erased))


def forget_person(community: Community, person_key: str) -> None:
    """The key also goes into a file beside the database, so that restoring an older database does not undo this."""
    if person_key not in _listed(community):
        append_line(community.home / _FORGOTTEN, person_key)
    with community.database.write() as session:
        person = person_of(session, person_key)
        person.name, person.forgotten_at = None, community.clock()
        session.execute(update(Role).filter_by(person_key=person_key).values(is_expert=False))
        stored = update(Incoming).where(Incoming.person_key == person_key, Incoming.step != Step.RESPOND)
        session.execute(stored.values(step=Step.DONE, event=None, person_key=None))
        _blank_decisions(session, LoggedDecision.asker_key == person_key)
        _delete_answers(session, Answer.author_key == person_key)
        delete_threads(session, session.scalars(select(Thread.id).filter_by(asker_key=person_key)).all())
    forget_author(community, person_key)


def reapply_forgetting(community: Community) -> None:
    """Forget again whoever a restored database, or an interrupted erasure, still knows."""
    if listed := _listed(community):
        with community.database.read() as session:
            marked = forgotten_people(session)
            remaining = set(
                session.scalars(select(Message.author_key).where(Message.author_key.in_(listed)).distinct())
            )
        for key in listed:
            if key not in marked or key in remaining:
                forget_person(community, key)


def list_forgotten(community: Community) -> None:
    """Add to the file whoever was forgotten by a worker with a data folder of its own."""
    with community.database.read() as session:
        forgotten = forgotten_people(session)
    for key in forgotten.difference(_listed(community)):
        append_line(community.home / _FORGOTTEN, key)


def erase_older_than(community: Community, cutoff: datetime) -> None:
    """Erase chat messages and logged questions. Imported files and forums stay, as do moderators' own answers."""
    with community.database.read() as session:
        chat_ids = session.scalars(select(Source.id).where(Source.kind == SourceKind.CHAT)).all()
    for chat_id in chat_ids:
        old = select(Message.key).where(Message.source_id == chat_id, Message.sent_at < cutoff, ~Message.is_tombstone)
        while True:
            with community.database.read() as session:
                keys = session.scalars(old.limit(_ERASED_AT_ONCE)).all()
            if not keys:
                break
            erase_messages(community, chat_id, keys)
    with community.database.write() as session:
        _blank_decisions(session, (LoggedDecision.decided_at < cutoff) & (LoggedDecision.text != ""))


def append_line(path: Path, line: str) -> None:
    """Return once the line is on the disk."""
    with path.open("a", encoding="utf-8") as file:
        # The line break comes first, so that a line cut short by a full disk cannot run into this one.
        file.write(f"\n{line}")
        file.flush()
        os.fsync(file.fileno())


def _listed(community: Community) -> list[str]:
    path = community.home / _FORGOTTEN
    return [line for line in path.read_text("utf-8").splitlines() if line] if path.exists() else []


def _logged(source_id: int, message_keys: Sequence[str]) -> ColumnElement[bool]:
    return (LoggedDecision.chat_id == source_id) & LoggedDecision.message_key.in_(message_keys)


def _taught_from(source_id: int, message_keys: Sequence[str]) -> ColumnElement[bool]:
    in_source = Answer.thread_id.in_(select(Thread.id).where(Thread.source_id == source_id))
    return in_source & Answer.key.in_(map(taught_key, message_keys))


def _delete_taught_questions(session: Session, which: ColumnElement[bool]) -> None:
    """When a moderator answers a logged question that started no thread, its opening words are copied into one."""
    same_asker = (LoggedDecision.chat_id == Thread.source_id) & (LoggedDecision.asker_key == Thread.asker_key)
    is_copy = func.substr(LoggedDecision.text, 1, func.length(Phrasing.text)) == Phrasing.text
    taught = select(Thread.id).where(Thread.origin == Origin.MODERATOR).join(Phrasing).join(LoggedDecision, same_asker)
    delete_threads(session, set(session.scalars(taught.where(which, is_copy))))


def _blank_decisions(session: Session, which: ColumnElement[bool]) -> None:
    """The rows stay, so that counts and members' reports of wrong answers do."""
    _delete_taught_questions(session, which)
    session.execute(update(LoggedDecision).where(which).values(text="", asker_key=None))


def _delete_answers(session: Session, which: ColumnElement[bool]) -> None:
    note_changes(session, session.scalars(delete(Answer).where(which).returning(Answer.thread_id)).all())
