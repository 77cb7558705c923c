"""Find the entries nearest to a question, by vectors and by words, and measure how they stand against each other."""

from dataclasses import dataclass

import numpy as np

from knowledge.index import Mask, Rows, View
from knowledge.weights import Weights
from nlu.runtime import Floats
from nlu.words import WordIds

_ROWS_BY_VECTOR, _ROWS_BY_WORDS = 128, 8
_CANDIDATES = 10
_KERNEL_SHARPNESS, _KERNEL_RIDGE, _KERNEL_WORDS = 2.5, 0.06, 0.18
# Phrasings this close may be one question that nobody has merged yet.
_TWIN_COSINE = 0.82
# Vectors hardly tell one error code or version from another.
_WORDS_WEIGHT = 0.25
# What a rival scores when there is none, so that a small knowledge base does not make every match look clear.
_NO_RIVAL = {"cosine": 0.42, "top_three": 0.38}


@dataclass(frozen=True)
class Candidate:
    entry_id: int
    thread_id: int
    """The thread of the nearest phrasing."""
    phrasing_ids: tuple[int, ...]
    """The nearest first."""
    faq_row_id: int | None
    """In a FAQ, the nearest phrasing, which names it: rows that share an answer may ask different things."""
    times_asked: int
    relatedness: float
    wording: float
    """How close its words and vector are, however often it was asked."""
    signals: dict[str, float]
    unrivalled: dict[str, float]
    """Its signals if no entry that looks just like it counts against it, not even in the same FAQ."""


