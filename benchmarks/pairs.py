"""Is this the same question? One question of each pair is stored alone, and the other is asked."""

import random
from collections.abc import Callable, Sequence

import numpy as np

from actions.pipeline import Pipeline
from benchmarks.data import add_source, scratch_community, shared
from benchmarks.report import print_table
from knowledge.audience import Audience
from knowledge.community import ModelShelf
from knowledge.decision import Question
from knowledge.drafts import AnswerDraft, ThreadDraft
from knowledge.encoding import choose_encoder
from knowledge.store import save_threads
from knowledge.tables.sources import SourceKind

Pair = tuple[str, str, bool]

DEV_PAIRS, TEST_PAIRS = 600, 2000


def sample(relative: str, columns: tuple[int, int, int], count: int) -> list[Pair]:
    rows = [line.split("\t") for line in shared(f"data/{relative}").read_text(encoding="utf-8").splitlines()]
    first, second, label = columns
    pairs = [(row[first], row[second], row[label] == "1") for row in rows if row[label] in ("0", "1")]
    return random.Random(0).sample(pairs, count)


def scored(pairs: Sequence[Pair], shelf: ModelShelf) -> np.ndarray:
    """Return rows of confidence, cosine and label."""
    rows = []
    with scratch_community(shelf) as community:
        choose_encoder(community, [stored for _, stored, _ in pairs[:200]])
        pipeline = Pipeline(community)
        for n, (asked, stored, same) in enumerate(pairs):
            source = add_source(community, SourceKind.FAQ, str(n))
            save_threads(community, source, [ThreadDraft("", stored, (AnswerDraft("", "See the guide."),))])
            decision = pipeline.decide(Question(asked, Audience(frozenset({source}))))
            rows.append([decision.confidence, decision.scores.get("cosine", 0), same])
    return np.array(rows).T


def f1(said: np.ndarray, same: np.ndarray) -> float:
    return float(2 * (said * same).sum() / (said.sum() + same.sum()))


def accuracy(said: np.ndarray, same: np.ndarray) -> float:
    return float(np.mean(said == same))


def on_test(measure: Callable[..., float], dev: np.ndarray, test: np.ndarray, row: int) -> float:
    threshold = max(dev[row], key=lambda each: measure(dev[row] >= each, dev[2]))
    return measure(test[row] >= threshold, test[2])


def run() -> None:
    rows = []
    with ModelShelf() as shelf:
        for name, pattern, columns, measure, target in (
            ("Quora, F1", "quora/{}.tsv", (1, 2, 0), f1, 0.85),
            ("LCQMC, accuracy", "lcqmc/{}.txt", (0, 1, 2), accuracy, 0.84),
        ):
            dev = scored(sample(pattern.format("dev"), columns, DEV_PAIRS), shelf)
            test = scored(sample(pattern.format("test"), columns, TEST_PAIRS), shelf)
            rows.append([name, on_test(measure, dev, test, 0), on_test(measure, dev, test, 1), target])
    print_table(f"{TEST_PAIRS} test pairs, threshold from dev", ["set", "askedbefore", "cosine", "target"], rows)
