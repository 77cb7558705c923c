"""Turn texts into unit vectors."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache

import numpy as np

from nlu.catalog import ENCODERS
from nlu.runtime import Floats, Transformer, prepared, side_by_side

DIMENSIONS = 384
_MAX_TOKENS, _MAX_CHARACTERS = 128, 1536


class Encoder:
    """The encoder called `name`: "english" or "multilingual". The model loads on first use."""

    def __init__(self, name: str) -> None:
        self.name = name
        # One message is read several times: for Rasa, as a phrasing and as a question.
        self.tokens: Callable[[str], Floats] = lru_cache(16)(lambda text: self._model.run(text))
        """Return one vector for each token, the start and end marks included."""
        self._mean = lru_cache(4096)(lambda text: self.tokens(text).mean(axis=0))

    @cached_property
    def _model(self) -> Transformer:
        return Transformer(prepared(ENCODERS[self.name]), _MAX_TOKENS)

    def encode(self, texts: Sequence[str]) -> Floats:
        """Return one row for each text."""
        self._model  # noqa: B018  Loaded once, before the threads start.
        rows = np.array(side_by_side(self._mean, [text[:_MAX_CHARACTERS] for text in texts]), dtype=np.float32)
        rows = rows.reshape(len(texts), DIMENSIONS)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True)
        return rows
