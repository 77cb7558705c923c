"""Classify messages with Rasa NLU."""

from base64 import b64encode
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from nlu import rasa_environment
from nlu.encoder import Encoder
from nlu.labels import Act, Classification, Form
from nlu.rasa_process import RasaProcess
from nlu.rasa_worker.prose import asking_clause
from nlu.runtime import Floats, side_by_side

MODELS = rasa_environment.PROJECT / "models"
# A live question waits for at most one batch of an import.
_BATCH = 64
_MAX_CHARACTERS = 20_000


def prepare() -> None:
    """Build Rasa's environment, unless that is done."""
    rasa_environment.python()


class Classifier:
    """The Rasa model that was trained on `encoder`'s vectors. Safe to share between threads."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._rasa = RasaProcess(MODELS / f"{encoder.name}.tar.gz")

    def start(self) -> None:
        """Let Rasa load while the caller does other things. Classifying starts it if need be."""
        self._rasa.start()

    def acts(self, texts: Sequence[str], vectors: Floats | None = None) -> list[Classification]:
        """Classify each text, leaving out type and form. `vectors`, if the caller has them, are `encode(texts)`."""
        if not texts:
            return []
        self.start()
        parsed = self._parse(texts, "message", self._encoder.encode(texts) if vectors is None else vectors)
        return [_classification(message["intent_ranking"]) for message in parsed]

    def classify(self, texts: Sequence[str], vectors: Floats | None = None) -> list[Classification]:
        """Like `acts`, with each question's type and form. That takes one more pass of the encoder for each."""
        results = self.acts(texts, vectors)
        questions = {place: texts[place] for place, result in enumerate(results) if result.act is Act.QUESTION}
        for place, (fine, form) in zip(questions, self.types(list(questions.values())), strict=True):
            results[place] = replace(results[place], coarse=fine.partition(":")[0], fine=fine, form=form)
        return results

    def types(self, questions: Sequence[str]) -> list[tuple[str, Form]]:
        """Return the fine type and the form of texts that are known to be questions."""
        parsed = self._parse(questions, "question", question_vectors(self._encoder, questions))
        return [(message["type"], Form(message["form"])) for message in parsed]

    def close(self) -> None:
        self._rasa.close()

    def _parse(self, texts: Sequence[str], key: str, vectors: Floats) -> list[Any]:
        parsed = []
        for start in range(0, len(texts), _BATCH):
            batch = zip(texts[start : start + _BATCH], vectors[start : start + _BATCH], strict=True)
            parsed += self._rasa.parse([(text[:_MAX_CHARACTERS], {key: packed(vector)}) for text, vector in batch])
        return parsed


def question_vectors(encoder: Encoder, questions: Sequence[str]) -> Floats:
    """The mean vector tells a question's topic. What it asks for is in its first tokens, seen in their context."""

    def pooled(question: str) -> Floats:
        tokens = encoder.tokens(asking_clause(question[:_MAX_CHARACTERS]))
        parts = np.array([tokens.mean(axis=0), tokens[1], tokens[1:4].mean(axis=0)])
        return np.ravel(parts / np.linalg.norm(parts, axis=1, keepdims=True))

    return np.array(side_by_side(pooled, questions), dtype=np.float32)


def packed(vector: Floats) -> str:
    return b64encode(vector.astype(np.float32).tobytes()).decode()


def _classification(ranking: list[dict[str, Any]]) -> Classification:
    intents = {intent["name"]: intent["confidence"] for intent in ranking}
    social = intents.pop("social_question")
    probabilities = {Act(name): probability for name, probability in intents.items()}
    probabilities[Act.QUESTION] += social
    return Classification(max(probabilities, key=probabilities.__getitem__), probabilities, social=social)
