"""Titles and questions that a model wrote for threads, passages and announcements."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import null

from bot.console.queue.kind import Choice, Kind, Waiting
from bot.console.scope import Scope
from bot.console.visit import Visit, found
from knowledge.drafting.reviewing import accept, reject, waiting
from knowledge.drafting.texts import TextKind, text_of
from knowledge.tables.drafting import Draft, Original
from knowledge.tables.messages import Message
from knowledge.tables.threads import Answer, Phrasing


@dataclass(frozen=True)
class Drafted:
    draft: Draft
    kind: TextKind
    said: Answer | Message
    accepted: Sequence[Phrasing]
    """What the same text has already."""

    @property
    def to_edit(self) -> str:
        return self.draft.question


def _waiting(scope: Scope, now: datetime) -> Waiting:
    drafts = waiting(now, Draft.id, Draft.question, Original.source_id, null())
    return drafts.where(scope.owns(Original.source_id)).order_by(Draft.id)


def _load(visit: Visit, draft_id: int) -> Drafted:
    session = visit.session
    draft = session.get_one(Draft, draft_id)
    original = draft.original
    said: Answer | Message = (
        session.get_one(Message, original.message_id)
        if original.message_id
        else session.get_one(Answer, original.answer_id)
    )
    accepted = (session.get_one(Phrasing, each.phrasing_id) for each in original.drafts if each.phrasing_id)
    return Drafted(draft, found(text_of(session, original)).kind, said, [each for each in accepted if not each.removed])


KIND = Kind(
    "drafts",
    "Generated drafts",
    "Does the text answer this question?",
    _waiting,
    _load,
    "draft.html",
    (
        Choice("y", "Accept", lambda visit, it, _: [accept(visit.curator, it.draft, it.draft.question)]),
        Choice("n", "Reject", lambda visit, it, _: [reject(visit.curator, it.draft)]),
        Choice("r", "Edit and accept", lambda visit, it, text: [accept(visit.curator, it.draft, text)]),
    ),
)
