"""The probability that a match is right, and how high it has to be."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from pydantic import TypeAdapter
from sqlalchemy.orm import Session

from knowledge.tables.state import State
from knowledge.weights import Weights

SHIPPED = Path(__file__).with_suffix(".json")
_CERTAIN = 0.995


@dataclass(frozen=True)
class Calibration:
    """All that was fitted to one encoder's scores."""

    encoder: str
    ranking: Weights
    verified: Weights
    unverified: Weights | None
    """For text that is not English. The English encoder has none: it cannot read such text."""
    threshold: float
    overheard_threshold: float

    def weights_for(self, signals: Mapping[str, float]) -> Weights | None:
        return self.verified if "verifier" in signals else self.unverified

    def probability(self, signals: Mapping[str, float]) -> float:
        if signals["word_for_word"]:
            return _CERTAIN
        weights = self.weights_for(signals)
        return _CERTAIN * float(weights.probability(signals)) if weights else 0.0


AS_JSON = TypeAdapter(Calibration)


@cache
def shipped_calibration(encoder: str) -> Calibration:
    return AS_JSON.validate_python(json.loads(SHIPPED.read_text(encoding="utf-8"))[encoder])


def calibration_of(session: Session, encoder: str) -> Calibration:
    """Return what `tune` has stored for this encoder, or else the shipped calibration."""
    tuned = session.get(State, f"calibration:{encoder}")
    return AS_JSON.validate_python(tuned.value) if tuned else shipped_calibration(encoder)


def store_calibration(session: Session, calibration: Calibration) -> None:
    session.merge(State(name=f"calibration:{calibration.encoder}", value=AS_JSON.dump_python(calibration)))
