"""Find the people who answered similar questions well."""

import math
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from knowledge.audience import Audience
from knowledge.community import Community
from knowledge.index.view import Lookup, top
from knowledge.tables.threads import Answer, Review
from nlu.focus import focus
from nlu.words import word_ids

_NEAREST = 1000
_SHARPNESS = 6.0
_HALVED_AFTER_DAYS = 7.0
_VOUCHED_FOR = 2.0
_FACTS = (
    Answer.thread_id,
    Answer.author_key,
    Answer.written_at,
    Answer.score,
    Answer.confirmed,
    Answer.confirmed_at,
    Answer.review,
)


@dataclass(frozen=True)
class Expert:
    key: str
    score: float
    closest: float
    """The cosine of the most similar question that they answered."""


def find_experts(community: Community, text: str, audience: Audience, as_of: datetime | None = None) -> list[Expert]:
    """Put first those whose answers are many, recent, confirmed and to close questions."""
    encoder, moment = community.models.encoder, as_of or community.clock()
    [vector] = encoder.encode([focus(text)])
    lookup = Lookup(encoder.name, vector, word_ids(""), audience, moment, as_of is not None, count=_NEAREST)
    with community.index.view(lookup) as (view, session):
        nearest = top(view.cosines, _NEAREST)[::-1]
        threads = view.phrasings.facts["thread"][nearest]
        closeness = dict(zip(threads.tolist(), view.cosines[nearest].tolist(), strict=True))
        answers = session.execute(select(*_FACTS).where(Answer.thread_id.in_(closeness))).all()

    scores: defaultdict[str, float] = defaultdict(float)
    closest: dict[str, float] = {}
    for answer in answers:
        age_days = (moment - (answer.written_at or moment)).total_seconds() / 86400
        if not answer.author_key or answer.review in (Review.REJECTED, Review.REPORTED) or (as_of and age_days <= 0):
            continue
        cosine = closeness[answer.thread_id]
        vouched_for = answer.confirmed and not (as_of and answer.confirmed_at and answer.confirmed_at >= as_of)
        quality = _VOUCHED_FOR if vouched_for else answer.score
        scores[answer.author_key] += (
            quality * math.exp(_SHARPNESS * cosine) / (1 + max(age_days, 0) / _HALVED_AFTER_DAYS)
        )
        closest[answer.author_key] = max(cosine, closest.get(answer.author_key, -1.0))
    return [Expert(key, scores[key], closest[key]) for key in sorted(scores, key=scores.__getitem__, reverse=True)]
