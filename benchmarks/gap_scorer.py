"""The gap scorer on Mind the Gap (Becker et al. 2012): Good against Okay and Bad."""

import csv
import re
from collections.abc import Iterator

import numpy as np
from safetensors.numpy import load_file
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score, roc_curve
from sklearn.model_selection import GroupKFold, cross_val_predict

from benchmarks.data import shared
from benchmarks.report import print_table
from nlu.questions.gap_scorer import WEIGHTS, GapFeatures
from nlu.sentences import Span

FALSE_POSITIVES = 0.19


def rated_gaps() -> Iterator[tuple[str, Span, bool]]:
    folder = shared("data/mind_the_gap")
    rows = csv.DictReader((folder / "train.csv").read_text("latin-1").split("\n"))
    for row, (_, label) in zip(rows, csv.reader((folder / "label.csv").read_text().splitlines()), strict=True):
        sentence, answer = row["Sentence"], row["Answer"].strip()
        places = [match.span() for match in re.finditer(re.escape(answer), sentence)]
        if label and answer and places:
            yield sentence, min(places, key=lambda span: abs(span[0] - row["Question"].find("_"))), label == "Good"


def figures(good: np.ndarray, scores: np.ndarray) -> list[float]:
    false, true, _ = roc_curve(good, scores)
    return [float(true[false <= FALSE_POSITIVES].max()), float(roc_auc_score(good, scores))]


def run() -> None:
    gaps = sorted(rated_gaps())
    sentences, _, good = zip(*gaps, strict=True)
    features = GapFeatures()
    rows = np.vstack(
        [features.of(each, [span for text, span, _ in gaps if text == each]) for each in dict.fromkeys(sentences)]
    )
    model = LogisticRegression(C=0.2, max_iter=300)
    crossed = cross_val_predict(model, rows, good, groups=sentences, cv=GroupKFold(10), method="decision_function")
    print_table(
        f"{len(gaps)} gaps (target: 0.83 of the Good ones at {FALSE_POSITIVES:.0%} false positives)",
        ["scorer", "true positives", "area under the curve"],
        [
            ["trained on the set, 10 folds by sentence", *figures(np.array(good), crossed)],
            ["shipped, trained on SelQA", *figures(np.array(good), rows @ load_file(WEIGHTS)["weights"])],
        ],
    )
