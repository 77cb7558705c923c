"""SemEval-2016 Task 3: rank a new question's ten related threads (B) and their hundred replies (C)."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sqlalchemy import select

from actions.pipeline import Pipeline
from benchmarks.data import add_source, scratch_community
from benchmarks.report import print_table
from benchmarks.semeval import NewQuestion, official_map, read_new_questions
from bot.labelled import Right, as_case
from knowledge.audience import Audience
from knowledge.community import Community, ModelShelf
from knowledge.confidence import calibration_of, store_calibration
from knowledge.decision import Decision, Question
from knowledge.learning.fitting import fit_ranker
from knowledge.learning.forum import learn_topics
from knowledge.tables.sources import SourceKind
from knowledge.tables.threads import Answer, Thread
from knowledge.tuning import tune

Stored = list[tuple[NewQuestion, int]]
"""Each question, with the source that holds its related threads."""


@dataclass(frozen=True)
class Asked:
    text: str
    decision: Decision
    right: set[Right]
    threads: list[bool]
    replies: list[bool]
    is_right: bool
    is_answerable: bool


def store(community: Community, part: str) -> Stored:
    stored = []
    for question in read_new_questions(f"2016/SemEval2016-Task3-CQA-QL-{part}.xml"):
        source_id = add_source(community, SourceKind.FORUM, question.key)
        learn_topics(community, source_id, [each.topic for each in question.related])
        stored.append((question, source_id))
    return stored


def ask(community: Community, stored: Stored) -> Iterator[Asked]:
    pipeline = Pipeline(community)
    for question, source_id in stored:
        text = f"{question.subject}\n{question.body}"
        decision = pipeline.decide(Question(text, Audience(frozenset({source_id}))))
        relevant = {each.topic.opening.key for each in question.related if each.is_relevant}
        good = {key for each in question.related for key in each.good_for_new}
        with community.database.read() as session:
            found = [(session.get_one(Thread, each.thread_id), each.score) for each in decision.similar]
            replies = sorted(
                ((score * each.score, each.key) for thread, score in found for each in thread.answers), reverse=True
            )
            yield Asked(
                text,
                decision,
                {(thread.entry_id, each.id) for thread, _ in found for each in thread.answers if each.key in good},
                [thread.key in relevant for thread, _ in found],
                [key in good for _, key in replies],
                bool(decision.best) and session.get_one(Answer, decision.best.answer_id).key in good,
                bool(good),
            )


def figures(dev: Sequence[Asked], test: Sequence[Asked]) -> list[object]:
    both = sorted([*dev, *test], key=lambda each: -each.decision.confidence)
    right = np.cumsum([each.is_right for each in both])
    reached = right[right >= 0.8 * np.arange(1, len(both) + 1)].max(initial=0)
    maps = (official_map(each.threads for each in test), official_map(each.replies for each in test))
    return [*(f"{each:.1f}" for each in maps), f"{reached} of {sum(each.is_answerable for each in both)}"]


def tune_on(community: Community, training: Stored) -> None:
    good = {key for question, _ in training for each in question.related for key in each.good}
    with community.database.read() as session:
        good_ids = [n for n, key in session.execute(select(Answer.id, Answer.key)) if key in good]
        old = calibration_of(session, "english")
    fit_ranker(community, good_ids)
    cases = [as_case(each.text, each.decision, each.right) for each in ask(community, training)]
    with community.database.write() as session:
        store_calibration(session, tune(old, [case for case in cases if case]).calibration)


def run() -> None:
    with ModelShelf() as shelf, scratch_community(shelf) as community:
        dev, test = store(community, "dev"), store(community, "test")
        rows = [["as shipped", *figures(list(ask(community, dev)), list(ask(community, test)))]]
        tune_on(community, store(community, "train-part2"))
        rows.append(["after tune", *figures(list(ask(community, dev)), list(ask(community, test)))])
    print_table(
        "SemEval-2016",
        ["", "B, MAP", "C, MAP", "answered rightly at 80% precision, dev and test"],
        [*rows, ["given order", 74.75, 40.36, ""], ["winners", 76.70, 55.41, ""], ["target, after tune", 79, 60, 30]],
    )
