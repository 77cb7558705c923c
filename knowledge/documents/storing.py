"""Keep passages as threads, so that audiences, citations and reports work as for any answer."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence

from sqlalchemy import ColumnElement, func, select

from knowledge.community import Community
from knowledge.documents.cutting import Passage, windows
from knowledge.drafts import AnswerDraft, ThreadDraft
from knowledge.store import save_threads
from knowledge.tables.sources import WITHOUT_QUESTIONS, Source, SourceKind
from knowledge.tables.threads import Thread

_DIGEST_LENGTH = 16


def is_passage() -> ColumnElement[bool]:
    """The condition that a thread is a document's passage."""
    return Thread.source_id.in_(select(Source.id).where(Source.kind == SourceKind.DOCUMENT))


def is_entry() -> ColumnElement[bool]:
    """The condition that a thread asks a question: it is neither a passage nor a fact."""
    return Thread.source_id.not_in(select(Source.id).where(Source.kind.in_(WITHOUT_QUESTIONS)))


def document_name() -> ColumnElement[str]:
    """`document_of`, for a query."""
    return func.substr(Thread.key, 1, func.length(Thread.key) - _DIGEST_LENGTH - 1)


def document_of(key: str) -> str:
    """Return the path, within its source, of the document that a passage's thread is from."""
    return key.rpartition("#")[0]


def passage_drafts(document: str, passages: Sequence[Passage], page: str | None) -> Iterator[ThreadDraft]:
    """A passage is known by its words, so it keeps its id wherever it moves within its document."""
    times: Counter[str] = Counter()
    for position, passage in enumerate(passages):
        times[words := f"{passage.path}\n{passage.text}"] += 1
        digest = hashlib.sha256(f"{times[words]} {words}".encode()).hexdigest()[:_DIGEST_LENGTH]
        url = f"{page}#{passage.anchor}" if page and passage.anchor else page
        yield ThreadDraft(
            key=f"{document}#{digest}",
            question=passage.path,
            answers=(AnswerDraft("passage", passage.text, url=url, confirmed=True),),
            other_phrasings=tuple(f"{passage.path}: {window}" for window in windows(passage.text)),
            url=url,
            position=position,
        )


def save_passages(community: Community, source_id: int, drafts: list[ThreadDraft], import_id: int) -> list[int]:
    """Return the ids of those that changed. One that has only moved has not."""
    changed = save_threads(community, source_id, drafts, import_id)
    positions = {draft.key: draft.position for draft in drafts}
    with community.database.write() as session:
        for thread in session.scalars(select(Thread).where(Thread.source_id == source_id, Thread.key.in_(positions))):
            thread.position = positions[thread.key]
    return changed
