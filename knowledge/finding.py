"""Pick the likeliest of the retrieved candidates, and name them for display."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from knowledge.confidence import Calibration
from knowledge.decision import Quote, Similar
from knowledge.matching import PHRASINGS_READ, Signals, Verify, contenders, verified
from knowledge.retrieval import Candidate
from knowledge.tables.threads import Phrasing, Thread
from nlu.focus import focus

_SIMILAR = 10
_THREADS = select(Thread.id, Thread.source_id, Thread.question, Thread.url).where(Thread.id.in_(bindparam("ids")))
_PHRASINGS = select(Phrasing.id, Phrasing.text).where(Phrasing.id.in_(bindparam("ids")))


@dataclass(frozen=True)
class Finding:
    quote: Quote
    signals: Signals
    confidence: float


def likeliest(
    session: Session,
    text: str,
    candidates: Sequence[Candidate],
    verify: Verify,
    quote_for: Callable[[Candidate], Quote | None],
    calibration: Calibration,
) -> Finding | None:
    """Return the answer that is most likely right for `text`, which has been focused."""
    leading = contenders(candidates)
    ids = [n for each, count in zip(leading, PHRASINGS_READ, strict=False) for n in each.phrasing_ids[:count]]
    focused = {n: focus(phrasing) for n, phrasing in phrasing_texts(session, ids).items()}
    findings = []
    for each, signals in zip(leading, verified(text, leading, focused, verify), strict=True):
        if quote := quote_for(each):
            signals["answer"] = quote.score
            findings.append(Finding(quote, signals, calibration.probability(signals)))
    return max(findings, key=lambda finding: finding.confidence, default=None)


def as_similar(
    session: Session, answered: Sequence[Candidate], unanswered: Sequence[Candidate], finding: Finding | None
) -> tuple[Similar, ...]:
    """Return the ten most related entries. A finding that is likelier right than wrong leads them."""
    scores = {each.entry_id: each.relatedness for each in (*answered, *unanswered)}
    if finding and finding.confidence > 0.5:
        scores[finding.quote.entry_id] = max(finding.confidence, max(scores.values()) + 1e-6)
    shown = sorted((*answered, *unanswered), key=lambda each: -scores[each.entry_id])[:_SIMILAR]
    threads = {row.id: row for row in session.connection().execute(_THREADS, {"ids": [n.thread_id for n in shown]})}
    answered_ids = {each.entry_id for each in answered}
    rows = phrasing_texts(session, [each.faq_row_id for each in shown if each.faq_row_id])
    return tuple(
        Similar(
            thread_id=each.thread_id,
            entry_id=each.entry_id,
            source_id=threads[each.thread_id].source_id,
            question=rows.get(each.faq_row_id or 0, threads[each.thread_id].question),
            url=threads[each.thread_id].url,
            score=scores[each.entry_id],
            is_answered=each.entry_id in answered_ids,
            signals=each.signals,
            phrasing_id=each.faq_row_id,
        )
        for each in shown
    )


def phrasing_texts(session: Session, ids: Sequence[int]) -> dict[int, str]:
    return dict(session.execute(_PHRASINGS, {"ids": ids}).all()) if ids else {}
