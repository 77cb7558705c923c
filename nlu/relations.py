"""Learn a relation from pairs of names that have it, when nobody says which of a pair's sentences state it."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from nlu.relation_features import Mention

Bag = Sequence[Mention]
"""All mentions of one pair."""
Numbers = NDArray[np.float64]

# Words near the object, between the names, anywhere, and in the object; the names' kinds; their distance.
_GROUP_WEIGHTS = np.array([1.0, 1.3, 0.6, 0.5, 1.0, 0.5])
_PENALTY = 0.1
_STEPS = 30


class Bags:
    """Mentions as rows of features. Those to be scored take their columns from those `learned` from."""

    def __init__(self, bags: Iterable[Bag], learned: "Bags | None" = None) -> None:
        self._columns: dict[str, int] = learned._columns if learned else {}
        columns, groups, sizes = [], [], []
        for bag in bags:
            sizes.append(len(bag))
            for group in (group for mention in bag for group in mention.features()):
                if learned:
                    found = [self._columns[each] for each in group if each in self._columns]
                else:
                    found = [self._columns.setdefault(each, len(self._columns)) for each in sorted(group)]
                columns.append(np.array(found, np.int32))
                groups.append(len(found))
        self.sizes = np.array(sizes)
        self.starts = np.cumsum(sizes) - sizes
        indices, group_of = np.concatenate(columns), np.repeat(np.arange(len(groups)), groups)
        self._rarity: Numbers = learned._rarity if learned else 1 + np.log(sum(sizes) / np.bincount(indices))
        values = self._rarity[indices]
        values *= _GROUP_WEIGHTS[group_of % len(_GROUP_WEIGHTS)] / np.sqrt(np.bincount(group_of, values**2))[group_of]
        ends = np.cumsum([0, *groups])[:: len(_GROUP_WEIGHTS)]
        self.rows: Any = csr_array((values, indices, ends), shape=(sum(sizes), len(self._columns)))

    def pooled(self, log_odds: Numbers) -> tuple[Numbers, Numbers]:
        """Return each bag's log odds, and each mention's share in them.

        Odds add up, so one telling sentence is enough. The root keeps many empty ones from passing for one.
        """
        odds = np.exp(log_odds.clip(-50, 50))
        totals = np.add.reduceat(odds, self.starts)
        return np.log(totals / np.sqrt(self.sizes)), odds / np.repeat(totals, self.sizes)


class Relation:
    """A logistic regression on mentions, fitted to the labels of their bags. `trust` weighs each label."""

    def __init__(self, bags: Bags, labels: Numbers, trust: Numbers) -> None:
        def loss(parameters: Numbers) -> tuple[float, Numbers]:
            weights, bias = parameters[:-1], parameters[-1]
            log_odds, shares = bags.pooled(bags.rows @ weights + bias)
            slopes = np.repeat(trust * (expit(log_odds) - labels), bags.sizes) * shares
            value = trust @ (np.logaddexp(0, log_odds) - labels * log_odds) + _PENALTY / 2 * weights @ weights
            return float(value), np.append(slopes @ bags.rows + _PENALTY * weights, slopes.sum())

        start = np.zeros(bags.rows.shape[1] + 1)
        options = {"maxiter": _STEPS, "maxcor": 4}
        self._parameters: Numbers = minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x

    def probabilities(self, bags: Bags) -> tuple[Numbers, Numbers]:
        """Return that of each bag, and that of each mention by itself."""
        log_odds = bags.rows @ self._parameters[:-1] + self._parameters[-1]
        return expit(bags.pooled(log_odds)[0]), expit(log_odds)
