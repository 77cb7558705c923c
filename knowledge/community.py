"""One community's database, models and index, opened together and passed to whatever needs them."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from knowledge.database import Database
from knowledge.index.memory import MemoryIndex
from knowledge.index.pgvector import PgvectorIndex
from knowledge.index.view import Index
from knowledge.tables.state import State
from nlu.classifier import Classifier
from nlu.encoder import Encoder
from nlu.loading import Loader
from nlu.verifier import Verifier

Clock = Callable[[], datetime]


@dataclass(frozen=True)
class Models:
    """An encoder, and the Rasa model that was trained on its vectors."""

    encoder: Encoder
    classifier: Classifier


class ModelShelf:
    """Loads each model once. Several communities in one process can share a shelf."""

    def __init__(self) -> None:
        self.verifier = Verifier()
        self.load = Loader().load
        self._models: dict[str, Models] = {}
        self._lock = threading.Lock()

    def get(self, encoder_name: str) -> Models:
        with self._lock:
            if encoder_name not in self._models:
                encoder = Encoder(encoder_name)
                self._models[encoder_name] = Models(encoder, Classifier(encoder))
            return self._models[encoder_name]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for models in self._models.values():
            models.classifier.close()


class Community:
    """Safe to share between threads."""

    def __init__(
        self, home: Path, shelf: ModelShelf, clock: Clock = lambda: datetime.now(UTC), url: str | None = None
    ) -> None:
        self.home = home
        self.shelf = shelf
        self.clock = clock
        self.database = Database(home / "askedbefore.db", url)
        self.index: Index = PgvectorIndex(self.database) if url else MemoryIndex(self.database)

    @property
    def models(self) -> Models:
        """The models that the stored vectors belong to. Another process may switch them."""
        with self.database.read() as session:
            state = session.get(State, "encoder")
        return self.shelf.get(state.value["name"] if state else "english")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.database.close()
