"""A logistic model over named signals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Example = tuple[Mapping[str, float], bool]


@dataclass(frozen=True)
class Weights:
    bias: float
    of: Mapping[str, float]

    def probability(self, signals: Mapping[str, ArrayLike]) -> NDArray[Any]:
        """Signals may be numbers, or columns of them."""
        return _sigmoid(sum(weight * np.asarray(signals[name]) for name, weight in self.of.items()) + self.bias)

    def fitted(self, examples: Sequence[Example], stiffness: float) -> "Weights":
        """Move towards the examples, held back by `stiffness`.

        Every signal speaks for a match, so no weight may fall below zero. Left free, they learn a data set's quirks.
        """
        from scipy.optimize import minimize

        rows = np.array([[1.0, *(signals[name] for name in self.of)] for signals, _ in examples])
        right = np.array([is_right for _, is_right in examples], dtype=float)
        start = np.array([self.bias, *self.of.values()])
        pull = stiffness * rows.var(axis=0)

        def loss(weights: NDArray[Any]) -> tuple[float, NDArray[Any]]:
            log_odds, moved = rows @ weights, weights - start
            value = np.sum(np.logaddexp(0, log_odds) - right * log_odds) + pull @ moved**2
            return value, rows.T @ (_sigmoid(log_odds) - right) + 2 * pull * moved

        bounds = [(None, None), *[(0, None)] * len(self.of)]
        bias, *weights = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x.round(4).tolist()
        return Weights(bias, dict(zip(self.of, weights, strict=True)))


def _sigmoid(log_odds: ArrayLike) -> NDArray[Any]:
    return np.asarray(np.exp(-np.logaddexp(0, np.negative(log_odds))))
