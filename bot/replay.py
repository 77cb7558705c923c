"""What the bot would have said in a chat's past, had it been in `auto` mode."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import func, select

from actions.pipeline import Pipeline
from knowledge.audience import Audience, audience_of
from knowledge.community import Community
from knowledge.confidence import calibration_of
from knowledge.decision import Question, Reason
from knowledge.errors import InputError
from knowledge.tables.log import Outcome
from knowledge.tables.sources import Chat, Source, SourceKind
from knowledge.tables.threads import Origin, Thread

DAYS = 30
THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98)


@dataclass(frozen=True)
class Remark:
    """An answer that the bot would have given at a low enough threshold. Ids only, so that deletions hold."""

    thread_id: int
    answer_id: int
    confidence: float


@dataclass(frozen=True)
class Replay:
    since: datetime
    until: datetime
    questions: int
    threshold: float
    """The one that the chat has now."""
    remarks: Sequence[Remark]
    """The least confident first, since those are what a threshold decides."""

    @property
    def thresholds(self) -> list[float]:
        return sorted({*THRESHOLDS, self.threshold})

    def at(self, threshold: float) -> list[Remark]:
        return [remark for remark in self.remarks if remark.confidence >= threshold]


def replay(
    community: Community, pipeline: Pipeline, chat_id: int, progress: Callable[[int, int], None], days: int = DAYS
) -> Replay:
    """Decide on each question of the chat's last active days, knowing only what had been written before it."""
    encoder = community.models.encoder.name
    with community.database.read() as session:
        source, chat = session.get_one(Source, chat_id), session.get(Chat, chat_id)
        in_chat = (Thread.source_id == chat_id, Thread.origin == Origin.SOURCE)
        until = session.scalar(select(func.max(Thread.asked_at)).where(*in_chat))
        if source.kind is not SourceKind.CHAT or until is None:
            raise InputError(f"{source.title} has no dated chat questions to replay. Import its history first.")
        since = until - timedelta(days=days)
        asked = select(Thread.id, Thread.question, Thread.asked_at).where(*in_chat, Thread.asked_at >= since)
        questions = session.execute(asked.order_by(Thread.asked_at)).all()
        audience = Audience((audience_of(session, chat).source_ids if chat else frozenset()) | {chat_id})
        threshold = (chat and chat.threshold) or calibration_of(session, encoder).overheard_threshold

    remarks = []
    for done, (thread_id, text, asked_at) in enumerate(questions, 1):
        own = frozenset({thread_id})
        question = Question(text, audience, overheard=True, threshold=threshold, as_of=asked_at, own_thread_ids=own)
        decision = pipeline.decide(question)
        is_close = decision.outcome is Outcome.ANSWER or decision.reason is Reason.UNSURE
        if is_close and decision.best and decision.best.answer_id:
            remarks.append(Remark(thread_id, decision.best.answer_id, decision.confidence))
        progress(done, len(questions))
    return Replay(since, until, len(questions), threshold, sorted(remarks, key=lambda remark: remark.confidence))
