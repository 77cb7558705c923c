"""Find the entries nearest to a question, by vectors and by words."""

from dataclasses import dataclass

import numpy as np

from knowledge.index import Mask, Rows, View
from nlu.runtime import Floats
from nlu.words import WordIds

_ROWS_BY_VECTOR = 200
_ROWS_BY_WORDS = 10
_ENTRIES = 10


@dataclass(frozen=True)
class Candidate:
    entry_id: int
    thread_id: int
    """The thread of the nearest phrasing."""
    phrasing_ids: tuple[int, ...]
    """The nearest first."""
    is_answered: bool
    times_asked: int
    signals: dict[str, float]


def retrieve(view: View, vector: Floats, words: WordIds) -> list[Candidate]:
    cosines = view.vectors @ vector
    entries = view.facts["entry"]
    found = dict.fromkeys([*entries[_top(cosines, view.answered, _ROWS_BY_VECTOR)].tolist()][:])
    chosen = list(found)[:_ENTRIES] + list(dict.fromkeys(entries[_top(cosines, view.visible, 50)].tolist()))[:_ENTRIES]
    candidates = []
    for entry in dict.fromkeys(chosen):
        rows = np.flatnonzero((entries == entry) & view.visible)
        rows = rows[np.argsort(-cosines[rows])]
        facts = view.facts[rows]
        candidates.append(
            Candidate(
                entry,
                int(facts["thread"][0]),
                tuple(facts["phrasing"].tolist()),
                bool(view.answered[rows].any()),
                len(set(facts["thread"].tolist())),
                {"cosine": float(cosines[rows[0]])},
            )
        )
    return sorted(candidates, key=lambda each: -each.signals["cosine"])


def _top(scores: Floats, allowed: Mask, count: int) -> Rows:
    rows = np.flatnonzero(allowed)
    if len(rows) > count:
        rows = rows[np.argpartition(-scores[rows], count)[:count]]
    return rows[np.argsort(-scores[rows], kind="stable")]
