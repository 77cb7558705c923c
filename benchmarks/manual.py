"""Chat questions on a real software manual, a third of which it does not answer, and how long they take."""

import time
from dataclasses import replace

import numpy as np

from benchmarks.data import SETS
from benchmarks.library import Library, opened_library
from benchmarks.manuals import manual
from benchmarks.reading_sets import home_made
from benchmarks.report import print_table
from knowledge.tables.log import Outcome

_WARMING_UP = ("What is it for?", "Is it a Python project manager?")


def run() -> None:
    with opened_library() as library:
        report(library)


def report(library: Library) -> None:
    """An answer is right if the words that it quotes hold the evidence."""
    cases = home_made(SETS / "manual_questions.tsv", manual("hatch"))
    for text in _WARMING_UP:
        library.decide(replace(cases[0], question=text))
    decisions, clock, cpu = [], [], []
    for case in cases:
        started = time.perf_counter(), time.process_time()
        decisions.append(library.decide(case))
        clock.append(time.perf_counter() - started[0])
        cpu.append(time.process_time() - started[1])

    right = np.array(
        [case.is_met_by(" ".join(each.text for each in d.pieces)) for case, d in zip(cases, decisions, strict=True)]
    )
    confidences, answerable = (
        np.array([each.confidence for each in decisions]),
        sum(bool(case.evidence) for case in cases),
    )
    sure_enough = [each for each in confidences if right[confidences >= each].mean() >= 0.9]
    spoken = {
        "answered": np.array([each.outcome is Outcome.ANSWER for each in decisions]),
        "answered, or its section suggested": np.array([each.outcome is not Outcome.SILENT for each in decisions]),
        "at 90% precision, with hindsight": confidences >= min(sure_enough, default=1),
        "best guess": np.array([bool(case.evidence) for case in cases]),
    }
    print_table(
        f"The Hatch manual: {len(cases)} questions, {answerable} answerable (target: 60% of those, at 90% precision)",
        ["", "replies", "right", "precision", "share of the answerable"],
        [
            [name, each.sum(), right[each].sum(), right[each].mean(), right[each].sum() / answerable]
            for name, each in spoken.items()
        ],
    )
    print_table(
        "A decision among its passages (target: p95 of 500 ms by the clock, on 2 cores)",
        ["", "p50, ms", "p95, ms"],
        [
            [name, *(f"{1000 * each:.0f}" for each in np.percentile(times, [50, 95]))]
            for name, times in (("clock", clock), ("CPU", cpu))
        ],
    )
