"""Find the passages of documents that are nearest to a question."""

from dataclasses import dataclass

import numpy as np
from sqlalchemy import select

from knowledge.audience import Audience
from knowledge.community import Community
from knowledge.index.view import Lookup, top
from knowledge.tables.sources import Source, SourceKind
from nlu.runtime import Floats
from nlu.words import WordIds


@dataclass(frozen=True)
class PassageHit:
    thread_id: int
    cosine: float
    words: float
    """The share of the question's words that it has, rare words counting most."""


def nearest_passages(
    community: Community, vector: Floats, words: WordIds, audience: Audience, count: int
) -> list[PassageHit]:
    """Return the `count` best by vector and half as many by words, the nearest first. Each may be offered."""
    with community.database.read() as session:
        if audience.source_ids.isdisjoint(session.scalars(select(Source.id).filter_by(kind=SourceKind.DOCUMENT))):
            return []
    lookup = Lookup(community.models.encoder.name, vector, words, audience, community.clock(), passages=True)
    with community.index.view(lookup) as (view, _):
        threads, places = np.unique(view.phrasings.facts["thread"][view.answered], return_inverse=True)
    cosines, overlap = np.full((2, len(threads)), -1.0)
    np.maximum.at(cosines, places, view.cosines[view.answered])
    np.maximum.at(overlap, places, view.overlap[view.answered])
    best = np.union1d(top(cosines, count), top(overlap, (count + 1) // 2, overlap > 0))
    return [
        PassageHit(int(threads[n]), float(cosines[n]), float(overlap[n])) for n in best[top(cosines[best], len(best))]
    ]
