"""Whether a FAQ's reach and precision hold when handbooks on other subjects are imported beside it."""

from pathlib import Path

import numpy as np

from benchmarks.asking import ask_all, import_faq
from benchmarks.data import is_dev, scratch_community
from benchmarks.faq_sets import covid, hint3, reach
from benchmarks.report import print_table
from bot.importing import import_paths
from knowledge.community import ModelShelf
from knowledge.tables.log import Outcome

HANDBOOKS = sorted((Path(__file__).parents[1] / "training/data/handbooks").glob("*.md"))


def run() -> None:
    """Every answer from a handbook counts as wrong."""
    rows = []
    with ModelShelf() as shelf:
        for faq in (hint3("sofmattress"), covid(0)):
            queries = [query for query in faq.queries if not is_dev(query[0])]
            texts, labels = zip(*queries, strict=True)
            with scratch_community(shelf) as community:
                label_of = import_faq(community, faq.stored)
                without = ask_all(community, texts)
                import_paths(community, HANDBOOKS)
                for name, decisions in (("without", without), ("with", ask_all(community, texts))):
                    right = (
                        np.array([label_of.get(each.best.text) if each.best else None for each in decisions]) == labels
                    )
                    spoke = np.array([each.outcome is Outcome.ANSWER for each in decisions])
                    reached = reach([each.confidence for each in decisions], right, faq.answerable(queries))
                    rows.append([faq.name, name, reached, spoke.sum(), right[spoke].mean()])
    print_table("Reach with documents", ["set", "documents", "reach", "answers given", "precision"], rows)
