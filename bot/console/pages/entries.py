"""Find and read entries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from fastapi.responses import RedirectResponse
from pydantic import BaseModel
from sqlalchemy import Exists, Select, exists, func, select, union_all
from sqlalchemy.orm import aliased, selectinload

from bot.console.scope import imported
from bot.console.search import Filter, contains, words_of
from bot.console.visit import PAGE_SIZE, Visit, Visiting, found
from knowledge.documents.storing import is_entry, is_passage
from knowledge.ranking import offerable, ranked
from knowledge.store import views
from knowledge.tables.drafting import Draft
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Origin, Phrasing, Thread

router = APIRouter()

_MOST_SHOWN = 20
_MOST_TO_PREVIEW = 10


class Search(BaseModel):
    q: str = ""
    source: Filter[int] = None
    show: Filter[Literal["repeated", "answered", "unanswered", "taught", "retired"]] = None
    start: int = 0
    item: int | None = None
    merge: int | None = None
    """The entry that the reader is finding a match for."""


@dataclass(frozen=True)
class Listed:
    first: Thread
    times_asked: int
    is_answered: bool
    preview: Answer | None

    @property
    def title(self) -> str | None:
        return next((each.text for each in self.first.generated_questions), None)


@dataclass(frozen=True)
class Opened:
    id: int
    threads: Sequence[Thread]
    times_asked: int
    offered: Sequence[Answer]
    others: Sequence[Answer]

    @staticmethod
    def other_phrasings(thread: Thread) -> list[Phrasing]:
        """Leave out those that are only the search's views of the question."""
        own = {thread.question, *views(thread.question, thread.body)}
        kept = (each for each in thread.phrasings if not each.removed)
        return [each for each in kept if each.text not in own or each.origin is Origin.GENERATED]


@router.get("/entries")
def entries(visit: Visiting, search: Annotated[Search, Query()]) -> Response:
    # Other pages link here for whatever the bot quoted.
    quoted = select(Thread).where(Thread.entry_id == search.item, is_passage(), visit.scope.sees(Thread.source_id))
    if search.item and (passage := visit.session.scalar(quoted)):
        return RedirectResponse(f"/passages?source={passage.source_id}&item={passage.id}", 303)
    ids = _find(visit, search)
    opened = _open(visit, search.item) if search.item else None
    # A merge or an undo may just have emptied the entry that the reader comes back to.
    if search.item and not opened and "did" not in visit.request.query_params:
        found(None)
    return visit.page(
        "entries.html",
        search=search,
        listed=_summarise(visit, ids[:PAGE_SIZE]),
        next_start=search.start + PAGE_SIZE if len(ids) > PAGE_SIZE else None,
        entry=opened or (_open(visit, ids[0]) if ids else None),
        merging=search.merge and _open(visit, search.merge),
    )


def _find(visit: Visit, search: Search) -> Sequence[int]:
    query = select(Thread.entry_id).where(visit.scope.sees(Thread.source_id), imported()).group_by(Thread.entry_id)
    query = query.where(Thread.retired == (search.show == "retired"))
    words = words_of(search.q)
    for word in words[:1]:
        # Reading both tables through once is quicker than looking up every thread's answers.
        asked = select(Thread.id).where(contains(Thread.question, word)).correlate(None)
        answered = select(Answer.thread_id).where(contains(Answer.text, word))
        query = query.where((Thread.id + 0).in_(union_all(asked, answered, *_phrased_with(word))))
    for word in words[1:]:
        is_phrased = (Thread.id + 0).in_(union_all(*_phrased_with(word)))
        query = query.where(
            contains(Thread.question, word) | Thread.answers.any(contains(Answer.text, word)) | is_phrased
        )
    query = query.where((Thread.source_id + 0 == search.source) & ~is_passage() if search.source else is_entry())
    match search.show:
        case "repeated":
            query = query.having(func.count() > 1).order_by(func.count().desc())
        case "answered" | "unanswered":
            query = query.where(_is_answered(visit) if search.show == "answered" else ~_is_answered(visit))
        case "taught":
            query = query.where((Thread.id + 0).in_(select(Answer.thread_id).where(Answer.origin == Origin.MODERATOR)))
    query = query.order_by(Thread.entry_id.desc()).offset(max(search.start, 0)).limit(PAGE_SIZE + 1)
    return visit.session.scalars(query).all()


def _phrased_with(word: str) -> tuple[Select[int], ...]:
    """Only FAQs, moderators and drafts add wordings. Reading all phrasings, with their vectors, is slow."""
    phrased = select(Phrasing.thread_id).where(~Phrasing.removed, contains(Phrasing.text, word))
    in_faqs = select(Thread.id).where(Thread.source_id.in_(select(Source.id).where(Source.kind == SourceKind.FAQ)))
    return (
        phrased.where(Phrasing.origin == Origin.MODERATOR),
        phrased.where(Phrasing.id.in_(select(Draft.phrasing_id))),
        phrased.where(Phrasing.thread_id.in_(in_faqs.correlate(None))),
    )


def _is_answered(visit: Visit) -> Exists:
    repeat = aliased(Thread)
    in_entry = (repeat.entry_id == Thread.entry_id, visit.scope.sees(repeat.source_id), Answer.thread_id == repeat.id)
    return exists().where(*in_entry, offerable(visit.now))


def _summarise(visit: Visit, entry_ids: Sequence[int]) -> list[Listed]:
    session, visible = visit.session, (visit.scope.sees(Thread.source_id), imported())
    grouped = select(func.min(Thread.id), func.count()).where(Thread.entry_id.in_(entry_ids), *visible)
    counts = dict(session.execute(grouped.group_by(Thread.entry_id)).all())
    listed = select(Thread, _is_answered(visit)).where(Thread.id.in_(counts)).options(selectinload(Thread.phrasings))
    firsts = session.execute(listed).all()
    few = [first.entry_id for first, _ in firsts if counts[first.id] <= _MOST_TO_PREVIEW]
    offered = (
        select(Thread.entry_id, Answer).join(Answer).where(Thread.entry_id.in_(few), *visible, offerable(visit.now))
    )
    answers = defaultdict(list)
    for entry_id, answer in session.execute(offered):
        answers[entry_id].append(answer)
    return [
        Listed(first, counts[first.id], is_answered, next(iter(ranked(answers[first.entry_id])), None))
        for first, is_answered in sorted(firsts, key=lambda row: entry_ids.index(row[0].entry_id))
    ]


def _open(visit: Visit, entry_id: int) -> Opened | None:
    session, visible = visit.session, (Thread.entry_id == entry_id, visit.scope.sees(Thread.source_id), imported())
    ids = sorted(session.scalars(select(Thread.id).where(*visible)))
    if not ids:
        return None
    shown = Thread.id.in_(ids[:1] + ids[1 - _MOST_SHOWN :])
    threads = session.scalars(select(Thread).where(shown).options(selectinload(Thread.phrasings)).order_by(Thread.id))
    answers = select(Answer).join(Thread)
    offered = ranked(session.scalars(answers.where(*visible, ~Thread.retired, offerable(visit.now))))
    others = ranked(set(session.scalars(answers.where(shown, visit.scope.owns(Thread.source_id)))).difference(offered))
    return Opened(entry_id, threads.all(), len(ids), offered[:_MOST_SHOWN], others[:_MOST_SHOWN])
