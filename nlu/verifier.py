"""Read two English questions together, and say whether they are the same."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from nlu.catalog import VERIFIER
from nlu.runtime import Transformer, prepared, side_by_side

_MAX_TOKENS = 112


class Verifier:
    """The model loads on first use."""

    @cached_property
    def _model(self) -> Transformer:
        return Transformer(prepared(VERIFIER), _MAX_TOKENS)

    def log_odds(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        model = self._model
        outputs = side_by_side(lambda pair: model.run(*pair), pairs)
        return [float(same - np.logaddexp(other, related)) for other, same, related in outputs]
