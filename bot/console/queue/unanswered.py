"""Questions that neither the bot nor a person has answered."""

from datetime import datetime

from sqlalchemy import exists, select
from sqlalchemy.orm import aliased

from bot.console.cases import Case, case_of, its_thread
from bot.console.figures import is_a_response
from bot.console.queue.kind import RECENT, Choice, Kind, Waiting
from bot.console.queue.unsure import agree
from bot.console.scope import Scope
from bot.console.visit import Visit
from knowledge.curation import MAX_QUESTION
from knowledge.decision import Reason
from knowledge.privacy import taught_key
from knowledge.tables.audit import AuditRecord
from knowledge.tables.log import LoggedDecision as Logged
from knowledge.tables.sources import SourceKind
from knowledge.tables.threads import Answer, Thread

_NO_MATCH = (Reason.NOTHING_SIMILAR, Reason.DIFFERENT_QUESTION, Reason.NO_LASTING_ANSWER)


def _waiting(scope: Scope, now: datetime) -> Waiting:
    repeat = aliased(Thread)
    in_entry = (repeat.entry_id == Thread.entry_id, scope.may_quote(repeat.source_id), Answer.thread_id == repeat.id)
    return (
        select(Logged.id, Logged.text, Logged.chat_id, Logged.decided_at)
        .outerjoin(Thread, its_thread())
        .where(Logged.reason.in_(_NO_MATCH), Logged.decided_at > now - RECENT, scope.owns(Logged.chat_id))
        .where(
            Logged.chat_id.is_not(None),
            Logged.text != "",
            Thread.retired.is_not(True),
            ~exists().where(*in_entry, is_a_response()),
        )
        .order_by(Logged.decided_at.desc())
    )


def _answer(visit: Visit, case: Case, text: str) -> list[AuditRecord]:
    if case.asked:
        return [visit.curator.answer(case.asked.id, text)]
    # A question that was put by command left no thread, so nothing would tell the queue that it has been answered.
    asked = case.decision
    chat_id, key = visit.own_source(asked.chat_id or 0).id, asked.message_key and taught_key(asked.message_key)
    taught = visit.curator.teach(chat_id, asked.text[:MAX_QUESTION], text, asker_key=asked.asker_key, key=key)
    return [taught, KIND.dismiss(visit, asked.id, chat_id)]


def _is_in_a_group(visit: Visit, case: Case) -> bool:
    """A direct message is never learned from."""
    return case.decision.chat_id is not None and visit.source(case.decision.chat_id).kind is SourceKind.CHAT


def _has_a_match(visit: Visit, case: Case) -> bool:
    return case.asked is not None and case.shown_best is not None


KIND = Kind(
    "unanswered",
    "Unanswered",
    "Nobody has answered this. What should the next person who asks be told?",
    _waiting,
    case_of,
    "case.html",
    (Choice("r", "Write the answer", _answer, _is_in_a_group), Choice("y", "Use its best match", agree, _has_a_match)),
)
