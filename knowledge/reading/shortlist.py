"""Retrieve the passages that are worth the ranker's time."""

import re
from dataclasses import dataclass
from functools import cached_property

from sqlalchemy import select

from knowledge.community import Community
from knowledge.decision import Question, Quote
from knowledge.documents.cutting import PATH_SEPARATOR
from knowledge.documents.prose import prose
from knowledge.passages import nearest_passages
from knowledge.quoting import quote_answer
from knowledge.ranking import offerable, ranked
from knowledge.tables.sources import Source
from knowledge.tables.threads import Answer, Thread
from nlu.reading import Reading

_RETRIEVED = 16
_WORDS_WEIGHT, _HISTORY_WEIGHT = 0.7, 0.15
# A passage this far behind the nearest never wins, and one this far from the question is about something else.
_BEHIND, _UNRELATED = 0.4, 0.25
_HEADING_CHARACTERS = 100
_CHANGELOG = re.compile(r"change[ -]?log|release[ -]notes|\bchanges\b.*\d\.\d|(?:^|› )\[?v?\d+\.\d+\.\d", re.IGNORECASE)
_ASKS_FOR_HISTORY = re.compile(r"\b(?:version|release|since|when|new|added|changed?|dropped|removed)\b", re.IGNORECASE)


@dataclass(frozen=True, eq=False)
class Passage:
    quote: Quote
    cosine: float
    words: float
    is_history: bool
    """It is from a changelog, which names every feature and explains none, and the question is about today."""
    opens_section: bool

    @property
    def nearness(self) -> float:
        return self.cosine + _WORDS_WEIGHT * self.words - _HISTORY_WEIGHT * self.is_history

    def headed(self, text: str) -> str:
        """Put the end of its heading path before some of its words, which often leave their subject to that."""
        return f"{self.quote.question.replace(PATH_SEPARATOR, ', ')[-_HEADING_CHARACTERS:]}: {text}"

    @cached_property
    def prose(self) -> str:
        return prose(self.quote.text)


def shortlist(community: Community, question: Question, reading: Reading) -> list[Passage]:
    """Return those that the audience may see, the nearest first. Of copies, only the first is kept."""
    hits = nearest_passages(community, reading.vector, reading.words, question.audience, _RETRIEVED)
    if not hits:
        return []
    by_thread = {hit.thread_id: hit for hit in hits}
    passages = []
    with community.database.read() as session:
        # Loaded together and held, or each quote would fetch its own. After an edit, the thread before is a guess.
        nearby = (
            select(Thread, Source).join(Source).where(Thread.id.in_(n - back for n in by_thread for back in (0, 1)))
        )
        sections = {row.Thread.id: row for row in session.execute(nearby)}
        offered = select(Answer).where(Answer.thread_id.in_(by_thread), offerable(community.clock()))
        # A moderator's correction outranks the passage's own text.
        for answer in ranked(session.scalars(offered)):
            if hit := by_thread.pop(answer.thread_id, None):
                quote, before = quote_answer(session, answer.id), sections.get(answer.thread_id - 1)
                is_history = bool(_CHANGELOG.search(quote.question) and not _ASKS_FOR_HISTORY.search(reading.text))
                continues = before and (before.Source.id, before.Thread.question) == (quote.source_id, quote.question)
                passages.append(Passage(quote, hit.cosine, hit.words, is_history, opens_section=not continues))
    passages.sort(key=lambda passage: -passage.nearness)
    distinct: dict[str, Passage] = {}
    for passage in passages:
        if passage.nearness >= max(_UNRELATED, passages[0].nearness - _BEHIND):
            distinct.setdefault(passage.headed(passage.prose), passage)
    return list(distinct.values())
