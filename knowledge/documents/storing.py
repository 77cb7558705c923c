"""Keep passages as threads, so that audiences, citations and reports work as for any answer."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence

from sqlalchemy import ColumnElement, select, update

from knowledge.community import Community
from knowledge.documents.cutting import Passage, windows
from knowledge.drafts import AnswerDraft, ThreadDraft
from knowledge.store import save_threads
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Thread


def is_passage() -> ColumnElement[bool]:
    """The condition that a thread is a document's passage."""
    return Thread.source_id.in_(select(Source.id).where(Source.kind == SourceKind.DOCUMENT))


def document_of(key: str) -> str:
    """Return the path, within its source, of the document that a passage's thread is from."""
    return key.rpartition("#")[0]


def passage_drafts(document: str, passages: Sequence[Passage], page: str | None) -> Iterator[ThreadDraft]:
    """A passage is known by its words, so it keeps its id wherever it moves within its document."""
    times: Counter[str] = Counter()
    for position, passage in enumerate(passages):
        times[digest := hashlib.sha256(f"{passage.path}\n{passage.text}".encode()).hexdigest()[:16]] += 1
        url = f"{page}#{passage.anchor}" if page and passage.anchor else page
        yield ThreadDraft(
            key=f"{document}#{digest}-{times[digest]}",
            question=passage.path,
            answers=(AnswerDraft("passage", passage.text, url=url, confirmed=True),),
            other_phrasings=tuple(f"{passage.path}: {window}" for window in windows(passage.text)),
            url=url,
            position=position,
        )


def save_passages(community: Community, source_id: int, drafts: list[ThreadDraft], import_id: int) -> list[int]:
    """Return the ids of those that changed. One that has only moved has not."""
    by_key = {draft.key: draft for draft in drafts}
    stored = select(Thread.key, Thread.id, Thread.position, Answer.text).join(Answer)
    stored = stored.where(Thread.source_id == source_id, Thread.key.in_(by_key), Answer.key == "passage")
    with community.database.write() as session:
        # What was reported wrong has been rewritten.
        edited = [row.id for row in session.execute(stored) if row.text != by_key[row.key].answers[0].text]
        session.execute(update(Answer).where(Answer.thread_id.in_(edited)).values(review=None))
    changed = save_threads(community, source_id, drafts, import_id)
    with community.database.write() as session:
        moved = [row for row in session.execute(stored) if row.position != by_key[row.key].position]
        session.execute(update(Thread), [{"id": row.id, "position": by_key[row.key].position} for row in moved])
    return changed
