"""The Rasa classifier. Rasa's own logistic one fixes C and balances the classes, and predicts intents only."""

from dataclasses import asdict
from typing import Any, Self

import numpy as np
from rasa.engine.graph import ExecutionContext, GraphComponent
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.engine.storage.storage import ModelStorage
from rasa.shared.nlu.constants import INTENT, METADATA, METADATA_INTENT
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData

from .linear import LinearModel


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class LinearClassifier(GraphComponent):
    """Predicts `label`: the intent, or a key of its metadata. Examples without that label are not learned from."""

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

    def train(self, training_data: TrainingData) -> Resource:
        examples = [example for example in training_data.training_examples if self._label(example)]
        vectors, cues = zip(*map(self._features, examples), strict=True)
        labels = [self._label(example) for example in examples]
        model = LinearModel.fit(np.array(vectors), cues, labels, self._config["C"], self._config["vector_scale"])
        with self._storage.write_to(self._resource) as folder:
            np.savez(folder / "model.npz", **asdict(model))
        return self._resource

    def process(self, messages: list[Message]) -> list[Message]:
        label, names = self._config["label"], self._model.labels.tolist()
        for message in messages:
            if label == INTENT or message.get(INTENT)["name"] == "question":
                confidences = self._model.probabilities(*self._features(message)).tolist()
                ranking = [
                    {"name": name, "confidence": confidence}
                    for confidence, name in sorted(zip(confidences, names, strict=True), reverse=True)
                ]
                message.set(label, ranking[0], add_to_output=True)
                message.set(f"{label}_ranking", ranking, add_to_output=label == INTENT)
        return messages

    def _label(self, example: Message) -> str:
        metadata = example.get(METADATA).get(METADATA_INTENT, {})
        return str(({INTENT: example.get(INTENT)} | metadata).get(self._config["label"]) or "")

    def _features(self, message: Message) -> tuple[np.ndarray, np.ndarray]:
        rows = {features.origin: features.features[0] for features in message.features}
        return rows["vector"], rows[self._config["cues"]]
