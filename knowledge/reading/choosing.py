"""Choose among weighed sentences, and say how likely the choice is to answer."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from knowledge.reading.weighing import Weighed
from knowledge.weights import Weights

SHIPPED = Path(__file__).with_suffix(".json")


@dataclass(frozen=True)
class Choice:
    best: Weighed
    share: float
    """Its part of the probability that its passage has."""
    signals: dict[str, float]
    confidence: float


@dataclass(frozen=True)
class Chooser:
    picking: Mapping[str, float]
    """The weights of a softmax over one question's sentences."""
    answering: Weights

    def scores(self, weighed: Sequence[Weighed]) -> list[float]:
        return [sum(weight * each.signals[name] for name, weight in self.picking.items()) for each in weighed]

    def choose(self, weighed: Sequence[Weighed]) -> Choice:
        scores = np.array(self.scores(weighed))
        shares, best = np.exp(scores - np.logaddexp.reduce(scores)), weighed[int(scores.argmax())]
        passage_share = float(shares[[each.sentence.passage is best.sentence.passage for each in weighed]].sum())
        signals = best.signals | {"score": float(scores.max()), "passage_share": passage_share}
        return Choice(best, float(shares.max()) / passage_share, signals, float(self.answering.probability(signals)))


@cache
def shipped_chooser() -> Chooser:
    stored = json.loads(SHIPPED.read_text(encoding="utf-8"))
    return Chooser(stored["picking"], Weights([stored["answering"]]))
