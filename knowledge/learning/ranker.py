"""Score how likely each reply is to answer its question: a logistic regression that a community can refit."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Self

import numpy as np
from sqlalchemy.orm import Session

from knowledge.learning.exchanges import Exchange
from knowledge.learning.signals import signals, wording
from knowledge.tables.state import State
from nlu.runtime import Floats

WEIGHTS = Path(__file__).with_name("ranker.json")
_STATE = "answer_ranker"
# How strongly a fit holds each kind of weight to where it was: the bias, signals, the vector, cues.
_STIFFNESS = (1, 4, 10, 2)

Example = tuple[Exchange, Sequence[bool]]
"""An exchange, and whether each of its replies answers it."""


@dataclass(frozen=True)
class Ranker:
    encoder: str
    bias: float
    by_signal: Mapping[str, float]
    by_vector: Sequence[float]
    by_cue: Sequence[float]

    @classmethod
    @cache
    def shipped(cls, encoder_name: str) -> Self:
        return cls(**json.loads(WEIGHTS.read_text())[encoder_name])

    @classmethod
    def load(cls, session: Session, encoder_name: str) -> Self:
        """The community's own, unless it has none for this encoder."""
        state = session.get(State, _STATE)
        return cls(**state.value) if state and state.value["encoder"] == encoder_name else cls.shipped(encoder_name)

    def save(self, session: Session) -> None:
        session.merge(State(name=_STATE, value=asdict(self)))

    def score(self, exchange: Exchange) -> list[float]:
        scores: list[float] = (1 / (1 + np.exp(-self._features(exchange) @ self._weights))).tolist()
        return scores

    def fit(self, examples: Sequence[Example]) -> Self:
        """Return a ranker that has learned from these. With few of them, it stays near this one."""
        # Importing SciPy takes longer than answering a question.
        from scipy import optimize, sparse, special

        features = sparse.vstack([sparse.csr_array(self._features(exchange)) for exchange, _ in examples])
        wanted = np.concatenate([labels for _, labels in examples])
        sizes = [1, len(self.by_signal), len(self.by_vector), len(self.by_cue)]
        stiffness = np.repeat(_STIFFNESS, sizes)

        def loss(change: Floats) -> tuple[float, Floats]:
            scores = features @ (self._weights + change)
            misfit = np.logaddexp(0, scores).sum() - scores @ wanted
            return misfit + stiffness @ change**2 / 2, (special.expit(scores) - wanted) @ features + stiffness * change

        change = optimize.minimize(loss, np.zeros(sum(sizes)), jac=True, method="L-BFGS-B").x
        parts = np.split((self._weights + change).round(3), np.cumsum(sizes[:-1]))
        [bias], by_signal, by_vector, by_cue = (part.tolist() for part in parts)
        named = dict(zip(self.by_signal, by_signal, strict=True))
        return replace(self, bias=bias, by_signal=named, by_vector=by_vector, by_cue=by_cue)

    @cached_property
    def _weights(self) -> Floats:
        return np.array([self.bias, *self.by_signal.values(), *self.by_vector, *self.by_cue])

    def _features(self, exchange: Exchange) -> Floats:
        named = [[1, *(row[name] for name in self.by_signal)] for row in signals(exchange)]
        return np.hstack([named, [each.vector for each in exchange.replies], list(map(wording, exchange.replies))])
