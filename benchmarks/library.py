"""Import each case's document into a scratch community, and put its question to that document alone."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import func, select

from actions.pipeline import Pipeline
from benchmarks.data import scratch_community
from benchmarks.reading_sets import Case
from bot.importing import import_paths
from knowledge.audience import Audience
from knowledge.community import Community, ModelShelf
from knowledge.decision import Decision, Question
from knowledge.importers.options import ImportOptions
from knowledge.reading.query import Query
from knowledge.reading.shortlist import shortlist
from knowledge.reading.weighing import Weighed, weigh
from knowledge.tables.sources import Source
from nlu.reading import read_message


class Library:
    def __init__(self, community: Community) -> None:
        self._community = community
        self._pipeline = Pipeline(community)
        self._audiences: dict[str | Path, Audience] = {}

    def question(self, case: Case) -> Question:
        if case.document not in self._audiences:
            self._audiences[case.document] = self._imported(case.document)
        return Question(case.question, self._audiences[case.document])

    def decide(self, case: Case) -> Decision:
        return self._pipeline.decide(self.question(case))

    def sentences(self, case: Case) -> list[Weighed]:
        """Return the sentences that a decision chooses from."""
        community, models = self._community, self._community.models
        reading = read_message(case.question, models.encoder, models.classifier)
        query, passages = Query.of(reading, models.classifier), shortlist(community, self.question(case), reading)
        return weigh(community.shelf, query, passages)

    def _imported(self, document: str | Path) -> Audience:
        path = self._community.home / f"{len(self._audiences)}.md"
        if isinstance(document, str):
            path.write_text(document, encoding="utf-8")
        import_paths(
            self._community, [path if isinstance(document, str) else document], ImportOptions(as_document=True)
        )
        with self._community.database.read() as session:
            return Audience(frozenset(session.scalars(select(func.max(Source.id)))))


@contextmanager
def opened_library() -> Iterator[Library]:
    with ModelShelf() as shelf, scratch_community(shelf) as community:
        yield Library(community)
