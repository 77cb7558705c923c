"""Find the words of an English text that answer a question."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nlu.catalog import READER
from nlu.runtime import Transformer, prepared
from nlu.sentences import Span

_MAX_TOKENS = 320
_MAX_ANSWER_TOKENS = 30
_CHOICES = 5
NO_MARGIN = -20.0


@dataclass(frozen=True)
class Extract:
    start: int
    end: int
    margin: float
    """The log odds of `text[start:end]` against "the text does not say"."""


class Reader:
    """It reads the first 320 tokens."""

    def __init__(self) -> None:
        self._model = Transformer(prepared(READER), _MAX_TOKENS)

    def read(self, question: str, text: str) -> Extract:
        return self.read_parts(question, text, [(0, len(text))])[0][0]

    def read_parts(self, question: str, text: str, parts: Sequence[Span]) -> list[list[Extract]]:
        """Read the text once, and return the few best extracts within each part, the best first."""
        tokens = self._model.tokenize(question, text)
        opens, closes = self._model.run_tokens(tokens).T
        starts, ends = np.array(tokens.offsets).T
        in_text = np.array([which == 1 for which in tokens.sequence_ids]) & (ends > starts)
        # An extract starts and ends with a whole word.
        breaks = np.diff([-1 if word is None else word for word in tokens.word_ids], prepend=-2, append=-2) != 0
        lengths = np.arange(len(opens)) - np.arange(len(opens))[:, None]
        allowed = (lengths >= 0) & (lengths < _MAX_ANSWER_TOKENS) & breaks[:-1, None] & breaks[1:]
        margins = np.where(allowed, opens[:, None] + closes - opens[0] - closes[0], -np.inf)

        found = []
        for start, end in parts:
            inside = np.flatnonzero(in_text & (starts >= start) & (ends <= end))
            within = margins[np.ix_(inside, inside)]
            best = zip(*np.unravel_index(np.argsort(-within, axis=None)[:_CHOICES], within.shape), strict=True)
            extracts = [Extract(int(starts[inside[a]]), int(ends[inside[b]]), float(within[a, b])) for a, b in best]
            found.append([each for each in extracts if each.margin > NO_MARGIN] or [Extract(start, start, NO_MARGIN)])
        return found
