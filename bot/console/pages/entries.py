"""Find and read entries."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel
from sqlalchemy import exists, func, select
from sqlalchemy.orm import aliased, selectinload

from bot.console.scope import imported
from bot.console.search import Filter, contains, with_words
from bot.console.visit import PAGE_SIZE, Visit, Visiting, found
from knowledge.ranking import offerable, ranked
from knowledge.tables.threads import Answer, Origin, Thread

router = APIRouter()

_MOST_THREADS = 30
_MOST_ANSWERS = 30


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
    best: Answer | None


@dataclass(frozen=True)
class Opened:
    id: int
    threads: Sequence[Thread]
    times_asked: int
    offered: Sequence[Answer]
    others: Sequence[Answer]


@router.get("/entries")
def entries(visit: Visiting, search: Annotated[Search, Query()]) -> Response:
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
    query = query.where(
        with_words(
            search.q,
            lambda word: (
                contains(Thread.question, word)
                | (Thread.id + 0).in_(select(Answer.thread_id).where(contains(Answer.text, word)))
            ),
        )
    )
    if search.source:
        query = query.where(Thread.source_id + 0 == search.source)
    repeat = aliased(Thread)
    in_entry = (repeat.entry_id == Thread.entry_id, visit.scope.sees(repeat.source_id), Answer.thread_id == repeat.id)
    is_answered = exists().where(*in_entry, offerable(visit.now))
    match search.show:
        case "repeated":
            query = query.having(func.count() > 1).order_by(func.count().desc())
        case "answered" | "unanswered":
            query = query.where(is_answered if search.show == "answered" else ~is_answered)
        case "taught":
            query = query.where((Thread.id + 0).in_(select(Answer.thread_id).where(Answer.origin == Origin.MODERATOR)))
    query = query.order_by(Thread.entry_id.desc()).offset(max(search.start, 0)).limit(PAGE_SIZE + 1)
    return visit.session.scalars(query).all()


def _summarise(visit: Visit, entry_ids: Sequence[int]) -> list[Listed]:
    visible = (Thread.entry_id.in_(entry_ids), visit.scope.sees(Thread.source_id), imported())
    counts = dict(
        visit.session.execute(select(func.min(Thread.id), func.count()).where(*visible).group_by(Thread.entry_id)).all()
    )
    firsts = {thread.entry_id: thread for thread in visit.session.scalars(select(Thread).where(Thread.id.in_(counts)))}
    answers = defaultdict(list)
    for entry_id, answer in visit.session.execute(
        select(Thread.entry_id, Answer).join(Answer).where(*visible, offerable(visit.now))
    ):
        answers[entry_id].append(answer)
    return [
        Listed(firsts[each], counts[firsts[each].id], next(iter(ranked(answers[each])), None)) for each in entry_ids
    ]


def _open(visit: Visit, entry_id: int) -> Opened | None:
    visible = (Thread.entry_id == entry_id, visit.scope.sees(Thread.source_id), imported())
    threads = visit.session.scalars(
        select(Thread).where(*visible).options(selectinload(Thread.phrasings)).order_by(Thread.id)
    ).all()
    if not threads:
        return None
    answers = select(Answer).join(Thread).where(*visible)
    offered = ranked(visit.session.scalars(answers.where(offerable(visit.now))))
    others = ranked(set(visit.session.scalars(answers.where(visit.scope.owns(Thread.source_id)))).difference(offered))
    return Opened(entry_id, _first_and_latest(threads), len(threads), offered[:_MOST_ANSWERS], others[:_MOST_ANSWERS])


def _first_and_latest(threads: Sequence[Thread]) -> list[Thread]:
    return [threads[0], *threads[1:][1 - _MOST_THREADS :]]
