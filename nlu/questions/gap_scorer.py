"""Score how well a phrase of a sentence would serve as the answer to a question."""

from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import numpy as np
from safetensors.numpy import load_file

from nlu.catalog import ENGLISH
from nlu.questions import english
from nlu.runtime import Floats, Transformer, prepared
from nlu.sentences import Span

WEIGHTS = Path(__file__).with_name("gap_scorer.safetensors")
_MAX_TOKENS = 128


class GapFeatures:
    """A phrase's form, and the encoder's vectors for its tokens and their neighbours."""

    def __init__(self) -> None:
        self._model = Transformer(prepared(ENGLISH), _MAX_TOKENS)

    def of(self, sentence: str, spans: Sequence[Span]) -> Floats:
        tokens = self._model.tokenize(sentence.replace("`", " "))
        vectors = self._model.run_tokens(tokens)
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        starts = [start for start, _ in tokens.offsets[1:-1]]
        rows = []
        for start, end in spans:
            first, after = np.searchsorted(starts, [start, end]) + 1
            inside = vectors[first : max(after, first + 1)].mean(axis=0)
            edges = vectors[[first - 1, first, after - 1, after]].ravel()
            rows.append(np.r_[form(sentence, start, end), inside @ vectors.mean(axis=0), inside, edges])
        return np.array(rows, np.float32)


class GapScorer:
    def __init__(self) -> None:
        self._features = GapFeatures()
        self._weights = load_file(WEIGHTS)["weights"]

    def scores(self, sentence: str, spans: Sequence[Span]) -> list[float]:
        """Return log odds, up to a constant."""
        return [float(row @ self._weights) for row in self._features.of(sentence, spans)]


def form(sentence: str, start: int, end: int) -> list[float]:
    before, inside, after = (english.words(part) for part in (sentence[:start], sentence[start:end], sentence[end:]))
    previous, following = ["", *before][-1], [*after, "."][0]
    outside = {english.stem(word) for word in before + after}
    kinds = (english.is_name, english.is_number, english.is_content, english.is_past, str.isalnum)
    return [
        *(len(inside) == length for length in (1, 2, 3)),
        np.log(len(inside)),
        len(inside) / len(before + inside + after),
        start / len(sentence),
        start == 0,
        *(fmean(map(kind, inside)) for kind in kinds),
        *(kind(word) for kind in kinds for word in (previous, inside[0], inside[-1], following)),
        any(word.lower() in english.POINTERS for word in inside),
        any(word in english.AUXILIARIES | english.LINKS for word in inside),
        fmean(english.is_content(word) and english.stem(word) in outside for word in inside),
        previous in english.PREPOSITIONS,
        previous.lower() in english.DETERMINERS,
        english.is_name(previous) and english.is_name(inside[0]),
        english.is_name(following) and english.is_name(inside[-1]),
    ]
