"""Li and Roth's answer types, on the 500 questions of TREC 10."""

import re
from contextlib import closing
from statistics import mean

from benchmarks.data import shared
from benchmarks.report import print_table
from nlu.catalog import ENCODERS
from nlu.classifier import Classifier
from nlu.encoder import Encoder


def trec(name: str) -> list[tuple[str, str]]:
    """Return each question, punctuated as people type it, with its fine type."""
    lines = shared(f"data/trec/{name}.label").read_text(encoding="latin-1").splitlines()
    return [
        (re.sub(r" (?=[?.,!:;]|'\w|' |n't)", "", re.sub(r"`` ?| ?''", '"', text)), fine)
        for fine, text in (line.split(" ", 1) for line in lines)
    ]


def run() -> None:
    questions, labels = zip(*trec("TREC_10"), strict=True)
    rows: list[list[object]] = [["target", 0.96, 0.91, ""], ["a classic MaxEnt model", 0.936, 0.89, ""]]
    for name in ENCODERS:
        with closing(Classifier(Encoder(name))) as classifier:
            pairs = list(zip(classifier.classify(questions), labels, strict=True))
        coarse = mean(result.coarse == label.partition(":")[0] for result, label in pairs)
        fine = mean(result.fine == label for result, label in pairs)
        rows.append([name, coarse, fine, sum(result.fine is None for result, _ in pairs)])
    print_table("Question types, accuracy", ["model", "coarse", "fine", "not seen as questions, so wrong"], rows)
