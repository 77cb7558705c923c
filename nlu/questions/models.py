"""The models that write and check questions."""

from dataclasses import dataclass
from typing import Protocol

from nlu.encoder import Encoder
from nlu.loading import Model


class Load(Protocol):
    def __call__(self, kind: type[Model], /) -> Model: ...


@dataclass(frozen=True)
class QuestionModels:
    load: Load
    """Gives the one instance of a model's class, which is loaded when it is first needed."""
    encoder: Encoder
    """The English one."""
