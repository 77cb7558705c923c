"""The usual FAQ bot: the nearest stored question by the cosine of all-MiniLM-L6-v2 at full precision."""

from collections.abc import Sequence
from functools import cache, partial

import numpy as np

from nlu.assembly import join_weights
from nlu.cache import built
from nlu.catalog import ENGLISH
from nlu.runtime import Floats, Transformer, side_by_side


@cache
def _model() -> Transformer:
    return Transformer(built("models/recipe", "the baseline's encoder", partial(join_weights, ENGLISH)), 256)


def recipe_vectors(texts: Sequence[str]) -> Floats:
    model = _model()
    vectors = np.array(side_by_side(lambda text: model.run(text).mean(axis=0), texts))
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)
