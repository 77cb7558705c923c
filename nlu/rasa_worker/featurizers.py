"""Rasa featurizers. The encoder runs in the main process, so its vectors come in a message's metadata."""

import json
from base64 import b64decode
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.constants import FEATURE_TYPE_SENTENCE, FEATURE_TYPE_SEQUENCE, METADATA, TEXT
from rasa.shared.nlu.training_data.features import Features
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from .cues import hashed, marks, message_cues, question_cues
from .prose import asking_clause

_featurizer = DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=False)


class _Featurizer(GraphComponent):  # type: ignore[misc]
    """Gives a dense row and a sequence of hashed cues to each message that has a vector under `key`."""

    key: ClassVar[str]

    def __init__(self, config: dict[str, Any]) -> None:
        self._scale = config["vector_scale"]

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> Self:
        return cls(config)

    def _read(self, text: str, vector: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        raise NotImplementedError

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            if packed := message.get(METADATA).get(self.key):
                row, cues = self._read(message.get(TEXT), np.frombuffer(b64decode(packed), np.float32) * self._scale)
                message.add_features(Features(row[np.newaxis], FEATURE_TYPE_SENTENCE, TEXT, self.key))
                message.add_features(Features(cues[:, np.newaxis], FEATURE_TYPE_SEQUENCE, TEXT, self.key))
        return messages

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        vectors = json.loads(Path(f"{self.key}_vectors.json").read_bytes())
        for example in training_data.training_examples:
            example.set(METADATA, example.get(METADATA, {}) | {self.key: vectors.get(example.get(TEXT))})
        self.process(training_data.training_examples)
        return training_data


@_featurizer
class MessageFeaturizer(_Featurizer):
    key = "message"

    def _read(self, text: str, vector: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return np.append(vector, marks(text)), hashed(message_cues(text))


@_featurizer
class QuestionFeaturizer(_Featurizer):
    key = "question"

    def _read(self, text: str, vector: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        return vector, hashed(question_cues(asking_clause(text)))
