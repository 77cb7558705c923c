"""A question put to the bot, and what it decides."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from knowledge.audience import Audience
from knowledge.tables.log import Outcome
from nlu.labels import Classification
from nlu.sentences import Span


class Reason(StrEnum):
    SAME_QUESTION = "same_question"
    GENERATED_QUESTION = "generated_question"
    FACT = "fact"
    DOCUMENT = "document"
    STATEMENTS = "statements"
    UNSURE = "unsure"
    UNCLEAR_STATEMENTS = "unclear_statements"
    DIFFERENT_QUESTION = "different_question"
    NOTHING_SIMILAR = "nothing_similar"
    NO_LASTING_ANSWER = "no_lasting_answer"
    NOT_A_QUESTION = "not_a_question"
    NEEDS_TEXT = "needs_text"
    TOO_LONG = "too_long"

    @property
    def explanation(self) -> str:
        return _EXPLANATIONS[self]


_EXPLANATIONS = {
    Reason.SAME_QUESTION: "The same question was asked and answered before.",
    Reason.GENERATED_QUESTION: "It matches a generated question that a moderator accepted for this text.",
    Reason.FACT: "A known fact answers it.",
    Reason.DOCUMENT: "A document answers it.",
    Reason.STATEMENTS: "It follows from the statements that are quoted.",
    Reason.UNSURE: "A past question is close, but not surely the same.",
    Reason.UNCLEAR_STATEMENTS: "Several statements bear on it, and they do not surely settle it.",
    Reason.DIFFERENT_QUESTION: "The closest past question asks something else.",
    Reason.NOTHING_SIMILAR: "Nothing like it has been answered.",
    Reason.NO_LASTING_ANSWER: "It was asked before, but got no answer that can be reused.",
    Reason.NOT_A_QUESTION: "The message is not a question.",
    Reason.NEEDS_TEXT: "The message only points at an attachment or at something said elsewhere.",
    Reason.TOO_LONG: "The message is too long to be read as one question.",
}


@dataclass(frozen=True)
class Question:
    text: str
    audience: Audience
    overheard: bool = False
    has_attachment: bool = False
    threshold: float | None = None
    """A chat's own threshold, in place of the shipped or tuned one."""
    as_of: datetime | None = None
    """For a replay: know only what was written before this time."""
    own_thread_ids: frozenset[int] = frozenset()
    """The threads that the question itself has started, which it must not find."""
    chat_id: int | None = None
    """The chat that it is asked in, whose recent messages may be read."""


@dataclass(frozen=True)
class Quote:
    """A past answer, a passage or a chat message, or a part of one, with all that is needed to credit it."""

    answer_id: int
    thread_id: int
    entry_id: int
    source_id: int
    source_title: str
    question: str
    phrasing_id: int | None
    """The FAQ row that `question` is."""
    text: str
    author: str | None
    written_at: datetime | None
    url: str | None
    licence: str | None
    confirmed: bool
    score: float
    """The probability that it answers its own thread."""
    is_history: bool
    """It is tied to a version, so it is shown as what was said at the time."""
    times_asked: int
    was_asked: bool = True
    """If not, it is a passage or an announcement, and `question` only names it."""
    whole: str = ""
    """The stored text."""
    message_id: int | None = None
    """Set for a chat message, whose answer, thread and entry are 0."""
    span: Span | None = None
    """Where `text` is in `whole`, if it is only a part."""
    short: str | None = None
    """The answer in a few words: a span, "yes", "no", or a list joined by commas."""

    def as_json(self) -> dict[str, object]:
        return {
            "text": self.text,
            "question": self.question,
            "author": self.author,
            "date": self.written_at and self.written_at.date().isoformat(),
            "url": self.url,
            "source": self.source_title,
        }


@dataclass(frozen=True)
class Found:
    """What facts, documents or statements say to a question."""

    reason: Reason
    confidence: float
    pieces: tuple[Quote, ...]
    """At least one, in the order to show them."""
    short: str | None = None
    signals: Mapping[str, float] = field(default_factory=dict)
    is_short_sure: bool = True
    """If not, `short` is only a guess, which an answer goes without."""
    is_last_word: bool = False
    """Even if it is unsure, nothing else may answer."""


@dataclass(frozen=True)
class Similar:
    thread_id: int
    entry_id: int
    source_id: int
    question: str
    url: str | None
    score: float
    is_answered: bool = True
    signals: Mapping[str, float] = field(default_factory=dict)
    phrasing_id: int | None = None


@dataclass(frozen=True)
class Decision:
    outcome: Outcome
    reason: Reason
    type: Classification
    confidence: float = 0.0
    """The probability that `best` is right."""
    best: Quote | None = None
    similar: tuple[Similar, ...] = ()
    suggestions: tuple[Similar, ...] = ()
    """The few of `similar` that are worth showing when the outcome is `suggest`."""
    scores: Mapping[str, float] = field(default_factory=dict)
    """The signals behind `confidence`, and the "threshold" that it had to reach."""
    encoder: str = ""
    """The one that the scores come from."""
    more: tuple[Quote, ...] = ()
    """The pieces that follow `best`, where the answer rests on several."""

    @property
    def pieces(self) -> tuple[Quote, ...]:
        return (self.best, *self.more) if self.best else ()

    def as_json(self) -> dict[str, object]:
        best = self.best
        return {
            "decision": self.outcome,
            "reason": self.reason,
            "confidence": round(self.confidence, 6),
            "best": best
            and {
                **best.as_json(),
                "text": "\n".join(each.text for each in self.pieces),
                "short": best.short,
                "history": best.is_history,
                **({"pieces": [each.as_json() for each in self.pieces]} if self.more else {}),
            },
            "similar": [{"question": s.question, "url": s.url, "score": round(s.score, 4)} for s in self.similar],
            "type": self.type.as_json(),
            "scores": {name: round(score, 4) for name, score in self.scores.items()},
        }
