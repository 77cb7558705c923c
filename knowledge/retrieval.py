"""Rank the entries nearest to a question, by vectors and by words, and measure how they stand against each other."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from knowledge.index.phrasings import Mask, Phrasings, Rows
from knowledge.index.view import ROWS_BY_VECTOR, ROWS_BY_WORDS, View, top
from knowledge.weights import Weights
from nlu.runtime import Floats
from nlu.words import WordIds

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


def candidates(view: View, words: WordIds, allowed: Mask, ranking: Weights) -> list[Candidate]:
    """Return up to ten entries of the allowed rows, the most related first. The closest in wording is among them."""
    if not allowed.any():
        return []
    facts, vectors, cosines = view.phrasings.facts, view.phrasings.vectors, view.cosines
    by_vector = top(cosines, ROWS_BY_VECTOR, allowed)
    by_words = top(view.overlap, ROWS_BY_WORDS, allowed & (view.overlap > 0))
    entries = facts["entry"]
    shortlist = np.unique(entries[np.concatenate([by_vector, by_words])])
    rows = _one_for_each_asking(view, top(cosines, len(cosines), allowed & np.isin(entries, shortlist)))
    # Grouped by entry, and within each the nearest first.
    rows = rows[np.argsort(entries[rows], kind="stable")]
    starts = np.searchsorted(entries[rows], shortlist)
    nearest, sizes = rows[starts], np.diff(starts, append=len(rows))
    groups = np.repeat(np.arange(len(starts)), sizes)
    is_near = np.arange(len(rows)) - starts[groups] < 3
    asked = np.bincount(groups[np.unique(facts["thread"][rows], return_index=True)[1]])
    centres = (
        csr_array((np.ones(len(rows), np.float32), rows, np.append(starts, len(rows))), (len(starts), len(vectors)))
        @ vectors
    )

    table = {
        "cosine": cosines[nearest],
        "top_three": np.add.reduceat(cosines[rows] * is_near, starts) / np.minimum(sizes, 3),
        "centre": np.add.reduceat(cosines[rows], starts) / np.linalg.norm(centres, axis=1),
        "vote": (entries[by_vector] == shortlist[:, None]) @ _votes(view, words, by_vector),
        "words": np.maximum.reduceat(view.overlap[rows], starts),
        "breadth": 1 - 1 / sizes,
        "asked": np.log(asked),
        "repeated": 1 - 1 / asked,
    }
    relatedness = ranking.probability(table)
    wording = table["cosine"] + _WORDS_WEIGHT * table["words"]
    order = np.argsort(-relatedness, kind="stable").tolist()
    closest = int(wording.argmax())
    order.insert(min(order.index(closest), _CANDIDATES - 1), order.pop(order.index(closest)))
    best = np.array(order[:_CANDIDATES])

    alike = vectors[nearest[best]] @ vectors[nearest].T >= _TWIN_COSINE
    # Two entries of one FAQ are rivals however alike they are: its author gave them different answers.
    faq = facts["faq"][nearest]
    apart = (faq[best, None] == faq) & (faq > 0) & (best[:, None] != np.arange(len(faq)))
    signals, unrivalled = _against_rivals(table, best, alike & ~apart), _against_rivals(table, best, alike)
    return [
        Candidate(
            entry_id=int(shortlist[n]),
            thread_id=int(facts["thread"][nearest[n]]),
            phrasing_ids=tuple(facts["phrasing"][rows[groups == n]].tolist()),
            faq_row_id=int(facts["phrasing"][nearest[n]]) if faq[n] else None,
            times_asked=int(asked[n]),
            relatedness=float(relatedness[n]),
            wording=float(wording[n]),
            signals=signals[place],
            unrivalled=unrivalled[place],
        )
        for place, n in enumerate(best)
    ]


def _one_for_each_asking(view: View, rows: Rows) -> Rows:
    """Outside a FAQ a thread's phrasings are views of one message, so only its first, the nearest, counts."""
    facts = view.phrasings.facts
    askings = np.where(facts["faq"] > 0, -facts["phrasing"] - 1, facts["thread"])[rows]
    return rows[np.sort(np.unique(askings, return_index=True)[1])]


def _votes(view: View, words: WordIds, rows: Rows) -> Floats:
    """Each neighbour's weight in a kernel ridge regression at the question.

    Summed by entry, that is a classifier fitted to this neighbourhood, with nothing to train or keep up to date.
    """
    neighbours = view.phrasings.take(rows)
    bags = _bags_of_words(neighbours, words)
    cosines = np.vstack([neighbours.vectors @ neighbours.vectors.T, view.cosines[rows]])
    kernel = (1 - _KERNEL_WORDS) * np.exp(_KERNEL_SHARPNESS * (cosines - 1)) + _KERNEL_WORDS * (bags @ bags.T)[:, :-1]
    ridge = _KERNEL_RIDGE * np.eye(len(rows), dtype=np.float32)
    return np.linalg.solve(kernel[:-1] + ridge, kernel[-1]).astype(np.float32)


def _bags_of_words(neighbours: Phrasings, words: WordIds) -> Floats:
    """Unit vectors of the rows' words and, last, the question's. A word that is rare among them weighs more."""
    _, columns, counts = np.unique(np.append(neighbours.words, words), return_inverse=True, return_counts=True)
    bags = np.zeros((len(neighbours) + 1, len(counts)), np.float32)
    rarity = 1 + np.log(len(bags) / counts)
    bags[np.append(neighbours.word_rows, np.full(len(words), len(neighbours))), columns] = rarity[columns]
    bags /= np.linalg.norm(bags, axis=1, keepdims=True) + 1e-9
    return bags


def _against_rivals(table: dict[str, Floats], best: Rows, twins: Mask) -> list[dict[str, float]]:
    """Return the signals of the `best`. Twins pool their votes, and each has a margin over the best of the rest."""
    columns = {name: column[best] for name, column in table.items()} | {"vote": twins @ table["vote"]}
    for name, floor in _NO_RIVAL.items():
        columns[f"{name}_margin"] = columns[name] - np.where(twins, floor, table[name]).max(axis=1, initial=floor)
    return [dict(zip(columns, row, strict=True)) for row in np.column_stack(list(columns.values())).tolist()]
