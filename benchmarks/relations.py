"""Learning relations by distant supervision, on GIDS."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import average_precision_score

from benchmarks.data import shared
from benchmarks.report import print_table
from knowledge.facts.known import Triple
from knowledge.facts.mentions import MentionFinder, Pair
from knowledge.facts.naming import KnownNames, name_key
from knowledge.facts.supervision import Supervision
from nlu.names import Name, NameKind
from nlu.relation_features import Mention

_NONE = "NA"
_RESAMPLES = 200


class Gids:
    """One file's pairs, each with its mentions and its relation. The set gives the names, so none is looked for."""

    def __init__(self, split: str) -> None:
        self.bags: dict[Pair, list[Mention]] = defaultdict(list)
        self.facts: dict[Pair, Triple] = {}
        for line in shared(f"data/gids/{split}.tsv").read_text(encoding="utf-8").splitlines():
            _, _, subject, target, relation, text = line.removesuffix("###END### ").split("\t")
            spans = ((a, b) for a in _places(subject, text) for b in _places(target, text))
            closest = min(spans, key=lambda two: (two[0] == two[1], abs(two[0][0] - two[1][0])))
            text = text.replace("_", " ")
            first, second = (Name(text[start:end], start, end, NameKind.OTHER) for start, end in closest)
            pair = name_key(first.text), name_key(second.text)
            self.bags[pair].append(Mention(text, first, second))
            self.facts[pair] = Triple(first.text, relation.rpartition("/")[2], second.text)


def _places(name: str, text: str) -> list[tuple[int, int]]:
    whole = [match.span() for match in re.finditer(rf"(?<!\S){re.escape(name)}(?!\S)", text)]
    return whole or [match.span() for match in re.finditer(re.escape(name), text)]


Scores = Mapping[tuple[Pair, str], float]


def product(
    learned: Mapping[Pair, list[Mention]], facts: Sequence[Triple], bags: Mapping[Pair, list[Mention]]
) -> Scores:
    """The table has only the related pairs: as in real use, nobody says that the others are unrelated."""
    true = [each for each in facts if each.relation != _NONE]
    names = KnownNames(name for each in true for name in (each.subject, each.object))
    finder = MentionFinder(names, lambda _: [])
    keyed = {finder.pair_of(bag[0]): bag for bag in learned.values()}
    return {(each.pair, each.relation): each.probability for each in Supervision(finder, keyed, true).guesses(bags, 0)}


def tf_idf(
    learned: Mapping[Pair, list[Mention]], facts: Sequence[Triple], bags: Mapping[Pair, list[Mention]]
) -> Scores:
    """Words and word pairs of all of a pair's sentences, in a logistic regression."""
    known, asked = ([" ".join(each.sentence for each in bag) for bag in some.values()] for some in (learned, bags))
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True, min_df=2)
    model = LogisticRegression(C=10, max_iter=300).fit(words.fit_transform(known), [each.relation for each in facts])
    rows = zip(bags, model.predict_proba(words.transform(asked)), strict=True)
    return {(pair, relation): p for pair, row in rows for relation, p in zip(model.classes_, row, strict=True)}


def run() -> None:
    dev, test = Gids("dev"), Gids("test")
    relations = sorted({each.relation for each in dev.facts.values()} - {_NONE})
    right = np.array([[fact.relation == relation for relation in relations] for fact in test.facts.values()])
    rows, resampled = [], []
    for name, method in (("askedbefore", product), ("TF-IDF", tf_idf)):
        found = method(dev.bags, list(dev.facts.values()), test.bags)
        scores = np.array([[found[pair, relation] for relation in relations] for pair in test.facts])
        ranked = right.ravel()[np.argsort(-scores, axis=None)]
        rows.append((name, _area(right, scores), float(ranked[:100].mean()), float(ranked[:1000].mean())))
        samples = np.random.default_rng(0).integers(len(right), size=(_RESAMPLES, len(right)))
        resampled.append([_area(right[sample], scores[sample]) for sample in samples])
    low, high = np.percentile(np.subtract(*resampled), [2.5, 97.5])
    title = f"GIDS, {len(right):,} test pairs. The lead in area is {low:.3f} to {high:.3f} (95% interval)"
    print_table(title, ("method", "area under the PR curve", "precision at 100", "at 1,000"), rows)


def _area(right: np.ndarray, scores: np.ndarray) -> float:
    return float(average_precision_score(right.ravel(), scores.ravel()))
