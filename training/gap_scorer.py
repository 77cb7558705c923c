"""Train the gap scorer on what people asked of Wikipedia's sentences in SelQA (Emory University, Apache-2.0).

SelQA marks the sentence that answers a question. The product's reader finds the phrase, so these are model-labelled.
"""

import json
import random
from collections.abc import Iterator

import numpy as np
from safetensors.numpy import save_file
from sklearn.linear_model import LogisticRegression

from benchmarks.data import shared
from nlu.questions.english import ARTICLES, PREPOSITIONS, WORD
from nlu.questions.gap_scorer import WEIGHTS, GapFeatures
from nlu.questions.phrases import phrases
from nlu.reader import Reader
from nlu.sentences import Span

_SURE_MARGIN = 4
_LONGEST_WORDS = 6


def asked_phrases() -> Iterator[tuple[str, Span]]:
    reader = Reader()
    for path in sorted(shared("data/selqa").glob("*.json")):
        for item in json.loads(path.read_text()):
            sentence = item["candidates"][item["answers"][0]]
            if len(sentence) < 300 and (extract := reader.read(item["question"], sentence)).margin > _SURE_MARGIN:
                found = list(WORD.finditer(sentence, extract.start, extract.end))
                while found and found[0][0].lower() in ARTICLES | PREPOSITIONS:
                    found.pop(0)
                if 0 < len(found) <= _LONGEST_WORDS:
                    yield sentence, (found[0].start(), extract.end)


def train(examples: list[tuple[str, Span]]) -> None:
    """Prefer the asked phrase to the sentence's other phrases, and to arbitrary runs of its words."""
    features, chance = GapFeatures(), random.Random(0)
    differences = []
    for sentence, asked in examples:
        found = list(WORD.finditer(sentence))
        runs = [(a.start(), b.end()) for n, a in enumerate(found) for b in found[n : n + 2 * _LONGEST_WORDS]]
        others = {*phrases(sentence), *chance.choices(runs, k=4), *(each.span() for each in chance.choices(found, k=2))}
        best, *rest = features.of(sentence, [asked, *sorted(others - {asked})])
        differences += [best - row for row in rest]
    signs = np.resize(np.array([1, -1], np.float32), len(differences))
    model = LogisticRegression(C=0.2, fit_intercept=False, max_iter=300).fit(differences * signs[:, None], signs)
    save_file({"weights": model.coef_[0].astype(np.float32)}, WEIGHTS)
    print(f"Trained on {len(examples)} sentences.")


if __name__ == "__main__":
    train(list(asked_phrases()))
