"""Rasa classifiers. Its own logistic one fixes C, balances the classes and predicts nothing but the intent."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any, ClassVar, Self

import numpy as np
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.constants import INTENT, INTENT_RANKING_KEY, METADATA, METADATA_INTENT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from .linear import LinearModel, Rows, fit_logistic, fit_ridge

_classifier = DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)


class _Classifier(GraphComponent):  # type: ignore[misc]
    """Learns from, and labels, the messages that have features from the featurizer called `key`."""

    key: ClassVar[str]

    def __init__(self, config: dict[str, Any], storage: ModelStorage, resource: Resource) -> None:
        self._config = config
        self._storage = storage
        self._resource = resource
        self._model: LinearModel

    @classmethod
    def create(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> Self:
        return cls(config, model_storage, resource)

    @classmethod
    def load(
        cls,
        config: dict[str, Any],
        model_storage: ModelStorage,
        resource: Resource,
        execution_context: ExecutionContext,
    ) -> Self:
        classifier = cls(config, model_storage, resource)
        with model_storage.read_from(resource) as folder, np.load(folder / "model.npz") as arrays:
            classifier._model = LinearModel(**arrays)
        return classifier

    def _save(self, model: LinearModel) -> Resource:
        with self._storage.write_to(self._resource) as folder:
            np.savez(folder / "model.npz", **asdict(model))
        return self._resource

    def _featurized(self, messages: list[Message]) -> Iterator[tuple[Message, np.ndarray, np.ndarray]]:
        for message in messages:
            if features := [each.features.ravel() for each in message.features if each.origin == self.key]:
                yield message, features[0], features[1]


@_classifier
class ActClassifier(_Classifier):
    """Predicts the intent, with probabilities. `weight` in an intent's metadata says how much its examples count."""

    key = "message"

    def train(self, training_data: TrainingData) -> Resource:
        examples, vectors, cues = zip(*self._featurized(training_data.training_examples), strict=True)
        rows = Rows.of(vectors, cues, [example.get(INTENT) for example in examples])
        weights = np.array([_metadata(example).get("weight", 1) for example in examples])
        return self._save(fit_logistic(rows, weights, c=self._config["C"], wordless=self._config["wordless"]))

    def process(self, messages: list[Message]) -> list[Message]:
        for message, vector, cues in self._featurized(messages):
            scores = self._model.scores(vector, cues)
            confidences = np.exp(scores - np.logaddexp.reduce(scores))
            ranking = [{"name": self._model.labels[i], "confidence": confidences[i]} for i in np.argsort(-scores)]
            message.set(INTENT, ranking[0], add_to_output=True)
            message.set(INTENT_RANKING_KEY, ranking, add_to_output=True)
        return messages


@_classifier
class QuestionClassifier(_Classifier):
    """Predicts `label`, a key of the intent's metadata, from the examples that have it."""

    key = "question"

    def train(self, training_data: TrainingData) -> Resource:
        label = self._config["label"]
        labelled = [example for example in training_data.training_examples if label in _metadata(example)]
        examples, vectors, cues = zip(*self._featurized(labelled), strict=True)
        rows = Rows.of(vectors, cues, [_metadata(example)[label] for example in examples])
        return self._save(fit_ridge(rows, c=self._config["C"]))

    def process(self, messages: list[Message]) -> list[Message]:
        for message, vector, cues in self._featurized(messages):
            best = self._model.labels[self._model.scores(vector, cues).argmax()]
            message.set(self._config["label"], best, add_to_output=True)
        return messages


def _metadata(example: Message) -> dict[str, Any]:
    return dict(example.get(METADATA).get(METADATA_INTENT, {}))
