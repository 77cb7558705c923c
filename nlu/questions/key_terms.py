"""Find the few terms that together say what a text is about."""

import re
from collections import Counter
from itertools import groupby

import numpy as np

from nlu.encoder import Encoder
from nlu.questions.english import is_content, is_past, stems, words
from nlu.runtime import Floats

_CANDIDATES = 24


def key_terms(encoder: Encoder, text: str, gist: Floats, count: int) -> list[str]:
    """Add, one by one, the term that brings the sum of their vectors closest to `gist`."""
    runs = [list(run) for is_term, run in groupby(words(text), _could_be_in_term) if is_term]
    often = Counter(stems(text))
    found = {" ".join(run[n : n + size]) for run in runs for size in (1, 2) for n in range(len(run) - size + 1)}
    terms = sorted(found, key=lambda term: (-min(often[each] for each in stems(term)) * len(term), term))[:_CANDIDATES]
    vectors = encoder.encode(terms)
    chosen: list[int] = []
    for _ in range(count):
        taken = set(stems(" ".join(terms[n] for n in chosen)))
        sums = vectors + vectors[chosen].sum(axis=0)
        closeness = sums @ gist / np.linalg.norm(sums, axis=1)
        fresh = [n for n, term in enumerate(terms) if taken.isdisjoint(stems(term))]
        chosen += [max(fresh, key=closeness.__getitem__)] if fresh else []
    return [terms[n] for n in chosen]


def _could_be_in_term(word: str) -> bool:
    return is_content(word) and not is_past(word) and bool(re.fullmatch(r"[A-Za-z][\w-]+(?<!ly)", word))
