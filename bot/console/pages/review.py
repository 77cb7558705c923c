"""Work through the review queue."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Form, Response
from fastapi.responses import RedirectResponse

from bot.console.queue import KINDS
from bot.console.queue.kind import MOST, Kind
from bot.console.visit import Text, Visit, Visiting, found
from knowledge.errors import InputError
from knowledge.tables.audit import AuditRecord

router = APIRouter()

_OF_EACH_KIND = 15


@router.get("/")
def home(visit: Visiting) -> Response:
    return RedirectResponse("/review", 303)


@router.get("/review")
def queue(visit: Visiting, kind: str = "", item: str = "") -> Response:
    waiting = {name: each.items(visit.session, visit.scope, visit.now) for name, each in KINDS.items()}
    listed = {
        f"{name}-{each.id}": (KINDS[name], each)
        for name, items in waiting.items()
        for index, each in enumerate(items)
        if name == kind or (not kind and index < _OF_EACH_KIND) or item == f"{name}-{each.id}"
    }
    context = {"kinds": KINDS, "waiting": waiting, "most": MOST, "listed": listed, "kind": KINDS.get(kind)}
    if not listed:
        return visit.page("review.html", current=None, **context)
    keys = list(listed)
    current = item if item in listed else keys[0]
    place = keys.index(current)
    its_kind, opened = listed[current]
    subject = its_kind.load(visit, opened.id)
    return visit.page(
        "review.html",
        current=current,
        following=next(iter(keys[place + 1 :] or keys[:place][-1:]), None),
        subject=subject,
        choices=its_kind.choices_for(visit, opened, subject),
        **context,
    )


@router.post("/review")
def decide(visit: Visiting, item: Annotated[list[str], Form()], choice: Text, text: Text = "") -> Response:
    def decide_one(key: str) -> Sequence[AuditRecord]:
        # Deciding one item can settle or alter the next, so each gets a fresh view.
        with visit.community.database.read() as session:
            return _decide(replace(visit, session=session), key, choice, text)

    return visit.each(item, decide_one)


def _decide(visit: Visit, key: str, choice: str, text: str) -> Sequence[AuditRecord]:
    name, _, number = key.partition("-")
    kind: Kind = found(KINDS.get(name) if number.isdecimal() else None)
    items = kind.items(visit.session, visit.scope, visit.now, only=int(number))
    if not items:
        raise InputError("That item has left the queue.")
    subject = kind.load(visit, items[0].id)
    chosen = kind.choices_for(visit, items[0], subject).get(choice)
    if chosen is None:
        raise InputError("That cannot be done to this item.")
    return chosen.act(visit, subject, text)
