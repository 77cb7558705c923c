"""Verify the retrieved candidates, and say how likely each is to be the same question."""

from dataclasses import dataclass

import numpy as np
from sqlalchemy.orm import Session

from knowledge.community import Community
from knowledge.index import View
from knowledge.retrieval import Candidate, retrieve
from nlu.runtime import Floats
from nlu.words import word_ids


@dataclass(frozen=True)
class Match:
    candidate: Candidate
    confidence: float
    signals: dict[str, float]


def find_matches(community: Community, session: Session, view: View, text: str, vector: Floats) -> list[Match]:
    return [
        Match(each, float(1 / (1 + np.exp(-20 * (each.signals["cosine"] - 0.74)))), each.signals)
        for each in retrieve(view, vector, word_ids(text))
    ]
