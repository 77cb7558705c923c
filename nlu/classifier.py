"""Classify messages with Rasa NLU."""

from base64 import b64encode
from collections.abc import Sequence
from typing import Any

import numpy as np

from nlu import rasa_environment
from nlu.encoder import Encoder
from nlu.labels import Act, Classification, Form
from nlu.rasa_process import RasaProcess
from nlu.runtime import Floats

MODELS = rasa_environment.PROJECT / "models"
# A live question waits for at most one batch of an import.
_BATCH = 64
_MAX_CHARACTERS = 8_000


def prepare() -> None:
    """Build Rasa's environment, unless that is done."""
    rasa_environment.python()


def packed(vector: Floats) -> str:
    return b64encode(vector.astype(np.float32).tobytes()).decode()


class Classifier:
    """The Rasa model that was trained on `encoder`'s vectors. Safe to share between threads."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._rasa = RasaProcess(MODELS / f"{encoder.name}.tar.gz")

    def start(self) -> None:
        """Let Rasa load while the caller does other things. `classify` starts it if need be."""
        self._rasa.start()

    def classify(self, texts: Sequence[str], vectors: Floats | None = None) -> list[Classification]:
        """Classify each text. `vectors`, if the caller has them, are `encoder.encode(texts)`."""
        if not texts:
            return []
        self.start()
        rows = self._encoder.encode(texts) if vectors is None else vectors
        parsed = []
        for start in range(0, len(texts), _BATCH):
            batch = zip(texts[start : start + _BATCH], rows[start : start + _BATCH], strict=True)
            parsed += self._rasa.parse([{"text": text[:_MAX_CHARACTERS], "vector": packed(row)} for text, row in batch])
        return [_classification(message) for message in parsed]

    def close(self) -> None:
        self._rasa.close()


def _classification(message: dict[str, Any]) -> Classification:
    act = Act(message["intent"]["name"])
    probabilities = {Act(each["name"]): each["confidence"] for each in message["intent_ranking"]}
    if act is not Act.QUESTION:
        return Classification(act, probabilities)
    fine = message["type"]["name"]
    return Classification(act, probabilities, fine.partition(":")[0], fine, Form(message["form"]["name"]))
