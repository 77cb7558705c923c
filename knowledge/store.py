"""Store learned threads, and delete them."""

import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, delete, exists, select
from sqlalchemy.orm import Session, selectinload

from knowledge.changes import note_changes
from knowledge.community import Community
from knowledge.drafts import AnswerDraft, ThreadDraft
from knowledge.encoding import packed
from knowledge.merging import merge_declared
from knowledge.tables.imports import Import
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Entry, Origin, Phrasing, Review, Thread
from nlu.focus import focus, leans_on_context, lone_questions
from nlu.words import word_ids

Item = TypeVar("Item")
Result = TypeVar("Result")
Wanted = dict[str, list[str]]
"""Each thread's phrasings, by its key."""
Built = dict[tuple[str, str], Phrasing]
"""The rows of those that are new, by key and text."""

# SQLite has one writer, and this many threads hold its lock for well under 100 ms.
_THREADS_PER_WRITE = 100
# A waiting writer only polls for the lock, so it has to stay free for a moment.
_PAUSE_SECONDS = 0.02


def batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def is_live() -> ColumnElement[bool]:
    """The condition that a thread is neither retired nor part of an unfinished import."""
    return ~Thread.retired & ~exists().where(Import.id == Thread.import_id, Import.finished_at.is_(None))


def views(question: str, body: str) -> list[str]:
    """Return what a thread is found by besides its question: a title with its body, or a long message's questions."""
    return [f"{question}\n{body}"] if body else lone_questions(question)


def build_phrasings(
    community: Community, texts: Sequence[str], origin: Origin = Origin.SOURCE, *, whole: bool = False
) -> list[Phrasing]:
    """Return rows ready to be added to a thread. This runs the encoder, so call it before the transaction."""
    encoder = community.models.encoder
    focused = [text if whole else focus(text) for text in texts]
    return [
        Phrasing(text=text, origin=origin, encoder=encoder.name, vector=packed(vector), words=word_ids(short).tobytes())
        for text, short, vector in zip(texts, focused, encoder.encode(focused), strict=True)
    ]


def save_threads(
    community: Community, source_id: int, drafts: Iterable[ThreadDraft], import_id: int | None = None
) -> list[int]:
    """Add or update threads, keeping what moderators did to them. Return the ids of those that changed."""
    changed: list[int] = []
    by_key = ({draft.key: draft for draft in batch} for batch in batches(drafts, _THREADS_PER_WRITE))
    for batch, (wanted, built) in _one_ahead(partial(_embed_new, community, source_id), by_key):
        changed += _write(community, source_id, batch, wanted, built, import_id)
        if len(batch) == _THREADS_PER_WRITE:
            time.sleep(_PAUSE_SECONDS)
    return changed


def delete_threads(session: Session, thread_ids: Iterable[int]) -> None:
    for batch in batches(thread_ids, 1000):
        entry_ids = session.scalars(delete(Thread).where(Thread.id.in_(batch)).returning(Thread.entry_id)).all()
        session.execute(delete(Entry).where(Entry.id.in_(entry_ids), ~Entry.threads.any()))
        note_changes(session, batch)


def _one_ahead(work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[tuple[Item, Result]]:
    """Yield each item with its result, while the next is worked on."""
    with ThreadPoolExecutor(1) as pool:
        started = deque[tuple[Item, Future[Result]]]()
        for item in items:
            started.append((item, pool.submit(work, item)))
            if len(started) > 1:
                yield started[0][0], started.popleft()[1].result()
        yield from ((item, result.result()) for item, result in started)


def _embed_new(community: Community, source_id: int, drafts: dict[str, ThreadDraft]) -> tuple[Wanted, Built]:
    in_batch = (Thread.source_id == source_id, Thread.key.in_(drafts))
    with community.database.read() as session:
        kind = session.get_one(Source, source_id).kind
        known = {
            tuple(row) for row in session.execute(select(Thread.key, Phrasing.text).join(Phrasing).where(*in_batch))
        }
    wanted = {key: _phrasings_of(draft, kind) for key, draft in drafts.items()}
    new = [(key, text) for key, texts in wanted.items() for text in texts if (key, text) not in known]
    rows = build_phrasings(community, [text for _, text in new], whole=kind is SourceKind.DOCUMENT) if new else []
    return wanted, dict(zip(new, rows, strict=True))


def _write(
    community: Community,
    source_id: int,
    drafts: dict[str, ThreadDraft],
    wanted: Wanted,
    built: Built,
    import_id: int | None,
) -> list[int]:
    in_batch = (Thread.source_id == source_id, Thread.key.in_(drafts))
    with community.database.write() as session:
        loaded = select(Thread).where(*in_batch).options(selectinload(Thread.phrasings), selectinload(Thread.answers))
        threads = {thread.key: thread for thread in session.scalars(loaded)}
        changed = []
        for key, draft in drafts.items():
            thread = threads.get(key) or Thread(source_id=source_id, key=key, import_id=import_id, entry=Entry())
            kept = [each for each in thread.phrasings if each.origin is not Origin.SOURCE or each.text in wanted[key]]
            have = {each.text for each in kept}
            added = [built[key, text] for text in wanted[key] if (key, text) in built and text not in have]
            if _assign(thread, _thread_values(draft) | {"phrasings": kept + added}) | _update_answers(thread, draft):
                changed.append(thread)
                session.add(thread)
        session.flush()
        note_changes(session, (thread.id for thread in changed))
        for thread in changed:
            if original_key := drafts[thread.key].duplicate_of:
                merge_declared(session, thread, original_key)
    return [thread.id for thread in changed]


def _phrasings_of(draft: ThreadDraft, kind: SourceKind) -> list[str]:
    """In a chat, "can anyone help?" is answered by what came with it, so it must never be found."""
    if kind is SourceKind.DOCUMENT:
        return list(dict.fromkeys(draft.other_phrasings))
    curated = kind is SourceKind.FAQ
    texts = dict.fromkeys(
        (draft.question, *draft.other_phrasings, *([] if curated else views(draft.question, draft.body)))
    )
    return [text for text in texts if curated or not leans_on_context(focus(text))]


def _thread_values(draft: ThreadDraft) -> dict[str, Any]:
    return {
        "question": draft.question,
        "body": draft.body,
        "asker_key": draft.asker and draft.asker.key,
        "asker_name": draft.asker and draft.asker.name,
        "asked_at": draft.asked_at,
        "url": draft.url,
    }


def _answer_values(draft: AnswerDraft) -> dict[str, Any]:
    return {name: value for name, value in vars(draft).items() if name != "author"} | {
        "author_key": draft.author and draft.author.key,
        "author_name": draft.author and draft.author.name,
        "message_keys": list(draft.message_keys),
    }


def _update_answers(thread: Thread, draft: ThreadDraft) -> bool:
    stored = {answer.key: answer for answer in thread.answers if answer.origin is Origin.SOURCE}
    answers = [answer for answer in thread.answers if answer.origin is not Origin.SOURCE]
    changed = False
    for each in {each.key: each for each in draft.answers}.values():
        answer = stored.get(each.key) or Answer()
        # A moderator passed the words that they read, not whatever the author turns them into.
        if answer.text != each.text and answer.review in (Review.PICKED, Review.APPROVED):
            answer.review = None
        changed |= _assign(answer, _answer_values(each))
        answers.append(answer)
    if set(answers) != set(thread.answers):
        thread.answers, changed = answers, True
    return changed


def _assign(row: object, values: dict[str, Any]) -> bool:
    differing = {name: value for name, value in values.items() if getattr(row, name) != value}
    for name, value in differing.items():
        setattr(row, name, value)
    return bool(differing)
