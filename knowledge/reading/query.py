"""A question in the form that the ranker and the reader were trained on."""

import re
import textwrap
from dataclasses import dataclass
from typing import Self

import numpy as np

from nlu.classifier import Classifier
from nlu.focus import focus, subject_words
from nlu.labels import Form
from nlu.rasa_worker.prose import AUXILIARIES, asking_clause
from nlu.reading import Reading
from nlu.words import word_ids

# The models read it again with every passage and sentence.
_ROOM, _MAX_CHARACTERS = 120, 260
_SHORTHAND = re.compile(r"\b(?:i|(?:what|where|who|how|when)s)\b")
_NAME = re.compile(r"(?<=\w )[A-Z]\w+|\b\w*\d[\w.]*")
_OR = re.compile(r"\bor (?!not\b)")


@dataclass(frozen=True)
class Query:
    text: str
    fine: str
    form: Form

    @classmethod
    def of(cls, reading: Reading, classifier: Classifier) -> Self:
        """Rasa gives keywords and statements no type unless it is told to."""
        text, kind = focus(reading.text, _ROOM), reading.type
        text = textwrap.shorten(text.lower() if text.isupper() else text, _MAX_CHARACTERS, placeholder="")
        text = _SHORTHAND.sub(lambda word: "I" if word[0] == "i" else f"{word[0][:-1]} is", text)
        fine, form = (kind.fine, kind.form) if kind.fine and kind.form else classifier.types([text])[0]
        if form is Form.YES_NO and not _is_closed(text):
            form = Form.DESCRIPTIVE
        return cls(text[:1].upper() + text[1:] + ("" if "?" in text else "?"), fine, form)

    @property
    def clause(self) -> str:
        """Just what it asks, if that can stand alone: the story around it sways a yes or no."""
        clause = asking_clause(self.text)
        is_plain = len(subject_words(clause)) > 1 and clause in self.text and not clause.startswith(("if ", "whether "))
        return clause[0].upper() + clause[1:] if is_plain else self.text

    def overlap(self, text: str) -> float:
        """Return the share of the words that name its subject which a text has."""
        asked = word_ids(" ".join(subject_words(self.text)))
        return float(np.isin(asked, word_ids(text)).mean()) if asked.size else 0.0

    def lacks_names(self, text: str) -> bool:
        """Whether a number or a name in it is missing from a text: "homework 3" is not answered by "homework 2"."""
        return not np.isin(word_ids(" ".join(_NAME.findall(self.text))), word_ids(text)).all()


def _is_closed(text: str) -> bool:
    """Whether a bare yes or no would make sense. It would not after a complaint, or after "is it this or that?"."""
    clause = asking_clause(text).casefold()
    return clause.partition(" ")[0].removesuffix("n't") in {*AUXILIARIES, "if", "whether"} and not _OR.search(clause)
