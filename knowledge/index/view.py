"""What is asked of an index, and the small part of it that comes back."""

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Protocol, Self

import numpy as np
from numpy.typing import NDArray
from sqlalchemy.orm import Session

from knowledge.audience import Audience
from knowledge.index.phrasings import Mask, Phrasings, Rows
from nlu.runtime import Floats
from nlu.words import WordIds

ROWS_BY_VECTOR, ROWS_BY_WORDS = 128, 8
# Words are there for error codes, versions and names. One that this many phrasings have tells nothing.
COMMON = 1000


@dataclass(frozen=True)
class Lookup:
    encoder: str
    vector: Floats
    words: WordIds
    audience: Audience
    moment: datetime
    replaying: bool = False
    """Know only what was written before `moment`."""
    without_threads: Collection[int] = field(default=())
    passages: bool = False
    """Look among documents' passages, and not among questions."""
    count: int = ROWS_BY_VECTOR

    def has_answer(self, phrasings: Phrasings) -> Mask:
        """Whether each row's own thread has an answer that may be offered."""
        facts, now = phrasings.facts, self.moment.timestamp()
        lasts: Mask = facts["expires_at"] > now
        return lasts & (facts["answered_at"] < now) if self.replaying else lasts


@dataclass(frozen=True)
class View:
    """All that the audience may see of the entries nearest to a lookup, by vector and by words."""

    phrasings: Phrasings
    cosines: Floats
    overlap: Floats
    """The share of the lookup's words that each row has, rare words counting most."""
    answered: Mask
    """A visible thread of the row's entry has an answer that may be offered."""

    @classmethod
    def of(cls, lookup: Lookup, found: Phrasings, weights: Floats) -> Self:
        found = Phrasings(found.facts, found.vectors.astype(np.float32), found.words, found.word_bounds)
        shared = np.isin(found.words, lookup.words)
        weighed = weights[np.searchsorted(lookup.words, found.words[shared])]
        overlap = np.bincount(found.word_rows[shared], weighed, minlength=len(found)).astype(np.float32)
        entries = found.facts["entry"]
        return cls(found, found.vectors @ lookup.vector, overlap, np.isin(entries, entries[lookup.has_answer(found)]))


class Index(Protocol):
    def view(self, lookup: Lookup) -> AbstractContextManager[tuple[View, Session]]:
        """Give the view together with the database snapshot that it reflects. Nothing hidden is counted in it."""


def weigh_words(holders: Sequence[NDArray[Any]], total: int) -> tuple[Floats, NDArray[Any]]:
    """Return each word's weight, and the phrasings that have the most weight of words.

    `holders` has the visible phrasings with each word, in order, and `total` counts all visible ones. Both may stop at
    `COMMON`.
    """
    counts = np.array([min(len(each), COMMON) for each in holders], int)
    rarity = np.log((min(total, COMMON) + 1) / (counts + 0.5))
    weights = (rarity / rarity.sum()).astype(np.float32)
    rare = np.flatnonzero(counts < COMMON)
    held: Rows = np.concatenate([np.empty(0, int), *(holders[n] for n in rare.tolist())])
    found, places = np.unique(held, return_inverse=True)
    overlap = np.bincount(places, np.repeat(weights[rare], counts[rare]))
    return weights, found[top(overlap, 2 * ROWS_BY_WORDS)]


def top(scores: NDArray[Any], count: int, allowed: Mask | None = None) -> Rows:
    """Return the places of the highest scores, the highest first. Of equals, the earlier wins."""
    rows = np.arange(len(scores)) if allowed is None else np.flatnonzero(allowed)
    if len(rows) > count:
        among = scores if allowed is None else scores[rows]
        rows = rows[among >= np.partition(among, -count)[-count]]
    return rows[np.argsort(-scores[rows], kind="stable")[:count]]
