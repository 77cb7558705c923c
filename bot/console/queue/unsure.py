"""Questions for which the bot had a candidate, but not the confidence."""

from datetime import datetime

from sqlalchemy import select

from bot.console.cases import Case, case_of, unjudged
from bot.console.queue.kind import RECENT, Choice, Kind, Waiting
from bot.console.scope import Scope
from bot.console.visit import Visit, found
from knowledge.decision import Reason
from knowledge.tables.audit import AuditRecord
from knowledge.tables.log import LoggedDecision as Logged
from knowledge.tables.sources import SourceKind


def _waiting(scope: Scope, now: datetime) -> Waiting:
    return (
        select(Logged.id, Logged.text, Logged.chat_id, Logged.decided_at)
        .where(Logged.reason == Reason.UNSURE, Logged.decided_at > now - RECENT, Logged.answer_id.is_not(None))
        .where(scope.owns(Logged.chat_id), unjudged(), Logged.text != "")
        .order_by(Logged.confidence.desc())
    )


def agree(visit: Visit, case: Case, text: str) -> list[AuditRecord]:
    """The question joins the entry as its own thread, so its words stay in the chat where they were asked."""
    records = [visit.curator.judge(case.decision.id, is_right=True)]
    entry_id = found(case.best).thread.entry_id
    is_passage = visit.source(found(case.best).thread.source_id).kind is SourceKind.DOCUMENT
    if case.asked and case.asked.entry_id != entry_id and not is_passage:
        records.append(visit.curator.merge([case.asked.entry_id], into=entry_id))
    return records


def _disagree(visit: Visit, case: Case, text: str) -> list[AuditRecord]:
    records = [visit.curator.judge(case.decision.id, is_right=False)]
    if case.asked and case.best and case.asked.entry_id != case.best.thread.entry_id:
        records.append(visit.curator.keep_apart(case.asked.id, case.best.thread_id))
    return records


KIND = Kind(
    "unsure",
    "Unsure matches",
    "Would this past answer have been right?",
    _waiting,
    case_of,
    "case.html",
    (
        Choice("y", "Right answer", agree, lambda _, case: case.best is not None),
        Choice("n", "Wrong answer", _disagree),
    ),
)
