"""Read the passages of a source's documents, and withhold or restore one."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel
from sqlalchemy import select
from sqlalchemy.orm import selectinload

from bot.console.scope import imported
from bot.console.search import Filter, contains, words_of
from bot.console.visit import PAGE_SIZE, Visiting, found
from knowledge.documents.prose import prose
from knowledge.documents.storing import document_name, document_of, is_passage
from knowledge.ranking import ranked
from knowledge.tables.sources import SourceKind
from knowledge.tables.threads import Answer, Review, Thread

router = APIRouter()


class Search(BaseModel):
    q: str = ""
    source: Filter[int] = None
    show: Filter[Literal["withheld"]] = None
    start: int = 0
    item: int | None = None


@router.get("/passages")
def passages(visit: Visiting, search: Annotated[Search, Query()]) -> Response:
    visible = select(Thread).where(is_passage(), visit.scope.sees(Thread.source_id), imported())
    query = visible.where(*([Thread.source_id == search.source] if search.source else []))
    for word in words_of(search.q):
        query = query.where(contains(Thread.question, word) | Thread.answers.any(contains(Answer.text, word)))
    if search.show:
        query = query.where(Thread.answers.any(Answer.review.in_([Review.REPORTED, Review.REJECTED])))
    query = query.order_by(Thread.source_id, document_name(), Thread.position).options(selectinload(Thread.answers))
    listed = visit.session.scalars(query.offset(max(search.start, 0)).limit(PAGE_SIZE + 1)).all()
    opened = found(visit.session.scalar(visible.where(Thread.id == search.item))) if search.item else None
    return visit.page(
        "passages.html",
        search=search,
        sources=visit.sources(visit.scope.seen, SourceKind.DOCUMENT),
        listed=listed[:PAGE_SIZE],
        next_start=search.start + PAGE_SIZE if len(listed) > PAGE_SIZE else None,
        passage=opened or next(iter(listed), None),
        document_of=document_of,
        prose=prose,
        ranked=ranked,
    )


@router.post("/answers/{answer_id}/restore")
def restore(visit: Visiting, answer_id: int) -> Response:
    return visit.done(visit.curator.approve(answer_id))