class Search:
    """One question's scores against all phrasings. Whatever it counts, it counts among the allowed rows only."""

    def __init__(self, view: View, vector: Floats, words: WordIds) -> None:
        self._view = view
        self._cosines: Floats = view.vectors @ vector
        shared = np.flatnonzero(np.isin(view.words, words))
        self._words = words
        self._shared_rows = view.word_rows[shared]
        self._shared_words = np.searchsorted(words, view.words[shared])

    def candidates(self, allowed: Mask, ranking: Weights) -> list[Candidate]:
        """Return up to ten entries, the most related first. The closest in wording is always among them."""
        if not allowed.any():
            return []
        view, cosines = self._view, self._cosines
        entries, overlap = view.facts["entry"], self._word_overlap(allowed)
        by_vector, by_words = _top(cosines, allowed, _ROWS_BY_VECTOR), _top(overlap, overlap > 0, _ROWS_BY_WORDS)
        shortlist = np.unique(entries[np.concatenate([by_vector, by_words])])
        rows = self._one_for_each_asking(_top(cosines, allowed & np.isin(entries, shortlist), len(cosines)))
        # Grouped by entry, and within each the nearest first.
        rows = rows[np.argsort(entries[rows], kind="stable")]
        starts = np.searchsorted(entries[rows], shortlist)
        rows_of, nearest, sizes = np.split(rows, starts[1:]), rows[starts], np.diff(starts, append=len(rows))
        is_near = np.arange(len(rows)) - np.repeat(starts, sizes) < 3
        asked = np.array([len(set(view.facts["thread"][each].tolist())) for each in rows_of])
        centres = np.add.reduceat(view.vectors[rows], starts)

        table = {
            "cosine": cosines[nearest],
            "top_three": np.add.reduceat(cosines[rows] * is_near, starts) / np.minimum(sizes, 3),
            "centre": np.add.reduceat(cosines[rows], starts) / np.linalg.norm(centres, axis=1),
            "vote": (entries[by_vector] == shortlist[:, None]) @ self._votes(by_vector),
            "words": np.maximum.reduceat(overlap[rows], starts),
            "breadth": 1 - 1 / sizes,
            "asked": np.log(asked),
            "repeated": 1 - 1 / asked,
        }
        relatedness = ranking.probability(table)
        alike = view.vectors[nearest] @ view.vectors[nearest].T >= _TWIN_COSINE
        # Two entries of one FAQ are rivals however alike they are: its author gave them different answers.
        faq = view.facts["faq"][nearest]
        apart = (faq[:, None] == faq) & (faq > 0) & ~np.eye(len(faq), dtype=bool)
        signals, unrivalled = _against_rivals(table, alike & ~apart), _against_rivals(table, alike)

        wording = table["cosine"] + _WORDS_WEIGHT * table["words"]
        order = np.argsort(-relatedness, kind="stable").tolist()
        closest = int(wording.argmax())
        order.insert(min(order.index(closest), _CANDIDATES - 1), order.pop(order.index(closest)))
        return [
            Candidate(
                entry_id=int(shortlist[n]),
                thread_id=int(view.facts["thread"][nearest[n]]),
                phrasing_ids=tuple(view.facts["phrasing"][rows_of[n]].tolist()),
                faq_row_id=int(view.facts["phrasing"][nearest[n]]) if faq[n] else None,
                times_asked=int(asked[n]),
                relatedness=float(relatedness[n]),
                wording=float(wording[n]),
                signals={name: float(column[n]) for name, column in signals.items()},
                unrivalled={name: float(column[n]) for name, column in unrivalled.items()},
            )
            for n in order[:_CANDIDATES]
        ]

    def _one_for_each_asking(self, rows: Rows) -> Rows:
        """Outside a FAQ a thread's phrasings are views of one message, so only its first, the nearest, counts."""
        facts = self._view.facts[rows]
        askings = np.where(facts["faq"] > 0, -facts["phrasing"] - 1, facts["thread"])
        return rows[np.sort(np.unique(askings, return_index=True)[1])]

    def _word_overlap(self, allowed: Mask) -> Floats:
        """The share of the question's words that each row has, rare words counting most."""
        kept = allowed[self._shared_rows]
        rows, words = self._shared_rows[kept], self._shared_words[kept]
        rarity = np.log((np.count_nonzero(allowed) + 1) / (np.bincount(words, minlength=len(self._words)) + 0.5))
        return np.bincount(rows, rarity[words] / rarity.sum(), minlength=len(allowed)).astype(np.float32)

    def _votes(self, rows: Rows) -> Floats:
        """Each neighbour's weight in a kernel ridge regression at the question.

        Summed by entry, that is a classifier fitted to this neighbourhood, with nothing to train or keep up to date.
        """
        vectors, bags = self._view.vectors[rows], self._bags_of_words(rows)
        cosines = np.vstack([vectors @ vectors.T, self._cosines[rows]])
        kernel = (1 - _KERNEL_WORDS) * np.exp(_KERNEL_SHARPNESS * (cosines - 1)) + _KERNEL_WORDS * bags @ bags[:-1].T
        return np.linalg.solve(kernel[:-1] + _KERNEL_RIDGE * np.eye(len(rows)), kernel[-1]).astype(np.float32)

    def _bags_of_words(self, rows: Rows) -> Floats:
        """Unit vectors of the rows' words and, last, the question's. A word that is rare among them weighs more."""
        view = self._view
        starts, ends = np.searchsorted(view.word_rows, np.array([rows, rows + 1], view.word_rows.dtype))
        words = [*(view.words[start:end] for start, end in zip(starts, ends, strict=True)), self._words]
        _, columns, counts = np.unique(np.concatenate(words), return_inverse=True, return_counts=True)
        bags = np.zeros((len(words), len(counts)), np.float32)
        rarity = 1 + np.log(len(words) / counts)
        bags[np.repeat(np.arange(len(words)), [len(each) for each in words]), columns] = rarity[columns]
        bags /= np.linalg.norm(bags, axis=1, keepdims=True) + 1e-9
        return bags


def _against_rivals(table: dict[str, Floats], twins: Mask) -> dict[str, Floats]:
    """Twins pool their votes, and each has a margin over the best entry that is not its twin."""
    margins = {
        f"{name}_margin": table[name] - np.where(twins, floor, table[name]).max(axis=1, initial=floor)
        for name, floor in _NO_RIVAL.items()
    }
    return table | margins | {"vote": twins @ table["vote"]}


def _top(scores: Floats, allowed: Mask, count: int) -> Rows:
    rows = np.flatnonzero(allowed)
    if len(rows) > count:
        rows = np.sort(rows[np.argpartition(-scores[rows], count)[:count]])
    return rows[np.argsort(-scores[rows], kind="stable")]
