"""The knowledge bases and queries that reach is measured on, and the measure itself."""

import csv
import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from benchmarks.data import shared

Labelled = tuple[str, str]
"""A text, and the entry that it belongs to."""


@dataclass(frozen=True)
class FaqSet:
    name: str
    stored: list[Labelled]
    queries: list[Labelled]

    def answerable(self, queries: Sequence[Labelled]) -> list[bool]:
        entries = {entry for _, entry in self.stored}
        return [entry in entries for _, entry in queries]


def read_rows(relative: str, delimiter: str = ",") -> list[dict[str, str]]:
    quoting = csv.QUOTE_MINIMAL if delimiter == "," else csv.QUOTE_NONE
    with shared(f"data/{relative}").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter, quoting=quoting))


def hint3(shop: str) -> FaqSet:
    stored, queries = (
        [(row["sentence"], row["label"]) for row in read_rows(f"hint3/{shop}_{part}.csv")] for part in ("train", "test")
    )
    return FaqSet(f"HINT3 {shop}", stored, queries)


def covid(seed: int) -> FaqSet:
    rows = [row for row in read_rows("covid_faq/pairs_en.csv") if row["similar"] == "1"]
    questions = sorted({row["question_1"] for row in rows})
    stored = [(question, question) for question in random.Random(seed).sample(questions, len(questions) // 2)]
    return FaqSet("COVID", stored, [(row["question_2"], row["question_1"]) for row in rows])


def banking77() -> FaqSet:
    by_intent = defaultdict(list)
    for row in read_rows("banking77/train.csv"):
        by_intent[row["category"]].append(row["text"])
    kept = {intent: by_intent[intent] for intent in sorted(by_intent)[::2]}
    stored = [(text, intent) for intent, texts in kept.items() for text in texts[:: len(texts) // 5][:5]]
    return FaqSet("BANKING77", stored, [(row["text"], row["category"]) for row in read_rows("banking77/test.csv")])


def faq_sets() -> list[FaqSet]:
    return [hint3("curekart"), hint3("sofmattress"), *map(covid, range(5)), banking77()]


def reach(confidences: ArrayLike, right: ArrayLike, answerable: ArrayLike) -> float:
    """The share of answerable queries answered rightly at 85%, 90% and 95% precision, averaged."""
    right_so_far = np.cumsum(np.asarray(right)[np.argsort(-np.asarray(confidences), kind="stable")])
    precision = right_so_far / np.arange(1, len(right_so_far) + 1)
    reached = [right_so_far[precision >= level].max(initial=0) for level in (0.85, 0.90, 0.95)]
    return float(np.mean(reached) / np.sum(answerable))
