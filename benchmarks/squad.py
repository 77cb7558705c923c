"""Short answers: SQuAD 1.1 over whole imported articles, and SQuAD 2.0 per paragraph, where silence can be right."""

import re
import string
from collections import Counter
from collections.abc import Sequence

from benchmarks.library import Library, opened_library
from benchmarks.reading_sets import sampled, squad
from benchmarks.report import print_table, with_interval
from knowledge.tables.log import Outcome

SAMPLE = 200


def run() -> None:
    with opened_library() as library:
        report(library)


def report(library: Library) -> None:
    rows = []
    for title, name, whole in (
        ("1.1, articles", "dev-v1.1.half1", True),
        ("2.0, paragraphs", "dev-v2.0-cs224n-half", False),
    ):
        guessed, spoken, when_spoken = [], [], []
        for case in sampled(squad(name, dev=False, whole_articles=whole), SAMPLE):
            decision = library.decide(case)
            short, answers = (decision.best and decision.best.short) or "", decision.outcome is Outcome.ANSWER
            guessed.append(f1(short, case.answers))
            spoken.append(f1(short if answers else "", case.answers))
            when_spoken += [guessed[-1]] * bool(answers and short)
        rows.append(
            [title, with_interval(guessed), with_interval(spoken), len(when_spoken), with_interval(when_spoken)]
        )
    print_table(
        f"SQuAD F1, {SAMPLE} questions each (targets: 1.1, 0.75 for the best guess; 2.0, 0.68 as decided)",
        ["set", "best guess", "as decided", "short answers given", "F1 of those"],
        rows,
    )


def f1(short: str, answers: Sequence[str]) -> float:
    """SQuAD's own measure."""
    if not answers or not short:
        return float(not answers and not short)
    said = _words(short)
    return max(2 * (said & right).total() / max(1, said.total() + right.total()) for right in map(_words, answers))


def _words(text: str) -> Counter[str]:
    return Counter(
        re.sub(r"\b(?:a|an|the)\b", " ", text.lower().translate(str.maketrans("", "", string.punctuation))).split()
    )
