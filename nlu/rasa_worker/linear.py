"""Logistic regression on a vector and a set of hashed cues."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np


@dataclass(frozen=True)
class LinearModel:
    labels: np.ndarray
    bias: np.ndarray
    vector_weights: np.ndarray
    cues: np.ndarray
    """The known hashes, sorted."""
    cue_weights: np.ndarray

    @classmethod
    def fit(
        cls, vectors: np.ndarray, cues: Sequence[np.ndarray], labels: Sequence[str], c: float, vector_scale: float
    ) -> Self:
        # Only the training environment has scikit-learn.
        from scipy.sparse import csr_array, hstack
        from sklearn.linear_model import LogisticRegression

        seen, counts = np.unique(np.concatenate(cues), return_counts=True)
        known = seen[counts > 1]
        columns = [_places(known, row) for row in cues]
        lengths = [len(row) for row in columns]
        values = np.repeat([_weight(row) for row in cues], lengths)
        sparse = csr_array((values, np.concatenate(columns), np.cumsum([0, *lengths])), (len(cues), len(known)))
        features = hstack([csr_array(vectors * vector_scale), sparse], format="csr", dtype=np.float32)
        fitted = LogisticRegression(C=c, max_iter=300).fit(features, labels)
        vector_weights, cue_weights = np.split(fitted.coef_.T, [vectors.shape[1]])
        # Coarse weights compress well, and predict the same.
        cue_weights = (np.round(cue_weights * 32) / 32).astype(np.float16)
        return cls(fitted.classes_, fitted.intercept_, vector_weights * vector_scale, known, cue_weights)

    def probabilities(self, vector: np.ndarray, cues: np.ndarray) -> np.ndarray:
        from_cues = self.cue_weights[_places(self.cues, cues)].sum(axis=0, dtype=np.float32) * _weight(cues)
        scores = self.bias + vector @ self.vector_weights + from_cues
        odds: np.ndarray = np.exp(scores - scores.max())
        odds /= odds.sum()
        return odds


def _places(known: np.ndarray, cues: np.ndarray) -> np.ndarray:
    places = known.searchsorted(cues)
    found: np.ndarray = places[known.take(places, mode="clip") == cues]
    return found


def _weight(cues: np.ndarray) -> float:
    """Keep a long message from being surer than a short one just for its length."""
    return float(len(cues) ** -0.25)
