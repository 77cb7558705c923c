"""A logistic model over named signals."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True)
class Weights:
    bias: float
    of: Mapping[str, float]

    def probability(self, signals: Mapping[str, ArrayLike]) -> NDArray[Any]:
        """Signals may be numbers, or columns of them."""
        log_odds = sum((weight * np.asarray(signals[name]) for name, weight in self.of.items()), np.asarray(self.bias))
        return np.asarray(np.exp(-np.logaddexp(0, -log_odds)))
