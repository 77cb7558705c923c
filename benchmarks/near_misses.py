"""Near misses that must be declined, and rewordings that should be answered, over 200 invented questions."""

import csv

import numpy as np

from benchmarks.asking import ask_all, import_faq
from benchmarks.data import SETS, scratch_community
from benchmarks.recipe import recipe_vectors
from benchmarks.report import print_table
from knowledge.community import ModelShelf
from knowledge.tables.log import Outcome


def run() -> None:
    with (SETS / "near_misses.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    stored, rewordings, misses = ([row[column] for row in rows] for column in ("stored", "rewording", "near_miss"))
    with ModelShelf() as shelf, scratch_community(shelf) as community:
        label_of = import_faq(community, [(text, text) for text in stored])
        reworded, missed = ask_all(community, rewordings), ask_all(community, misses)
    right = [
        each.outcome is Outcome.ANSWER and label_of[each.best.text] == text
        for each, text in zip(reworded, stored, strict=True)
    ]
    wrong = np.array([each.outcome is Outcome.ANSWER for each in missed])

    vectors = recipe_vectors(stored).T
    bar = np.quantile((recipe_vectors(rewordings) @ vectors).max(axis=1), 1 - np.mean(right))
    recipe_wrong = (recipe_vectors(misses) @ vectors).max(axis=1) >= bar
    kinds = np.array([row["kind"] for row in rows])
    print_table(
        f"Near misses answered, while {np.mean(right):.1%} of rewordings are (target: at most 3%, while 70% are)",
        ["kind", "askedbefore", "recipe, answering as many rewordings"],
        [
            *([kind, wrong[kinds == kind].mean(), recipe_wrong[kinds == kind].mean()] for kind in sorted(set(kinds))),
            ["all", wrong.mean(), recipe_wrong.mean()],
        ],
    )
