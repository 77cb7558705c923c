"""Find the entries nearest to a question, by vectors and by words, and measure how they stand against each other."""

from dataclasses import dataclass

import numpy as np

from knowledge.index import Mask, Rows, View
from knowledge.weights import Weights
from nlu.runtime import Floats
from nlu.words import WordIds

_ROWS_BY_VECTOR, _ROWS_BY_WORDS = 128, 8
_SHORTLIST, _CANDIDATES = 40, 10
_KERNEL_SHARPNESS, _KERNEL_RIDGE = 2.0, 0.15
# Phrasings this close may be one question that nobody has merged yet.
_TWIN_COSINE = 0.82
# Vectors hardly tell one error code or version from another.
_WORDS_WEIGHT = 0.25
# What a rival scores when there is none, so that a small knowledge base does not make every match look clear.
_NO_RIVAL = {"cosine": 0.42, "top_three": 0.38, "vote": 0.08}


@dataclass(frozen=True)
class Candidate:
    entry_id: int
    thread_id: int
    """The thread of the nearest phrasing."""
    phrasing_ids: tuple[int, ...]
    """The nearest first."""
    twins: frozenset[int]
    """Entries, itself included, that are no evidence against it because they may be the same question."""
    times_asked: int
    relatedness: float
    wording: float
    """How close its words and vector are, however often it was asked."""
    signals: dict[str, float]


class Search:
    """One question's scores against all phrasings. Whatever it counts, it counts among the allowed rows only."""

    def __init__(self, view: View, vector: Floats, words: WordIds) -> None:
        self._view = view
        self._cosines: Floats = view.vectors @ vector
        shared = np.flatnonzero(np.isin(view.words, words))
        self._word_count = len(words)
        self._shared_rows = view.word_rows[shared]
        self._shared_words = np.searchsorted(words, view.words[shared])

    def candidates(self, allowed: Mask, ranking: Weights) -> list[Candidate]:
        """Return up to ten entries, the most related first. The closest in wording is always among them."""
        if not allowed.any():
            return []
        view, cosines = self._view, self._cosines
        entries, overlap = view.facts["entry"], self._word_overlap(allowed)
        by_vector, by_words = _top(cosines, allowed, _ROWS_BY_VECTOR), _top(overlap, overlap > 0, _ROWS_BY_WORDS)
        shortlist = list(dict.fromkeys(entries[by_vector].tolist()))[:_SHORTLIST] + entries[by_words].tolist()
        shortlist = list(dict.fromkeys(shortlist))
        rows = _top(cosines, allowed & np.isin(entries, shortlist), len(cosines))
        rows_of = [rows[entries[rows] == entry] for entry in shortlist]
        nearest = np.array([each[0] for each in rows_of])
        asked = [len(set(view.facts["thread"][each].tolist())) for each in rows_of]

        twins = self._twins(nearest)
        votes = (entries[by_vector] == np.array(shortlist)[:, None]) @ self._votes(by_vector)
        table = {
            "cosine": cosines[nearest],
            "top_three": np.array([cosines[each[:3]].mean() for each in rows_of]),
            "vote": votes,
            "words": np.array([overlap[each].max() for each in rows_of]),
            "breadth": np.array([1 - 1 / len(each) for each in rows_of]),
            "asked": np.log(asked),
        }
        relatedness = ranking.probability(table)
        table["vote"] = twins @ votes
        for name, floor in _NO_RIVAL.items():
            table[f"{name}_margin"] = table[name] - np.where(twins, floor, table[name]).max(axis=1, initial=floor)

        wording = table["cosine"] + _WORDS_WEIGHT * table["words"]
        order = np.argsort(-relatedness, kind="stable").tolist()
        closest = int(wording.argmax())
        order.insert(min(order.index(closest), _CANDIDATES - 1), order.pop(order.index(closest)))
        return [
            Candidate(
                entry_id=shortlist[n],
                thread_id=int(view.facts["thread"][nearest[n]]),
                phrasing_ids=tuple(view.facts["phrasing"][rows_of[n]].tolist()),
                twins=frozenset(entries[nearest[twins[n]]].tolist()),
                times_asked=asked[n],
                relatedness=float(relatedness[n]),
                wording=float(wording[n]),
                signals={name: float(column[n]) for name, column in table.items()},
            )
            for n in order[:_CANDIDATES]
        ]

    def _word_overlap(self, allowed: Mask) -> Floats:
        """The share of the question's words that each row has, rare words counting most."""
        kept = allowed[self._shared_rows]
        rows, words = self._shared_rows[kept], self._shared_words[kept]
        rarity = np.log((np.count_nonzero(allowed) + 1) / (np.bincount(words, minlength=self._word_count) + 0.5))
        return np.bincount(rows, rarity[words] / rarity.sum(), minlength=len(allowed)).astype(np.float32)

    def _votes(self, rows: Rows) -> Floats:
        """Each neighbour's weight in a kernel ridge regression at the question.

        Summed by entry, that is a classifier fitted to this neighbourhood, with nothing to train or keep up to date.
        """
        vectors = self._view.vectors[rows]
        among = np.exp(_KERNEL_SHARPNESS * (vectors @ vectors.T - 1)) + _KERNEL_RIDGE * np.eye(len(rows))
        return np.linalg.solve(among, np.exp(_KERNEL_SHARPNESS * (self._cosines[rows] - 1))).astype(np.float32)

    def _twins(self, rows: Rows) -> Mask:
        """Two entries of one FAQ are never twins: its author gave them different answers."""
        vectors, faq = self._view.vectors[rows], self._view.facts["faq"][rows]
        same_faq = (faq[:, None] == faq) & (faq > 0)
        twins: Mask = (vectors @ vectors.T >= _TWIN_COSINE) & ~same_faq | np.eye(len(rows), dtype=bool)
        return twins


def _top(scores: Floats, allowed: Mask, count: int) -> Rows:
    rows = np.flatnonzero(allowed)
    if len(rows) > count:
        rows = np.sort(rows[np.argpartition(-scores[rows], count)[:count]])
    return rows[np.argsort(-scores[rows], kind="stable")]
