"""One request by someone who is signed in."""

import re
import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, TypeVar
from urllib.parse import urlencode

from fastapi import Depends, Form, HTTPException, Request
from fastapi.responses import HTMLResponse, RedirectResponse
from sqlalchemy import select
from sqlalchemy.orm import Session, joinedload
from starlette.datastructures import URL

from actions.pipeline import Pipeline
from bot.console.gate import COOKIE
from bot.console.jobs import Job, Jobs
from bot.console.rendering import render
from bot.console.scope import Scope
from bot.console.sign_in import form_token
from knowledge.audit import OPERATOR
from knowledge.community import Community
from knowledge.curation import Curator
from knowledge.errors import InputError
from knowledge.tables.audit import AuditRecord
from knowledge.tables.people import Person
from knowledge.tables.sources import ChatState, Source, SourceKind

Row = TypeVar("Row")
Text = Annotated[str, Form()]
Flag = Annotated[bool, Form()]

PAGE_SIZE = 50


@dataclass(frozen=True)
class Visit:
    request: Request
    community: Community
    pipeline: Pipeline
    jobs: Jobs
    scope: Scope
    session: Session
    now: datetime
    back: str
    """Where a form asked to be taken afterwards."""
    _sources: dict[int, Source] = field(default_factory=dict)

    @property
    def curator(self) -> Curator:
        return self.scope.curator(self.community)

    @property
    def form_token(self) -> str:
        return form_token(self.request.cookies[COOKIE])

    def source(self, source_id: int) -> Source:
        if source_id not in self._sources:
            self._sources[source_id] = self.session.get_one(Source, source_id)
        return self._sources[source_id]

    def source_title(self, source_id: int | None) -> str:
        if source_id is None:
            return "Command line"
        source = self.source(source_id)
        return "Direct message" if source.kind is SourceKind.DIRECT else source.title

    def sources(self, ids: frozenset[int], *kinds: SourceKind) -> Sequence[Source]:
        """Return those of the sources that are of these kinds. Direct messages are never listed."""
        kind = Source.kind.in_(kinds) if kinds else Source.kind != SourceKind.DIRECT
        listed = self.session.scalars(
            select(Source).options(joinedload(Source.chat)).where(kind).order_by(Source.kind, Source.title)
        )
        return [source for source in listed if source.id in ids]

    @property
    def chats(self) -> Sequence[Source]:
        """The moderator's chats, with those that the bot works in first."""
        chats = self.sources(self.scope.own, SourceKind.CHAT)
        return sorted(chats, key=lambda source: not (source.chat and source.chat.state is ChatState.APPROVED))

    def own_source(self, source_id: int) -> Source:
        return found(self.source(source_id) if source_id in self.scope.own else None)

    def start_job(self, title: str, work: Callable[[Job], object]) -> RedirectResponse:
        """Go on to a page that follows the job, which only this person can open."""
        name = secrets.token_hex(4)
        self.jobs.start((self.scope.person.key, name), title, work)
        return self.done(to=f"/jobs/{name}")

    def name_of(self, person_key: str) -> str:
        person = self.session.get(Person, person_key)
        return "The operator" if person_key == OPERATOR.key else (person and person.name) or person_key

    def url(self, **changes: object) -> str:
        """Return this page's address with some parameters changed, or dropped with None."""
        parameters = {**self.request.query_params, "did": None, "skipped": None, **changes}
        query = urlencode({name: value for name, value in parameters.items() if value is not None})
        return f"{self.request.scope['path']}?{query}".removesuffix("?")

    def page(self, template: str, **context: object) -> HTMLResponse:
        ids = [int(each) for each in re.findall(r"\d{1,15}", self.request.query_params.get("did", ""))]
        mine = select(AuditRecord).where(AuditRecord.id.in_(ids), AuditRecord.person_key == self.scope.person.key)
        return render(template, visit=self, did=self.session.scalars(mine.order_by(AuditRecord.id)).all(), **context)

    def done(self, *records: AuditRecord, to: str | None = None, skipped: int = 0) -> RedirectResponse:
        """Go on to a page that says what was done, and offers to undo it."""
        outcome = {"did": ".".join(str(record.id) for record in records), "skipped": skipped}
        return RedirectResponse(
            URL(to or self.back).include_query_params(**{k: v for k, v in outcome.items() if v}), 303
        )

    def each(self, items: Sequence[Row], act: Callable[[Row], Sequence[AuditRecord]]) -> RedirectResponse:
        """Act on several items. Those that refuse are skipped and counted, unless all of them do."""
        records: list[AuditRecord] = []
        errors = []
        for item in items:
            try:
                records += act(item)
            except InputError as error:
                errors.append(error)
        if errors and not records:
            raise errors[0]
        return self.done(*records, skipped=len(errors))


def found(row: Row | None) -> Row:
    """What someone may not see is refused in the same words as what does not exist."""
    if row is None:
        raise HTTPException(404)
    return row


async def _checked_form(request: Request) -> str:
    """Refuse a form without its session's token, and return where it leads back to."""
    if request.method != "POST":
        return "/"
    form = await request.form()
    if not secrets.compare_digest(str(form.get("csrf")).encode(), form_token(request.cookies[COOKIE]).encode()):
        raise HTTPException(403, "That form is from an earlier sign-in. Reload the page and send it again.")
    back = str(form.get("back"))
    return back if re.fullmatch(r"/\w[\w/]*(\?[!-~]*)?", back) else "/"


def _visit(request: Request, back: Annotated[str, Depends(_checked_form)]) -> Iterator[Visit]:
    app = request.app.state
    with app.community.database.read() as session:
        yield Visit(
            request, app.community, app.pipeline, app.jobs, request.state.scope, session, app.community.clock(), back
        )


Visiting = Annotated[Visit, Depends(_visit, scope="function")]
