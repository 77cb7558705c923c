"""Search the log of questions, and give verdicts."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel
from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import selectinload

from bot.console.cases import case_of
from bot.console.search import Filter, contains, words_of
from bot.console.visit import PAGE_SIZE, Flag, Visiting
from knowledge.decision import Reason
from knowledge.tables.log import LoggedDecision as Logged
from knowledge.tables.log import Outcome, Verdict
from nlu.labels import Form

router = APIRouter()

TYPES = {
    Form.FACTOID: "Fact",
    Form.YES_NO: "Yes or no",
    Form.LIST: "List",
    Form.DESCRIPTIVE: "Explanation",
    "HUM": "Who",
    "LOC": "Where",
    "NUM": "When or how many",
    "ENTY": "Which thing",
    "DESC": "How or why",
    "ABBR": "Abbreviation",
    Reason.NOT_A_QUESTION: "Not a question",
}


class Search(BaseModel):
    q: str = ""
    chat: Filter[int] = None
    since: Filter[date] = None
    until: Filter[date] = None
    decision: Filter[Outcome] = None
    type: str = ""
    verdict: Filter[Literal["right", "wrong", "none"]] = None
    before: int | None = None
    item: int | None = None

    def conditions(self) -> Iterator[ColumnElement[bool]]:
        yield from (contains(Logged.text, word) for word in words_of(self.q))
        if self.type == Reason.NOT_A_QUESTION:
            yield Logged.reason == self.type
        else:
            yield Logged.reason != Reason.NOT_A_QUESTION
            if self.type:
                yield (Logged.form == self.type) | Logged.fine_type.startswith(f"{self.type}:", autoescape=True)
        if self.chat:
            yield Logged.chat_id + 0 == self.chat
        if self.since:
            yield Logged.decided_at >= datetime.combine(self.since, time(), UTC)
        if self.until:
            yield Logged.decided_at < datetime.combine(self.until + timedelta(days=1), time(), UTC)
        if self.decision:
            yield Logged.outcome == self.decision
        if self.verdict:
            rated = Logged.verdicts.any(Verdict.is_right == (self.verdict == "right"))
            yield ~Logged.verdicts.any() if self.verdict == "none" else rated
        if self.before:
            last = select(Logged.decided_at).where(Logged.id == self.before).correlate(None).scalar_subquery()
            yield (Logged.decided_at <= last) & ((Logged.decided_at < last) | (Logged.id < self.before))


@router.get("/log")
def log(visit: Visiting, search: Annotated[Search, Query()]) -> Response:
    decisions = visit.session.scalars(
        select(Logged)
        .where(visit.scope.owns(Logged.chat_id), *search.conditions())
        .options(selectinload(Logged.verdicts))
        .order_by(Logged.decided_at.desc(), Logged.id.desc())
        .limit(PAGE_SIZE + 1)
    ).all()
    opened = search.item or (decisions[0].id if decisions else None)
    return visit.page(
        "log.html",
        search=search,
        types=TYPES,
        decisions=decisions[:PAGE_SIZE],
        has_more=len(decisions) > PAGE_SIZE,
        case=opened and case_of(visit, opened),
    )


@router.post("/log/{decision_id}/verdict")
def judge(visit: Visiting, decision_id: int, is_right: Flag) -> Response:
    return visit.done(visit.curator.judge(decision_id, is_right=is_right))
