"""Show how the community's questions fare, and take requests for the weekly digest."""

from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Query, Response
from sqlalchemy import select

from bot.console.figures import count_figures
from bot.console.search import Filter
from bot.console.visit import Flag, Visiting
from knowledge.errors import InputError
from knowledge.tables.console import DigestReader
from knowledge.tables.threads import Thread

router = APIRouter()


@router.get("/dashboard")
def dashboard(
    visit: Visiting, days: Annotated[int, Query(ge=1, le=30)] = 30, until: Filter[date] = None, chat: Filter[int] = None
) -> Response:
    today = visit.now.date()
    last_day = min(until or today, today)
    figures = count_figures(visit.session, visit.scope, last_day, days, chat)
    in_chats = (Thread.source_id + 0).in_([each.id for each in visit.chats if chat in (None, each.id)])
    latest = select(Thread.asked_at).where(in_chats, Thread.asked_at <= visit.now).order_by(Thread.asked_at.desc())
    return visit.page(
        "dashboard.html",
        figures=figures,
        days=days,
        chat=chat,
        earlier=last_day - timedelta(days=days),
        later=last_day < today and last_day + timedelta(days=days),
        latest_question=None if figures.asked else visit.session.scalar(latest.limit(1)),
        gets_digest=visit.session.get(DigestReader, visit.scope.person.key) is not None,
    )


@router.post("/digest")
def choose_digest(visit: Visiting, wanted: Flag) -> Response:
    if visit.scope.is_operator:
        raise InputError("The digest is a direct message, so sign in with a link from the bot to ask for it.")
    person_key = visit.scope.person.key
    with visit.curator.editing("Asked for the weekly digest" if wanted else "Stopped the weekly digest") as edit:
        if wanted:
            edit.put(DigestReader, {"person_key": person_key}, due_at=visit.now)
        elif reader := edit.session.get(DigestReader, person_key):
            edit.remove(reader)
        edit.record.steps = []
    return visit.done(edit.record)
