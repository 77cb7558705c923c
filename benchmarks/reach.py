"""Reach on the test queries of four sets, beside the recipe, and what happens at the shipped threshold."""

from collections import defaultdict
from dataclasses import dataclass, replace

import numpy as np

from benchmarks.asking import ask_all, import_faq
from benchmarks.data import is_dev, scratch_community
from benchmarks.faq_sets import FaqSet, faq_sets, reach, read_rows
from benchmarks.recipe import recipe_vectors
from benchmarks.report import print_table
from knowledge.community import ModelShelf
from knowledge.confidence import shipped_calibration
from knowledge.decision import Decision
from knowledge.tables.log import Outcome
from knowledge.weights import Weights

RESAMPLES = 300


@dataclass(frozen=True)
class Run:
    decisions: list[Decision]
    ours: np.ndarray
    """Rows of confidence, right, answerable."""
    recipe: np.ndarray


def measure(faq: FaqSet, shelf: ModelShelf) -> Run:
    queries = [query for query in faq.queries if not is_dev(query[0])]
    texts, labels = zip(*queries, strict=True)
    with scratch_community(shelf) as community:
        label_of = import_faq(community, faq.stored)
        decisions = ask_all(community, texts)
    right = [
        bool(each.best) and label_of[each.best.text] == label for each, label in zip(decisions, labels, strict=True)
    ]
    cosines = recipe_vectors(texts) @ recipe_vectors([text for text, _ in faq.stored]).T
    recipe_right = [faq.stored[n][1] == label for n, label in zip(cosines.argmax(axis=1), labels, strict=True)]
    answerable = faq.answerable(queries)
    ours = np.array([[each.confidence for each in decisions], right, answerable])
    return Run(decisions, ours, np.array([cosines.max(axis=1), recipe_right, answerable]))


def dialogflow(name: str) -> float | str:
    if not name.startswith("HINT3"):
        return ""
    rows = [row for row in read_rows(f"hint3/preds/dialogflow_{name.split()[1]}.csv") if not is_dev(row["sentence"])]
    spoken = [row for row in rows if row["predicted_node"] != "NO_NODES_DETECTED"]
    return reach(
        [float(row["predicted_node_score"]) for row in spoken],
        [row["predicted_node"] == row["label"] for row in spoken],
        [row["label"] != "NO_NODES_DETECTED" for row in rows],
    )


def resampled(runs: list[Run]) -> np.ndarray:
    size = runs[0].ours.shape[1]
    draws = np.random.default_rng(0).integers(size, size=(RESAMPLES, size))
    return np.array([np.mean([reach(*run.ours[:, draw]) for run in runs]) for draw in draws])


def interval(samples: np.ndarray) -> str:
    return "{:.2f} to {:.2f}".format(*np.percentile(samples, [2.5, 97.5]))


def at_threshold(runs: list[Run]) -> np.ndarray:
    """Right answers given, answers given, right answers that reach counts, answerable queries: each a mean."""
    counts = []
    for run in runs:
        spoke, answerable = np.array([each.outcome is Outcome.ANSWER for each in run.decisions]), run.ours[2].sum()
        counts.append([run.ours[1][spoke].sum(), spoke.sum(), reach(*run.ours) * answerable, answerable])
    return np.mean(counts, axis=0)


def reach_without(signal: str, run: Run) -> float:
    shipped = shipped_calibration("english")
    kept = [{name: w for name, w in each.items() if not name.startswith(signal)} for each in shipped.verified.factors]
    reduced = replace(shipped, verified=Weights(kept))
    return reach([reduced.probability(each.scores) if each.best else 0 for each in run.decisions], *run.ours[1:])


def run() -> None:
    sets: dict[str, list[Run]] = defaultdict(list)
    with ModelShelf() as shelf:
        for faq in faq_sets():
            sets[faq.name].append(measure(faq, shelf))

    ours = {name: np.mean([reach(*run.ours) for run in runs]) for name, runs in sets.items()}
    recipe = {name: np.mean([reach(*run.recipe) for run in runs]) for name, runs in sets.items()}
    samples = {name: resampled(runs) for name, runs in sets.items()}
    rows = [[name, ours[name], interval(samples[name]), recipe[name], dialogflow(name)] for name in sets]
    means = [np.mean(list(column.values()), axis=0) for column in (ours, samples, recipe)]
    print_table(
        "Reach (target: a mean of 0.50, and 1.5 times Dialogflow)",
        ["set", "askedbefore", "95% interval", "recipe", "Dialogflow"],
        [*rows, ["mean", means[0], interval(means[1]), means[2], ""]],
    )

    counts = {name: at_threshold(runs) for name, runs in sets.items()}
    counts["pooled"] = sum(counts.values())
    print_table(
        "At the shipped threshold (target: precision 0.90 pooled and 0.85 each, with 0.70 of reach)",
        ["set", "precision", "answerable ones answered rightly", "that as a share of reach"],
        [
            [name, right / spoke, right / total, right / reached]
            for name, (right, spoke, reached, total) in counts.items()
        ],
    )

    signals = ("verifier", "vote", "top_three_margin", "cosine_margin", "other_")
    print_table(
        "Mean reach with one group of weights set to zero. BANKING77 is in-domain for the verifier",
        ["without", "reach"],
        [
            [each, np.mean([np.mean([reach_without(each, run) for run in runs]) for runs in sets.values()])]
            for each in signals
        ],
    )
