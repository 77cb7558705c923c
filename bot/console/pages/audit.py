"""Read the audit trail, and undo what is in it."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from sqlalchemy import ColumnElement, select, true

from bot.console.scope import Scope
from bot.console.visit import PAGE_SIZE, Visiting
from knowledge.errors import InputError
from knowledge.tables.audit import AuditRecord
from knowledge.tables.threads import Thread

router = APIRouter()


@router.get("/audit")
def trail(visit: Visiting, before: int | None = None) -> Response:
    scope = visit.scope
    # A record loses its source when that is removed.
    sourceless = AuditRecord.source_id.is_(None) & (true() if scope.is_owner else _is_by(scope))
    rows = visit.session.execute(
        select(AuditRecord, Thread, _may_undo(scope))
        .outerjoin(Thread, (Thread.id == AuditRecord.thread_id) & scope.owns(Thread.source_id))
        .where(scope.owns(AuditRecord.source_id) | sourceless, AuditRecord.id < before if before else true())
        .order_by(AuditRecord.id.desc())
        .limit(PAGE_SIZE + 1)
    ).all()
    return visit.page("audit.html", rows=rows[:PAGE_SIZE], has_more=len(rows) > PAGE_SIZE)


@router.post("/undo")
def undo(visit: Visiting, record: Annotated[list[int], Form()]) -> Response:
    def undo_one(record_id: int) -> list[AuditRecord]:
        if not visit.session.scalar(select(_may_undo(visit.scope)).where(AuditRecord.id == record_id)):
            raise InputError("Only an owner, or whoever made that change, can undo it.")
        return [visit.curator.undo(record_id)]

    return visit.each(sorted(record, reverse=True), undo_one)


def _may_undo(scope: Scope) -> ColumnElement[bool]:
    """Moderators can undo each other's work on entries, but not what an owner decided about a chat."""
    return AuditRecord.id.is_not(None) if scope.is_owner else _is_by(scope) | AuditRecord.thread_id.is_not(None)


def _is_by(scope: Scope) -> ColumnElement[bool]:
    return AuditRecord.person_key == scope.person.key
