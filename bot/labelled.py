"""Turn a table of questions and their right answers into cases for tuning."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Set
from pathlib import Path

from sqlalchemy import select, union
from sqlalchemy.orm import Session

from actions.pipeline import Pipeline
from knowledge.audience import operator_audience
from knowledge.community import Community
from knowledge.decision import Decision, Question
from knowledge.importers.faq_table import read_delimited, read_workbook
from knowledge.importers.files import InputFile
from knowledge.tables.threads import Answer, Phrasing, Thread
from knowledge.tuning import Case


def read_labels(session: Session, path: Path) -> dict[str, set[int]]:
    """Return each question's right entries. An `answer` cell holds a stored answer, question or link, or nothing."""
    file = InputFile(path, path)
    with file.reading("a table of labelled questions"):
        rows = read_workbook(file) if file.suffix in (".xlsx", ".xls", ".ods") else read_delimited(file)
    labels: dict[str, set[int]] = defaultdict(set)
    for row in rows:
        named = {each.text: _entries_named(session, each.text) for each in row.answers}
        if unknown := [text for text, entries in named.items() if not entries]:
            raise file.error(f"names no stored answer, question or link in {row.where}: {unknown[0][:80]!r}.")
        for question in row.questions:
            labels[question].update(*named.values())
    return labels


def labelled_cases(community: Community, labels: Mapping[str, Set[int]]) -> Iterator[Case]:
    pipeline = Pipeline(community)
    with community.database.read() as session:
        audience = operator_audience(session)
    for text, right in labels.items():
        if case := as_case(text, pipeline.decide(Question(text, audience)), right):
            yield case


def as_case(text: str, decision: Decision, right_entries: Set[int]) -> Case | None:
    candidates = [(each.signals, each.entry_id in right_entries) for each in decision.similar]
    return decision.best and Case(text, decision.scores, decision.best.entry_id in right_entries, candidates)


def _entries_named(session: Session, name: str) -> set[int]:
    entries = select(Thread.entry_id)
    by_answer = entries.join(Answer).where((Answer.text == name) | (Answer.url == name))
    by_question = entries.join(Phrasing).where((Phrasing.text == name) | (Thread.url == name))
    return set(session.scalars(union(by_answer, by_question)))
