"""Run the models on messages, at most once each, and only where a model has something to say."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knowledge.community import Models
from knowledge.tables.messages import Message
from nlu.catalog import ENGLISH
from nlu.encoder import DIMENSIONS
from nlu.language import is_english
from nlu.reuse import Move, MoveReader, Moves
from nlu.runtime import Floats

QUESTION_MARK = re.compile(r"[?？؟](?![a-z=&-])")
_WORD = re.compile(r"\w")
_VECTOR_SCALE = 400  # No component of a unit vector comes near 127 / 400.


@dataclass(frozen=True)
class Reading:
    """A message, and what the models made of it."""

    message: Message

    @cached_property
    def text(self) -> str:
        return whole_text(self.message)

    @cached_property
    def vector(self) -> Floats:
        """Zero where the encoder cannot read it."""
        stored = np.frombuffer(self.message.vector or bytes(DIMENSIONS), dtype=np.int8)
        return (stored / _VECTOR_SCALE).astype(np.float32)

    @cached_property
    def moves(self) -> Moves:
        """All zero where the encoder cannot read it."""
        if self.message.encoder and self.message.vector:
            return MoveReader.of(self.message.encoder).read(self.text, self.vector)
        return dict.fromkeys(Move, 0.0)


def whole_text(message: Message) -> str:
    return f"{message.title}\n{message.text}" if message.title else message.text


def needs_reading(conversation: Sequence[Message], encoder_name: str) -> list[Message]:
    """Return the unread messages, or none where votes decide or where nothing can be a question."""
    if any(message.title is not None for message in conversation):
        worth_it = any(message.title is None and message.votes is None for message in conversation)
    else:
        worth_it = any(len(message.text) > 7 or QUESTION_MARK.search(message.text) for message in conversation)
    return [each for each in conversation if worth_it and each.encoder != encoder_name and not each.is_tombstone]


def read(models: Models, messages: Sequence[Message], *, find_questions: bool) -> None:
    """Set `encoder`, `vector` and `asks`."""
    name = models.encoder.name
    texts = [whole_text(message) for message in messages]
    legible = [
        text for text in dict.fromkeys(texts) if _WORD.search(text) and (name != ENGLISH.name or is_english(text))
    ]
    vectors = dict(zip(legible, models.encoder.encode(legible), strict=True)) if legible else {}

    doubtful = []
    for message, text in zip(messages, texts, strict=True):
        message.encoder, message.vector, message.asks = name, None, 0.0
        if text not in vectors:
            message.asks = float(bool(_WORD.search(text) and QUESTION_MARK.search(text)))
            continue
        message.vector = np.clip(np.rint(vectors[text] * _VECTOR_SCALE), -127, 127).astype(np.int8).tobytes()
        is_reply = message.thread_key or message.reply_to
        if find_questions and (not is_reply or Reading(message).moves[Move.QUESTION] > 0.2):
            doubtful.append(message)
    if doubtful:
        asked = [message.text for message in doubtful]
        verdicts = models.classifier.acts(asked, np.array([vectors[text] for text in asked]))
        for message, verdict in zip(doubtful, verdicts, strict=True):
            message.asks = verdict.seeks_help
