"""Replay a chat's past month, and see what each threshold would have let the bot say."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Form, Query, Response
from sqlalchemy import select
from sqlalchemy.orm import joinedload, selectinload

from bot.console.figures import is_a_response
from bot.console.jobs import Job
from bot.console.search import Filter
from bot.console.visit import PAGE_SIZE, Visit, Visiting
from bot.replay import Remark, Replay, replay
from knowledge.tables.threads import Answer, Thread

router = APIRouter()


@router.get("/replay")
def show(
    visit: Visiting,
    chat: Filter[int] = None,
    threshold: Annotated[float | None, Query(gt=0, le=1)] = None,
    start: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    source = visit.own_source(chat) if chat else None
    job = source and visit.jobs.get(("replay", source.id))
    result: Replay | None = job.result if job else None
    if result is None:
        return visit.page("replay.html", source=source, job=job, result=None)
    threshold = threshold or result.threshold
    remarks = result.at(threshold)[start:]
    return visit.page(
        "replay.html",
        source=source,
        job=job,
        result=result,
        threshold=threshold,
        remarks=_in_words(visit, remarks[:PAGE_SIZE]),
        next_start=start + PAGE_SIZE if len(remarks) > PAGE_SIZE else None,
    )


@router.post("/replay")
def begin(visit: Visiting, chat: Annotated[int, Form()]) -> Response:
    def work(job: Job) -> Replay:
        return replay(visit.community, visit.pipeline, chat, partial(job.report, "Replaying questions"))

    visit.jobs.start(("replay", visit.own_source(chat).id), "Replay", work)
    return visit.done(to=f"/replay?chat={chat}")


def _in_words(visit: Visit, remarks: Sequence[Remark]) -> list[tuple[Thread, Answer, float]]:
    """Leave out what has been deleted or unshared since the replay ran."""
    asked = select(Thread).where(Thread.id.in_([remark.thread_id for remark in remarks]))
    threads = {
        t.id: t for t in visit.session.scalars(asked.options(selectinload(Thread.answers.and_(is_a_response()))))
    }
    quoted = (
        select(Answer).where(Answer.id.in_([remark.answer_id for remark in remarks])).options(joinedload(Answer.thread))
    )
    answers = {a.id: a for a in visit.session.scalars(quoted) if a.thread.source_id in visit.scope.quotable}
    return [
        (threads[remark.thread_id], answers[remark.answer_id], remark.confidence)
        for remark in remarks
        if remark.thread_id in threads and remark.answer_id in answers
    ]
