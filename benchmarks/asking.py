"""Load labelled questions into a scratch community, and put queries to the product's pipeline."""

import csv
from collections.abc import Iterable, Sequence

from actions.pipeline import Pipeline
from benchmarks.faq_sets import Labelled
from bot.importing import import_paths
from knowledge.audience import operator_audience
from knowledge.community import Community
from knowledge.decision import Decision, Question


def import_faq(community: Community, stored: Sequence[Labelled]) -> dict[str, str]:
    """Give each label a neutral answer, so that its name leaks nothing. Return the label of each answer."""
    answers = {label: f"See help article {n}." for n, label in enumerate(dict.fromkeys(label for _, label in stored))}
    path = community.home / "faq.csv"
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("question", "answer"), *((text, answers[label]) for text, label in stored)])
    import_paths(community, [path])
    return {answer: label for label, answer in answers.items()}


def ask_all(community: Community, texts: Iterable[str]) -> list[Decision]:
    with community.database.read() as session:
        audience = operator_audience(session)
    pipeline = Pipeline(community)
    return [pipeline.decide(Question(text, audience)) for text in texts]
