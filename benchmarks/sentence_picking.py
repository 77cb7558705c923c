"""Picking the sentence that answers, and telling whether any does: WikiQA, SelQA and TrecQA."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from benchmarks.library import opened_library
from benchmarks.reading_sets import Case, letters, sampled, selqa, trecqa, wikiqa
from benchmarks.report import print_table, with_interval
from knowledge.reading.choosing import Chooser, shipped_chooser
from knowledge.reading.weighing import Weighed

Run = tuple[Case, Sequence[Weighed]]
SELQA_SAMPLE = 150


def run() -> None:
    with opened_library() as library:
        sets = (wikiqa("dev"), wikiqa("test"), sampled(selqa("test"), SELQA_SAMPLE), trecqa("test"))
        report(*([(case, library.sentences(case)) for case in cases] for cases in sets))


def report(wiki_dev: Sequence[Run], wiki: Sequence[Run], sel: Sequence[Run], trec: Sequence[Run]) -> None:
    chooser = shipped_chooser()
    untyped = replace(chooser, picking={name: each for name, each in chooser.picking.items() if "type" not in name})
    rows = []
    for name, runs, by in (
        ("WikiQA", wiki, chooser),
        ("SelQA", sel, chooser),
        ("TrecQA", trec, chooser),
        ("TrecQA, without the answer type", trec, untyped),
    ):
        ranks = [right_ranks(by, *each) for each in runs if each[0].evidence]
        precisions = [float(np.mean(np.arange(1, len(each) + 1) / each)) for each in ranks]
        rows.append([name, len(ranks), with_interval(precisions), with_interval([1 / each[0] for each in ranks])])
    print_table("Sentences (targets: WikiQA MAP 0.86, SelQA MRR 0.90)", ["set", "questions", "MAP", "MRR"], rows)

    dev, test = outcomes(chooser, wiki_dev), outcomes(chooser, wiki)
    threshold = max(dev[0], key=lambda each: triggering(dev, each)[2])
    print_table(
        "WikiQA answer triggering (target: F1 0.62)",
        ["part", "threshold", "precision", "recall", "F1"],
        [[name, threshold, *triggering(each, threshold)] for name, each in (("dev", dev), ("test", test))],
    )


def right_ranks(chooser: Chooser, case: Case, weighed: Sequence[Weighed]) -> np.ndarray:
    """Candidates that the budget left unread come last, in the document's order."""
    order = []
    for place in np.argsort(-np.array(chooser.scores(weighed))):
        said = letters(weighed[place].sentence.prose)
        # The product finds sentence ends for itself, and may have joined two candidates or split one.
        order += [
            each for each in case.sentences if letters(each) in said or (len(said) > 15 and said in letters(each))
        ]
    return np.flatnonzero([each in case.evidence for each in dict.fromkeys([*order, *case.sentences])]) + 1


def outcomes(chooser: Chooser, runs: Sequence[Run]) -> np.ndarray:
    """Return three rows: the confidence in the sentence, whether it is right, and whether any is."""
    rows = []
    for case, weighed in runs:
        choice = chooser.choose(weighed) if weighed else None
        is_right = bool(case.evidence) and right_ranks(chooser, case, weighed)[0] == 1
        rows.append((choice.confidence * choice.share if choice else 0.0, is_right, bool(case.evidence)))
    return np.array(rows).T


def triggering(results: np.ndarray, threshold: float) -> tuple[float, float, float]:
    confidences, right, answerable = results
    spoken = confidences >= threshold
    hits = right[spoken].sum()
    return hits / spoken.sum(), hits / answerable.sum(), 2 * hits / (spoken.sum() + answerable.sum())
