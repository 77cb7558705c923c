"""Rasa featurizers. Each gives a message one row of features, under its alias."""

import json
import zlib
from base64 import b64decode
from pathlib import Path
from typing import Any, Self

import numpy as np
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.constants import FEATURE_TYPE_SENTENCE, METADATA, TEXT
from rasa.shared.nlu.training_data.features import Features
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from .cues import message_cues, question_cues

_featurizer = DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.MESSAGE_FEATURIZER, is_trainable=False)


class _Featurizer(GraphComponent):
    def __init__(self, config: dict[str, Any]) -> None:
        self._config = config

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> Self:
        return cls(config)

    def _row(self, message: Message) -> np.ndarray:
        raise NotImplementedError

    def process(self, messages: list[Message]) -> list[Message]:
        for message in messages:
            row = self._row(message)[np.newaxis]
            message.add_features(Features(row, FEATURE_TYPE_SENTENCE, TEXT, self._config["alias"]))
        return messages

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        self.process(training_data.training_examples)
        return training_data


@_featurizer
class CueFeaturizer(_Featurizer):
    """The hashes of the "message" or the "question" cues. With hashes, the model holds none of its training text."""

    def _row(self, message: Message) -> np.ndarray:
        cues = {"message": message_cues, "question": question_cues}[self._config["alias"]](message.get(TEXT))
        return np.array(sorted({zlib.crc32(cue.encode(errors="replace")) for cue in cues}), dtype=np.uint32)


@_featurizer
class VectorFeaturizer(_Featurizer):
    """The encoder's vector, which comes with the message because search needs it too."""

    def _row(self, message: Message) -> np.ndarray:
        return np.frombuffer(b64decode(message.get(METADATA)["vector"]), dtype=np.float32)

    def process_training_data(self, training_data: TrainingData) -> TrainingData:
        vectors = json.loads(Path(self._config["training_vectors"]).read_bytes())
        for example in training_data.training_examples:
            example.set(METADATA, example.get(METADATA, {}) | {"vector": vectors[example.get(TEXT)]})
        return super().process_training_data(training_data)
