"""Store the rows of an imported table of facts."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from knowledge.changes import note_changes
from knowledge.community import Community
from knowledge.facts.naming import KnownNames, digest, first_word, name_key
from knowledge.learning.messages import paced
from knowledge.tables.facts import Fact
from knowledge.tables.threads import Answer, Entry, Thread


@dataclass(frozen=True)
class Triple:
    subject: str
    relation: str
    object: str

    @classmethod
    def of(cls, fact: Fact) -> "Triple":
        return cls(fact.subject, fact.relation, fact.object)

    @property
    def key(self) -> str:
        """Within its table. A row that is spelled anew is a new row."""
        return digest(self.subject, self.relation, self.object)

    @property
    def question(self) -> str:
        return f"{self.subject} · {self.relation}"

    @property
    def text(self) -> str:
        return f"{self.question} · {self.object}"

    def as_fact(self, **evidence: Any) -> Fact:
        claim = digest(*map(name_key, (self.subject, self.relation, self.object)))
        words = {"subject_word": first_word(self.subject), "object_word": first_word(self.object)}
        return Fact(**{**vars(self), **words, "claim": claim, **evidence})


def names_in(facts: Sequence[Fact]) -> KnownNames:
    """A sentence may call Dana Whitfield "Dana", but a table that lists "Chrome" does not mean "Chrome Extension"."""
    named = [(name, fact) for fact in facts for name in (fact.subject, fact.object)]
    return KnownNames((name for name, _ in named), apart=(name for name, fact in named if fact.wording is None))


def save_known(community: Community, source_id: int, triples: Sequence[Triple], import_id: int) -> list[int]:
    """Make each new row a thread with one answer, so that it is cited, reported and removed like any other.

    It has no phrasings, which keeps it out of the index. Return the new threads' ids.
    """
    added: list[int] = []
    for session, batch in paced(community, triples):
        keys = select(Thread.key).where(Thread.source_id == source_id, Thread.key.in_([each.key for each in batch]))
        stored = set(session.scalars(keys))
        answers = {
            each: Answer(key=each.key, text=each.text, confirmed=True) for each in batch if each.key not in stored
        }
        for triple, answer in answers.items():
            where = {"source_id": source_id, "import_id": import_id, "key": triple.key}
            session.add(Thread(**where, entry=Entry(), question=triple.question, answers=[answer]))
        session.flush()
        session.add_all(each.as_fact(answer_id=a.id, span_start=0, span_end=len(a.text)) for each, a in answers.items())
        note_changes(session, thread_ids := [answer.thread_id for answer in answers.values()])
        added += thread_ids
    return added
