"""Turn a table of questions and their right answers into cases for tuning."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import null, select
from sqlalchemy.orm import Session

from actions.pipeline import Pipeline
from knowledge.audience import operator_audience
from knowledge.community import Community
from knowledge.decision import Decision, Question
from knowledge.importers.faq_table import read_table
from knowledge.importers.files import InputFile
from knowledge.tables.threads import Answer, Phrasing, Thread
from knowledge.tuning import Case

Right = tuple[int, int | None]
"""An entry and one of its answers, or None for any."""


@dataclass(frozen=True)
class Labels:
    right: Mapping[str, Set[Right]]
    """By new question."""
    good_answer_ids: Set[int]
    """From rows whose question is a stored thread's own, and whose answer is one of its replies."""


def read_labels(session: Session, path: Path) -> Labels:
    """An `answer` cell holds a stored answer, question or link, or nothing where the bot should keep silent."""
    file = InputFile(path, path)
    with file.reading("a table of labelled questions"):
        rows = read_table(file)
    stored: dict[str, list[tuple[int, str, int | None]]] = defaultdict(list)
    for names in (
        select(Thread.entry_id, Thread.question, Answer.id, Answer.text, Answer.url).join(Answer),
        select(Thread.entry_id, Thread.question, null(), Phrasing.text, Thread.url).join(Phrasing),
    ):
        for entry_id, question, answer_id, *texts in session.execute(names):
            for text in filter(None, texts):
                stored[_plain(text)].append((entry_id, _plain(question), answer_id))

    right: dict[str, set[Right]] = defaultdict(set)
    good: set[int] = set()
    for row in rows:
        if unknown := [each.text for each in row.answers if _plain(each.text) not in stored]:
            raise file.error(f"names no stored answer, question or link in {row.where}: {unknown[0][:80]!r}.")
        named = [found for each in row.answers for found in stored[_plain(each.text)]]
        for question in row.questions:
            if own := [answer_id for _, asked, answer_id in named if answer_id and asked == _plain(question)]:
                good.update(own)
            else:
                right[question].update((entry_id, answer_id) for entry_id, _, answer_id in named)
    return Labels(right, good)


def labelled_cases(community: Community, labels: Mapping[str, Set[Right]]) -> Iterator[Case]:
    pipeline = Pipeline(community)
    with community.database.read() as session:
        audience = operator_audience(session)
    for text, right in labels.items():
        if case := as_case(text, pipeline.decide(Question(text, audience)), right):
            yield case


def as_case(text: str, decision: Decision, right: Set[Right]) -> Case | None:
    if (best := decision.best) is None:
        return None
    entries = {entry_id for entry_id, _ in right}
    candidates = [(each.signals, each.entry_id in entries) for each in decision.similar]
    is_right = not right.isdisjoint({(best.entry_id, best.answer_id), (best.entry_id, None)})
    return Case(text, decision.scores, is_right, candidates)


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
