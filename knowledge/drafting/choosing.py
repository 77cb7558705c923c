"""Choose the texts of a source that are worth drafts, and line them up."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, islice

from sqlalchemy import delete, exists, func, select
from sqlalchemy.orm import Session, contains_eager

from knowledge.community import Community
from knowledge.documents.storing import document_name
from knowledge.errors import InputError
from knowledge.ranking import LIKELY, offerable, ranked
from knowledge.store import is_live
from knowledge.tables.drafting import Original
from knowledge.tables.imports import Import
from knowledge.tables.messages import Message
from knowledge.tables.people import Person, Role
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.state import State
from knowledge.tables.threads import Answer, Origin, Thread
from nlu.focus import subject_words
from nlu.language import is_english

DRAFTABLE = (SourceKind.DOCUMENT, SourceKind.CHAT, SourceKind.FORUM)
# Minutes of writing, and as much as a moderator would review.
TEXTS_PER_ROUND = 200

_RAMBLING_CHARACTERS, _WORDS_OF_A_TITLE = 140, 2
_ANNOUNCEMENT_CHARACTERS = 80


@dataclass(frozen=True)
class Round:
    """How far a source is, in texts."""

    done: int
    left: int
    failure: str | None


def round_of(session: Session, source_id: int) -> Round:
    total, done = session.execute(
        select(func.count(), func.count(Original.digest)).where(Original.source_id == source_id)
    ).one()
    failure = session.get(State, _failure_name(source_id))
    return Round(done, total - done, failure.value["text"] if failure else None)


def start_round(community: Community, source_id: int) -> None:
    """Line up the next texts that have no drafts yet, unless some are in line already."""
    with community.database.read() as session:
        source = session.get_one(Source, source_id)
        if source.kind not in DRAFTABLE:
            raise InputError("Questions are drafted only for documents, chats and forums.")
        if session.scalar(select(Import.id).filter_by(source_id=source_id, finished_at=None).limit(1)):
            raise InputError(f"An import into {source.title} has not finished. Wait for it, or run it again.")
        answers = list(islice(_answers(session, source, community.clock()), TEXTS_PER_ROUND))
        posts = list(islice(_announcements(session, source), TEXTS_PER_ROUND))
    with community.database.write() as session:
        if round_of(session, source_id).left:
            return
        stop_round(session, source_id)
        # Any of them may have been deleted meanwhile.
        originals = [Original(message_id=each) for each in posts if session.get(Message, each)]
        originals += [Original(thread_id=a.thread_id, answer_id=a.id) for a in answers if session.get(Answer, a.id)]
        for original in originals[:TEXTS_PER_ROUND]:
            original.source_id = source_id
            session.add(original)


def stop_round(session: Session, source_id: int, failure: str | None = None) -> None:
    """The drafts that have been written stay."""
    session.execute(delete(Original).filter_by(source_id=source_id, digest=None))
    session.execute(delete(State).filter_by(name=_failure_name(source_id)))
    if failure:
        session.add(State(name=_failure_name(source_id), value={"text": failure}))


def _failure_name(source_id: int) -> str:
    return f"drafting_failed:{source_id}"


def _answers(session: Session, source: Source, now: datetime) -> Iterator[Answer]:
    """Yield each passage in order, or the best answer of each thread that needs a title, the newest first."""
    is_document = source.kind is SourceKind.DOCUMENT
    answers = session.scalars(
        select(Answer)
        .join(Thread)
        .where(Thread.source_id == source.id, Thread.origin == Origin.SOURCE, is_live(), offerable(now))
        .where(Answer.expires_at.is_(None), ~exists().where(Original.thread_id == Thread.id))
        .order_by(*((document_name(), Thread.position) if is_document else ()), Thread.id.desc())
        .options(contains_eager(Answer.thread))
        .execution_options(yield_per=500)
    )
    with answers:
        for thread, own in groupby(answers, lambda answer: answer.thread):
            if (is_document or _needs_title(thread.question)) and is_english((best := ranked(own)[0]).text):
                yield best


def _needs_title(question: str) -> bool:
    return len(question) > _RAMBLING_CHARACTERS or len(subject_words(question)) < _WORDS_OF_A_TITLE


def _announcements(session: Session, source: Source) -> Iterator[int]:
    """Yield the posts of staff, moderators or the channel itself that neither ask nor reply, the newest first."""
    if source.kind is not SourceKind.CHAT:
        return
    appointed = select(Role.person_key).where(Role.chat_id == source.id, Role.is_staff | Role.is_moderator)
    owners = select(Person.key).where(Person.is_owner)
    tells = func.coalesce(Message.asks, 0) < LIKELY
    posts = session.execute(
        select(Message.id, Message.key, Message.text)
        .where(Message.source_id == source.id, Message.thread_key.is_(None), Message.reply_to.is_(None))
        .where((Message.author_key == source.key) | (Message.author_key.in_(appointed.union(owners)) & tells))
        .where(func.length(Message.text) >= _ANNOUNCEMENT_CHARACTERS)
        .where(~exists().where(Original.message_id == Message.id))
        .order_by(Message.sent_at.desc().nulls_last(), Message.id.desc())
    ).all()
    answering = select(Answer.message_keys).join(Thread).where(Thread.source_id == source.id, Answer.score >= LIKELY)
    answers = {key for keys in session.scalars(answering) for key in keys} if posts else set()
    yield from (post.id for post in posts if post.key not in answers and is_english(post.text))
