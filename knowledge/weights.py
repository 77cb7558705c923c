"""A probability from named signals: the product of one or more logistic factors, so that each can veto."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Example = tuple[Mapping[str, float], bool]
BIAS = "bias"


@dataclass(frozen=True)
class Weights:
    factors: Sequence[Mapping[str, float]]
    """Each maps signals, and "bias", to their weights."""

    def probability(self, signals: Mapping[str, ArrayLike]) -> NDArray[Any]:
        """Signals may be numbers, or columns of them."""
        values = {BIAS: 1.0, **signals}
        log_odds = [sum(weight * np.asarray(values[name]) for name, weight in each.items()) for each in self.factors]
        return np.asarray(np.prod(_sigmoid(log_odds), axis=0))

    def fitted(self, examples: Sequence[Example], stiffness: float) -> "Weights":
        """Move towards the examples, held back by `stiffness`.

        Every signal speaks for a match, so no weight may fall below zero. Left free, they learn a data set's quirks.
        """
        from scipy.optimize import minimize

        slots = [(n, name) for n, factor in enumerate(self.factors) for name in factor]
        rows = np.array([[1.0 if name == BIAS else signals[name] for _, name in slots] for signals, _ in examples])
        in_factor = np.eye(len(self.factors))[[n for n, _ in slots]]
        right = np.array([is_right for _, is_right in examples])
        start = np.array([self.factors[n][name] for n, name in slots])
        pull = stiffness * np.maximum(rows.var(axis=0), 0.01)

        def loss(weights: NDArray[Any]) -> tuple[float, NDArray[Any]]:
            parts, moved = _sigmoid((rows * weights) @ in_factor), weights - start
            whole = parts.prod(axis=1).clip(1e-9, 1 - 1e-9)
            slope = np.where(right, -1, whole / (1 - whole))[:, None] * (1 - parts)
            value = pull @ moved**2 - np.log(np.where(right, whole, 1 - whole)).sum()
            return value, (rows * (slope @ in_factor.T)).sum(axis=0) + 2 * pull * moved

        bounds = [(None if name == BIAS else 0, None) for _, name in slots]
        found = iter(minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x.round(4).tolist())
        return Weights([{name: next(found) for name in factor} for factor in self.factors])


def _sigmoid(log_odds: ArrayLike) -> NDArray[Any]:
    return np.asarray(np.exp(-np.logaddexp(0, np.negative(log_odds))))
