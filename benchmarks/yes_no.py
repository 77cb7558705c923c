"""Closed questions on whole Wikipedia articles: CMU S09."""

from statistics import fmean

from benchmarks.library import Library, opened_library
from benchmarks.reading_sets import cmu, sampled, yes_or_no
from benchmarks.report import print_table, with_interval
from knowledge.tables.log import Outcome

SAMPLE = 80


def run() -> None:
    with opened_library() as library:
        report(library)


def report(library: Library) -> None:
    """No verdict counts as a wrong one. Most answers are yes, so those questions are sampled."""
    rows, recalls = [], []
    for verdict in ("yes", "no"):
        decisions = [
            library.decide(case)
            for case in sampled([each for each in cmu("S09") if yes_or_no(each) == verdict], SAMPLE)
        ]
        shorts = [each.best and each.best.short for each in decisions]
        said = [
            short for short, each in zip(shorts, decisions, strict=True) if short and each.outcome is Outcome.ANSWER
        ]
        right = [float(short == verdict) for short in shorts]
        recalls.append(fmean(right))
        rows.append([verdict, len(right), with_interval(right), len(said), said.count(verdict)])
    print_table("CMU S09", ["answer", "questions", "best guess right", "verdicts given", "of those, right"], rows)
    print(f"\nBalanced accuracy of the best guess: {fmean(recalls):.3f} (target: 0.88)")
