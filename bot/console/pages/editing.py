"""Teach entries and change them."""

from datetime import datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlalchemy import func, select

from bot.console.search import Filter
from bot.console.visit import Flag, Text, Visit, Visiting, found
from knowledge.errors import InputError
from knowledge.learning.chat import conversation_of
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Thread

router = APIRouter()

Hours = Annotated[Filter[int], Form()]
Ids = Annotated[list[int], Form()]


@router.get("/teach")
def blank(visit: Visiting) -> Response:
    return visit.page("teach.html", sources=_teachable(visit))


@router.post("/teach")
def teach(
    visit: Visiting, source: Annotated[int, Form()], question: Text = "", text: Text = "", hours: Hours = None
) -> Response:
    if visit.own_source(source) not in _teachable(visit):
        raise InputError("Entries are taught to a chat or a FAQ.")
    taught = visit.curator.teach(source, question, text, expires_at=_expiry(visit, hours))
    with visit.community.database.read() as session:
        return visit.done(taught, to=f"/entries?item={session.get_one(Thread, taught.thread_id).entry_id}")


@router.get("/answers/{answer_id}/share")
def offer_sharing(visit: Visiting, answer_id: int) -> Response:
    answer = found(visit.session.get(Answer, answer_id))
    source = visit.own_source(answer.thread.source_id)
    return visit.page("share.html", answer=answer, chats=[each for each in visit.chats if each.chat and each != source])


@router.post("/answers/{answer_id}/share")
def share(visit: Visiting, answer_id: int, chat: Annotated[int, Form()]) -> Response:
    if visit.own_source(chat) not in visit.chats:
        raise InputError("Entries are shared with a group or a channel.")
    return visit.done(visit.curator.share(answer_id, chat))


@router.post("/entries/merge")
def merge(visit: Visiting, item: Ids) -> Response:
    """Merge into the oldest of the entries, or into the one that the moderator can only read."""
    owned = func.count().filter(visit.scope.owns(Thread.source_id))
    seen = select(Thread.entry_id).where(Thread.entry_id.in_(item), visit.scope.sees(Thread.source_id))
    ordered = seen.group_by(Thread.entry_id).order_by(owned == func.count(), Thread.entry_id)
    into = found(visit.session.scalars(ordered).first())
    return visit.done(visit.curator.merge(item, into), to=f"/entries?item={into}")


@router.post("/entries/retire")
def retire(visit: Visiting, item: Ids, retired: Flag = True) -> Response:
    return visit.each(item, lambda entry_id: [visit.curator.retire(entry_id, retired=retired)])


@router.get("/threads/{thread_id}")
def whole_thread(visit: Visiting, thread_id: int) -> Response:
    thread = found(visit.session.get(Thread, thread_id))
    visit.own_source(thread.source_id)
    return visit.page(
        "thread.html", thread=thread, messages=conversation_of(visit.session, thread.source_id, thread.key)
    )


@router.post("/threads/{thread_id}/answer")
def answer(visit: Visiting, thread_id: int, text: Text = "", hours: Hours = None) -> Response:
    return visit.done(visit.curator.answer(thread_id, text, expires_at=_expiry(visit, hours)))


@router.post("/threads/{thread_id}/phrasings")
def add_phrasing(visit: Visiting, thread_id: int, text: Text = "") -> Response:
    return visit.done(visit.curator.add_phrasing(thread_id, text))


@router.post("/threads/{thread_id}/reword")
def reword(visit: Visiting, thread_id: int, text: Text = "") -> Response:
    return visit.done(visit.curator.reword(thread_id, text))


@router.post("/threads/{thread_id}/split")
def split(visit: Visiting, thread_id: int) -> Response:
    return visit.done(visit.curator.split(thread_id))


@router.post("/phrasings/{phrasing_id}/remove")
def remove_phrasing(visit: Visiting, phrasing_id: int) -> Response:
    return visit.done(visit.curator.remove_phrasing(phrasing_id))


@router.post("/answers/{answer_id}/pick")
def pick(visit: Visiting, answer_id: int) -> Response:
    return visit.done(visit.curator.pick(answer_id))


@router.post("/answers/{answer_id}/correct")
def correct(visit: Visiting, answer_id: int, text: Text = "", in_chat: Flag = False) -> Response:
    return visit.done(visit.curator.correct(answer_id, text, in_chat=in_chat))


@router.post("/answers/{answer_id}/retract")
def retract(visit: Visiting, answer_id: int) -> Response:
    return visit.done(visit.curator.retract(answer_id))


def _teachable(visit: Visit) -> list[Source]:
    return [*visit.chats, *visit.sources(visit.scope.own, SourceKind.FAQ)]


def _expiry(visit: Visit, hours: int | None) -> datetime | None:
    return visit.now + timedelta(hours=hours) if hours else None
