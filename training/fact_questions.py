"""Fit how sure it is that a question asks for a fact. Print what it does on relations that it was not fitted to."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from knowledge.facts.answering import SHIPPED
from knowledge.weights import BIAS, Example, Weights
from nlu.reader import Reader
from nlu.relation_questions import Asking

_DATA = Path(__file__).parent / "data" / "fact_questions.txt"
_START = Weights(
    [
        dict.fromkeys((BIAS, "covered", "nothing_else", "answer_type", "reader"), 0.0),
        {BIAS: 0.0, "direction": 0.5},
    ]
)
_STIFFNESS = 0.1
_FOLDS = 5


def askings(block: str) -> Iterator[tuple[Asking, bool]]:
    fact, *lines = block.strip().splitlines()
    subject, relation, target = fact.lstrip("* ").split(" | ")
    for line in lines:
        for marked in line[2:].split(" | "):
            before, name, after = re.split(r"[\[\]]", marked)
            is_subject, is_right = name == subject, line[0] == "+"
            other = target if is_subject else subject
            yield Asking(before, name, after, relation, is_subject, other), is_right
            if is_right and fact[0] == "*":
                yield Asking(before, name, after, relation, not is_subject, other), False


def main() -> None:
    reader = Reader()
    blocks = [list(askings(block)) for block in _DATA.read_text(encoding="utf-8").split("\n\n")[1:]]
    groups = [[(each.signals(reader), right) for each, right in b if each.is_plausible()] for b in blocks]
    answered = []
    for fold in range(_FOLDS):
        weights = _fit([group for n, group in enumerate(groups) if n % _FOLDS != fold])
        held_back = (example for group in groups[fold::_FOLDS] for example in group)
        answered += [right for signals, right in held_back if weights.probability(signals) >= 0.8]
    labels = [right for block in blocks for _, right in block]
    print(
        f"Answered: {sum(answered)} of {sum(labels)} rightly, {answered.count(False)} of {labels.count(False)} wrongly."
    )
    SHIPPED.write_text(json.dumps(_fit(groups).factors, indent=1) + "\n", encoding="utf-8")


def _fit(groups: list[list[Example]]) -> Weights:
    return _START.fitted([example for group in groups for example in group], _STIFFNESS)


if __name__ == "__main__":
    main()
