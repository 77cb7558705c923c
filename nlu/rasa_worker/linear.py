"""Linear models over a vector and a set of hashed cues, and two ways to fit one."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import scipy


@dataclass(frozen=True)
class Rows:
    """Training examples. The last of the `dense` columns is the bias."""

    dense: np.ndarray
    sparse: Any
    cues: np.ndarray
    labels: np.ndarray
    targets: np.ndarray

    @classmethod
    def of(cls, vectors: Sequence[np.ndarray], cues: Sequence[np.ndarray], labels: Sequence[str]) -> Self:
        seen, counts = np.unique(np.concatenate(cues), return_counts=True)
        known = seen[counts > 1]
        columns = [_places(known, row) for row in cues]
        lengths = [len(row) for row in columns]
        values = np.repeat([_strength(row) for row in cues], lengths).astype(np.float32)
        sparse = scipy.sparse.csr_array((values, np.concatenate(columns), np.cumsum([0, *lengths])))
        names, classes = np.unique(labels, return_inverse=True)
        dense = np.column_stack([vectors, np.ones(len(vectors))]).astype(np.float32)
        return cls(dense, sparse, known, names, np.eye(len(names), dtype=np.float32)[classes])


@dataclass(frozen=True)
class LinearModel:
    labels: np.ndarray
    vector_weights: np.ndarray
    cues: np.ndarray
    """The known hashes, sorted."""
    cue_weights: np.ndarray
    """Whole multiples of `cue_step`, which compress well and predict the same."""
    cue_step: np.ndarray

    @classmethod
    def of(cls, rows: Rows, vector_weights: np.ndarray, cue_weights: np.ndarray) -> Self:
        step = np.abs(cue_weights).max() / 127
        steps = np.rint(cue_weights / step).astype(np.int8)
        return cls(rows.labels, vector_weights.astype(np.float16), rows.cues, steps, step)

    def scores(self, vector: np.ndarray, cues: np.ndarray) -> np.ndarray:
        from_cues = self.cue_weights[_places(self.cues, cues)].sum(axis=0) * self.cue_step * _strength(cues)
        return np.asarray(vector @ self.vector_weights[:-1] + self.vector_weights[-1] + from_cues)


def fit_logistic(rows: Rows, weights: np.ndarray, *, c: float, wordless: float) -> LinearModel:
    """The scores are log odds. A `wordless` share of the loss is taken without cues, as in an unseen language."""
    split = rows.dense.shape[1]

    def loss_and_gradient(flat: np.ndarray) -> tuple[float, np.ndarray]:
        matrix = flat.reshape(-1, len(rows.labels)).astype(np.float32)
        from_vector = rows.dense @ matrix[:split]
        loss, errors = flat @ flat / (2 * c), []
        for scores, share in ((from_vector + rows.sparse @ matrix[split:], 1 - wordless), (from_vector, wordless)):
            logs = scipy.special.log_softmax(scores, axis=1)
            loss -= share * weights @ (logs * rows.targets).sum(axis=1)
            errors.append(((np.exp(logs) - rows.targets) * share * weights[:, None]).astype(np.float32))
        return loss, np.vstack([rows.dense.T @ sum(errors), rows.sparse.T @ errors[0]]).ravel() + flat / c

    start = np.zeros((split + len(rows.cues)) * len(rows.labels))
    best = scipy.optimize.minimize(loss_and_gradient, start, jac=True, method="L-BFGS-B", options={"maxiter": 150})
    return LinearModel.of(rows, *np.split(best.x.reshape(-1, len(rows.labels)), [split]))


def fit_ridge(rows: Rows, *, c: float) -> LinearModel:
    """Least squares, solved exactly. "NUM:date" is partly right for "NUM:count", which helps the rare labels."""
    families = np.array([label.partition(":")[0] for label in rows.labels])
    targets = rows.targets + 0.5 * (rows.targets @ (families[:, None] == families))
    kernel = rows.dense @ rows.dense.T + (rows.sparse @ rows.sparse.T).toarray()
    kernel[np.diag_indices_from(kernel)] += 1 / c
    dual = scipy.linalg.cho_solve(scipy.linalg.cho_factor(kernel), targets.astype(np.float32))
    return LinearModel.of(rows, rows.dense.T @ dual, rows.sparse.T @ dual)


def _places(known: np.ndarray, cues: np.ndarray) -> np.ndarray:
    places = known.searchsorted(cues)
    return np.asarray(places[known.take(places, mode="clip") == cues])


def _strength(cues: np.ndarray) -> float:
    """Keep a long message from being surer than a short one just for its length."""
    return float(len(cues) ** -0.3)
