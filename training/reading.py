"""Fit knowledge/reading/choosing.json: which sentence to pick, and how likely its passage is to answer.

It learns from SelQA's development part, and from our invented questions on two manuals and two handbooks.
"""

import json
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from benchmarks.library import opened_library
from benchmarks.manuals import manual
from benchmarks.reading_sets import Case, home_made, sampled, selqa
from knowledge.reading.choosing import SHIPPED, Chooser
from knowledge.reading.weighing import Weighed
from knowledge.weights import BIAS, Weights

DATA = Path(__file__).parent / "data"
PICKING = "sentence passage margin cosine words heading current length code sentence_type extract_type".split()
# These sets have no captions and few questions that a definition answers, so those weights are chosen, not fitted.
CHOSEN = {"complete": 1.2, "opens": 0.5, "defines": 0.8, "definition": 1.1}
ANSWERING = "score passage_share sentence ahead cosine words overlap names factoid_margin".split()
_STIFFNESS = 3.0

Run = tuple[Case, Sequence[Weighed]]


def cases() -> list[Case]:
    own = [home_made(path, manual(path.stem)) for path in sorted(DATA.glob("manuals/*.tsv"))]
    own += [home_made(path, path.with_suffix(".md")) for path in sorted(DATA.glob("handbooks/*.tsv"))]
    return [*(case for each in own for case in each), *sampled(selqa("dev"), 200)]


def fit_picking(runs: Sequence[Run]) -> dict[str, float]:
    """Make the right sentences of each question as likely as can be, taken together."""
    runs = [(case, weighed) for case, weighed in runs if any(case.is_met_by(each.sentence.prose) for each in weighed)]
    rows = np.array([[each.signals[name] for name in PICKING] for _, weighed in runs for each in weighed])
    right = np.array([case.is_met_by(each.sentence.prose) for case, weighed in runs for each in weighed])
    question = np.repeat(range(len(runs)), [len(weighed) for _, weighed in runs])
    pull = _STIFFNESS * rows.var(axis=0)

    def loss(weights: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        odds = np.exp(rows @ weights)
        of_all, of_right = np.bincount(question, odds), np.bincount(question, odds * right)
        slope = odds / of_all[question] - odds * right / of_right[question]
        return np.log(of_all / of_right).sum() + pull @ weights**2, rows.T @ slope + 2 * pull * weights

    found = minimize(loss, np.zeros(len(PICKING)), jac=True, method="L-BFGS-B", bounds=[(0, None)] * len(PICKING))
    return dict(zip(PICKING, found.x.round(4).tolist(), strict=True)) | CHOSEN


def fit(runs: Sequence[Run]) -> Chooser:
    blank = Chooser(fit_picking(runs), Weights([dict.fromkeys([BIAS, *ANSWERING], 0.0)]))
    # SelQA's questions all have an answer, so a quarter of them is enough to learn from.
    choices = [
        (case, blank.choose(weighed)) for n, (case, weighed) in enumerate(runs) if not case.sentences or n % 4 == 0
    ]
    examples = [(each.signals, case.is_met_by(each.best.sentence.passage.prose)) for case, each in choices]
    return Chooser(blank.picking, blank.answering.fitted(examples, _STIFFNESS / 2))


def save(chooser: Chooser) -> None:
    stored = {"picking": chooser.picking, "answering": chooser.answering.factors[0]}
    SHIPPED.write_text(json.dumps(stored, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with opened_library() as library:
        save(fit([(case, weighed) for case in cases() if (weighed := library.sentences(case))]))
