"""Facts that were found in threads and documents."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Select, func, select

from bot.console.queue.kind import Choice, Kind, Waiting
from bot.console.scope import Scope
from bot.console.visit import Visit
from knowledge.decision import Quote
from knowledge.facts.answering import quote_fact
from knowledge.facts.known import names_in
from knowledge.facts.naming import name_key
from knowledge.facts.standing import SOURCE_ID, STATED_AT, holds, is_known, is_waiting, stated
from knowledge.tables.audit import AuditRecord
from knowledge.tables.facts import Fact, FactVerdict


@dataclass(frozen=True)
class Proposed:
    fact: Fact
    evidence: Sequence[tuple[Fact, Quote]]
    others: Sequence[str]
    """The objects that its subject already has for this relation."""


def _undecided(scope: Scope, now: datetime, *columns: Any) -> Select[*tuple[Any, ...]]:
    """A relation's name comes from a table, so someone who may not see the table is asked nothing about it."""
    relation = func.lower(Fact.relation)
    relations = stated(now, relation).where(is_known(), scope.sees(SOURCE_ID)).correlate(None)
    waiting = is_waiting(rejected_in=scope.sees(FactVerdict.source_id))
    return stated(now, *columns).where(waiting, scope.owns(SOURCE_ID), relation.in_(relations))


def _waiting(scope: Scope, now: datetime) -> Waiting:
    """One item for each fact, under the id of its best evidence."""
    best_first = (Fact.score.desc(), Fact.id)
    text = Fact.subject + " · " + Fact.relation + " · " + Fact.object
    place = func.row_number().over(partition_by=Fact.claim, order_by=best_first)
    best = _undecided(scope, now, Fact.id, place.label("place")).correlate(None).subquery()
    items = stated(now, Fact.id, text, SOURCE_ID, STATED_AT)
    return items.where(Fact.id.in_(select(best.c.id).where(best.c.place == 1))).order_by(*best_first)


def _load(visit: Visit, fact_id: int) -> Proposed:
    session, scope = visit.session, visit.scope
    fact = session.get_one(Fact, fact_id)
    evidence = _undecided(scope, visit.now, Fact).where(Fact.claim == fact.claim).order_by(Fact.score.desc(), Fact.id)
    alike = stated(visit.now, Fact).where(holds(), scope.sees(SOURCE_ID), Fact.subject_word == fact.subject_word)
    held = [each for each in session.scalars(alike) if name_key(each.relation) == name_key(fact.relation)]
    names = names_in(held)
    others = dict.fromkeys(each.object for each in held if names.key(each.subject) == names.key(fact.subject))
    return Proposed(fact, [(each, quote_fact(session, each)) for each in session.scalars(evidence)], list(others))


def _judge(visit: Visit, proposed: Proposed, *, is_right: bool) -> list[AuditRecord]:
    """Each source gets a record of its own, since whoever moderates a record's source may undo it."""
    records = []
    for source_id in dict.fromkeys(quote.source_id for _, quote in proposed.evidence):
        with visit.curator.editing("Accepted a fact" if is_right else "Rejected a fact") as edit:
            edit.concerning(source_id)
            for fact, quote in proposed.evidence:
                if quote.source_id == source_id:
                    edit.add(
                        FactVerdict(source_id=source_id, claim=fact.claim, wording=fact.wording, is_right=is_right)
                    )
        records.append(edit.record)
    return records


KIND = Kind(
    "facts",
    "Proposed facts",
    "Is this true? If so, the bot answers with it.",
    _waiting,
    _load,
    "fact.html",
    (
        Choice("y", "Accept", lambda visit, proposed, _: _judge(visit, proposed, is_right=True)),
        Choice("n", "Reject", lambda visit, proposed, _: _judge(visit, proposed, is_right=False)),
    ),
)
