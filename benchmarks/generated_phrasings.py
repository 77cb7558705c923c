"""Whether questions generated from the answers raise reach. Of the reach sets, only COVID has real answers."""

from collections.abc import Sequence

import numpy as np

from benchmarks.asking import ask_all, import_faq
from benchmarks.data import is_dev, scratch_community
from benchmarks.faq_sets import Labelled, covid, reach, read_rows
from benchmarks.reach import RESAMPLES, interval
from benchmarks.report import print_table
from knowledge.community import ModelShelf
from knowledge.generating import question_models
from nlu.questions.asking import questions_for
from nlu.questions.passages import Passage


def outcomes(shelf: ModelShelf, stored: Sequence[Labelled], queries: Sequence[Labelled]) -> np.ndarray:
    """Return rows of confidence, right, answerable."""
    with scratch_community(shelf) as community:
        label_of = import_faq(community, stored)
        decisions = ask_all(community, [text for text, _ in queries])
    return np.array(
        [
            (each.confidence, bool(each.best) and label_of[each.best.text] == label, label in label_of.values())
            for each, (_, label) in zip(decisions, queries, strict=True)
        ]
    ).T


def run() -> None:
    faq = covid(0)
    queries = [query for query in faq.queries if is_dev(query[0])]
    answers = {row["question"].strip(): row["answer"] for row in read_rows("covid_faq/faq.csv")}
    with ModelShelf() as shelf:
        generated = [
            (question, label)
            for text, label in faq.stored
            for question in questions_for(question_models(shelf), Passage(answers[text.strip()]), 2)
        ]
        plain, widened = (outcomes(shelf, stored, queries) for stored in (faq.stored, [*faq.stored, *generated]))
    draws = np.random.default_rng(0).integers(len(queries), size=(RESAMPLES, len(queries)))
    gains = np.array([reach(*widened[:, draw]) - reach(*plain[:, draw]) for draw in draws])
    print_table(
        f"{len(queries)} dev queries, {len(faq.stored)} entries, {len(generated)} generated phrasings",
        ["reach without", "reach with", "95% interval of the gain"],
        [[reach(*plain), reach(*widened), interval(gains)]],
    )
