"""Turn texts into unit vectors."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from nlu.catalog import ENCODERS
from nlu.runtime import Floats, Transformer, prepared, side_by_side

DIMENSIONS = 384
_MAX_TOKENS = 128


class Encoder:
    """The encoder called `name`: "english" or "multilingual". The model loads on first use."""

    def __init__(self, name: str) -> None:
        self.name = name

    @cached_property
    def _model(self) -> Transformer:
        return Transformer(prepared(ENCODERS[self.name]), _MAX_TOKENS)

    def tokens(self, text: str) -> Floats:
        """Return one vector for each token, the start and end marks included."""
        return self._model.run(text)

    def encode(self, texts: Sequence[str]) -> Floats:
        """Return one row for each text."""
        model = self._model
        rows = np.array(side_by_side(lambda text: model.run(text).mean(axis=0), texts), dtype=np.float32)
        rows = rows.reshape(len(texts), DIMENSIONS)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        return rows
