"""All that the models make of one message."""

from dataclasses import dataclass

from nlu.classifier import Classifier
from nlu.encoder import Encoder
from nlu.focus import focus
from nlu.labels import Classification
from nlu.runtime import Floats
from nlu.words import WordIds, word_ids

_CHARACTERS_READ = 50_000


@dataclass(frozen=True)
class Reading:
    text: str
    """The message, cut down to what it asks."""
    type: Classification
    encoder: str
    vector: Floats
    words: WordIds


def read_message(message: str, encoder: Encoder, classifier: Classifier) -> Reading:
    message = message[:_CHARACTERS_READ]
    text = focus(message)
    vectors = encoder.encode([text])
    [kind] = classifier.classify([message], vectors if text == message else None)
    return Reading(text, kind, encoder.name, vectors[0], word_ids(text))
