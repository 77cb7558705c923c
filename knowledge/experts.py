"""Find the people who answered similar questions well."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

import numpy as np
from sqlalchemy import select

from knowledge.audience import Audience
from knowledge.community import Community
from knowledge.tables.threads import Answer, Review
from nlu.focus import focus

_NEAREST = 200
_SHARPNESS = 6.0
_HALF_LIFE_DAYS = 30.0
_VOUCHED_FOR = 2.0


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
    with community.index.view(encoder.name, audience, moment, replaying=as_of is not None) as (view, session):
        rows = np.flatnonzero(view.visible)
        cosines = (view.vectors @ vector)[rows]
        nearest = np.argsort(cosines)[-_NEAREST:]
        closeness = dict(zip(view.facts["thread"][rows[nearest]].tolist(), cosines[nearest].tolist(), strict=True))
        answers = session.scalars(select(Answer).where(Answer.thread_id.in_(closeness))).all()

    scores: Counter[str] = Counter()
    closest: dict[str, float] = {}
    for answer in answers:
        age_days = (moment - (answer.written_at or moment)).total_seconds() / 86400
        if not answer.author_key or answer.review in (Review.REJECTED, Review.REPORTED) or (as_of and age_days <= 0):
            continue
        cosine = closeness[answer.thread_id]
        vouched_for = answer.confirmed and not (as_of and answer.confirmed_at and answer.confirmed_at >= as_of)
        quality = _VOUCHED_FOR if vouched_for else answer.score
        scores[answer.author_key] += quality * np.exp(_SHARPNESS * cosine) / (1 + max(age_days, 0) / _HALF_LIFE_DAYS)
        closest[answer.author_key] = max(cosine, closest.get(answer.author_key, -1.0))
    return [Expert(key, float(score), closest[key]) for key, score in scores.most_common()]
