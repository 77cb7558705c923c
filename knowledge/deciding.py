"""Whether to answer, suggest or keep silent, and why."""

from dataclasses import replace

from knowledge.decision import Decision, Found, Question, Reason, Similar
from knowledge.finding import Finding
from knowledge.tables.log import Outcome
from nlu.focus import leans_on_context, says_nothing
from nlu.labels import Act
from nlu.reading import Reading

WORTH_SUGGESTING = 0.4
_SUGGESTIONS = 3
_RELATED_COSINE = 0.62
_ASKED_BEFORE_COSINE = 0.9
_UNSURE = 0.35
_LIKELY_RELATED = 0.6
_FINAL = (Reason.TOO_LONG, Reason.NEEDS_TEXT, Reason.UNCLEAR_STATEMENTS)
_SURE, _SURE_UNASKED = 0.8, 0.9


def decide(
    question: Question,
    reading: Reading,
    finding: Finding | None,
    similar: tuple[Similar, ...],
    threshold: float,
) -> Decision:
    quote, signals, confidence = (finding.quote, finding.signals, finding.confidence) if finding else (None, {}, 0.0)
    likely = quote and confidence >= _LIKELY_RELATED and quote.entry_id
    answered = (each for each in similar if each.is_answered)
    related = [each for each in answered if each.signals["cosine"] >= _RELATED_COSINE or each.entry_id == likely]
    suggestions = tuple(related[:_SUGGESTIONS]) if confidence else ()

    if not _is_asking(question, reading, is_sure=confidence >= threshold):
        outcome, reason = Outcome.SILENT, Reason.NOT_A_QUESTION
    elif confidence >= threshold:
        outcome, reason = (
            Outcome.ANSWER,
            Reason.SAME_QUESTION if quote and quote.was_asked else Reason.GENERATED_QUESTION,
        )
    else:
        outcome = Outcome.SUGGEST if suggestions and not question.overheard else Outcome.SILENT
        if any(each.signals["cosine"] >= _ASKED_BEFORE_COSINE and not each.is_answered for each in similar):
            reason = Reason.NO_LASTING_ANSWER
        elif confidence >= _UNSURE:
            reason = Reason.UNSURE
        else:
            reason = Reason.DIFFERENT_QUESTION if suggestions else Reason.NOTHING_SIMILAR
    scores = {**signals, "threshold": threshold}
    return Decision(outcome, reason, reading.type, confidence, quote, similar, suggestions, scores, reading.encoder)


def is_open(question: Question, reading: Reading, decision: Decision) -> bool:
    """Whether facts, documents and statements should be tried, now that threads have been."""
    if decision.outcome is Outcome.ANSWER or decision.reason in _FINAL or says_nothing(reading.text):
        return False
    return _is_asking(question, reading, is_sure=True)


def reconsider(question: Question, decision: Decision, found: Found) -> Decision:
    """Answer with what was found, if it is sure. If not, it can only take the place of a poor thread."""
    is_asked = decision.type.is_real_question and not question.overheard
    # Put to the bot, what Rasa takes for an answer is mostly a problem told as a statement.
    is_meant = is_asked or (decision.type.act is Act.ANSWER and not question.overheard)
    threshold = question.threshold or (_SURE if is_meant else _SURE_UNASKED)
    first, *more = found.pieces
    led = replace(
        decision,
        confidence=found.confidence,
        best=replace(first, short=found.short),
        more=tuple(more),
        scores={**found.signals, "threshold": threshold},
    )
    if found.confidence >= threshold:
        best = led.best if found.is_short_sure else first
        return replace(led, outcome=Outcome.ANSWER, reason=found.reason, best=best, suggestions=())
    if found.is_last_word:
        return replace(led, outcome=Outcome.SILENT, reason=Reason.UNCLEAR_STATEMENTS, suggestions=())
    if not decision.best or (decision.reason is not Reason.UNSURE and found.confidence > decision.confidence):
        decision = led
    if is_asked and found.reason is Reason.DOCUMENT and found.confidence >= WORTH_SUGGESTING:
        section = Similar(first.thread_id, first.entry_id, first.source_id, first.question, first.url, found.confidence)
        return replace(
            decision, outcome=Outcome.SUGGEST, suggestions=(*decision.suggestions[: _SUGGESTIONS - 1], section)
        )
    return decision


def _is_asking(question: Question, reading: Reading, *, is_sure: bool) -> bool:
    """People put keywords and statements to a bot, so there a sure match counts as a question, unless it thanks."""
    kind = reading.type
    if question.overheard:
        return kind.is_real_question and not leans_on_context(reading.text)
    return kind.is_real_question or (is_sure and kind.act is not Act.THANKS)
