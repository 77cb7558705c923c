"""Search inside PostgreSQL, on columns that it derives from each phrasing's vector and words."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
from sqlalchemy import BigInteger, ColumnElement, Float, Select, and_, cast, func, literal_column, or_, select, text
from sqlalchemy.dialects.postgresql import ARRAY
from sqlalchemy.orm import Session

from knowledge.database import Database
from knowledge.index.phrasings import read_phrasings
from knowledge.index.view import COMMON, Lookup, View, weigh_words
from knowledge.ranking import offerable
from knowledge.tables.imports import Import
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Origin, Phrasing, Thread

# The graph is walked until enough rows have passed the audience's filter.
_WALK = text(
    "SELECT set_config('hnsw.iterative_scan', 'relaxed_order', true), set_config('hnsw.ef_search', '200', true)"
)
_WORDS = literal_column("phrasings.search_words", ARRAY(BigInteger))


class PgvectorIndex:
    def __init__(self, database: Database) -> None:
        self._database = database

    @contextmanager
    def view(self, lookup: Lookup) -> Iterator[tuple[View, Session]]:
        with self._database.read() as session:
            session.execute(_WALK)
            visible = _visible(session, lookup)
            rows = (
                select(Phrasing.id).join(Thread).where(visible, ~Phrasing.removed, Phrasing.encoder == lookup.encoder)
            )
            rows = rows.where(_is_of_its_kind(session, lookup))
            total, *holders = session.execute(
                select(
                    select(func.count()).select_from(rows.limit(COMMON).subquery()).scalar_subquery(),
                    *(_holders(rows, word) for word in lookup.words.tolist()),
                )
            ).one()
            weights, by_words = weigh_words([np.array(each, int) for each in holders], total)

            answered = _has_answer(lookup)
            nearest = _nearest(session, rows.add_columns(answered), lookup, 2 * lookup.count)
            found = [row[0] for row in nearest if row[1]][: lookup.count]
            # Most questions in a chat get no lasting answer, and they must not crowd out those that did.
            if len(found) < lookup.count and len(nearest) == 2 * lookup.count:
                found = [row[0] for row in _nearest(session, rows.where(answered), lookup, lookup.count)]
            found += [row[0] for row in nearest[: lookup.count]] + by_words.tolist()
            entries = session.scalars(select(Thread.entry_id).join(Phrasing).where(Phrasing.id.in_(found))).all()
            phrasings = read_phrasings(session, lookup.encoder, visible & Thread.entry_id.in_(set(entries)))
            phrasings = phrasings.take(np.flatnonzero(phrasings.facts["passage"] == lookup.passages))
            yield View.of(lookup, phrasings, weights), session


def _visible(session: Session, lookup: Lookup) -> ColumnElement[bool]:
    conditions = [Thread.source_id.in_(lookup.audience.source_ids), ~Thread.retired]
    if unfinished := session.scalars(select(Import.id).where(Import.finished_at.is_(None))).all():
        conditions.append(func.coalesce(Thread.import_id, 0).not_in(unfinished))
    if lookup.without_threads:
        conditions.append(Thread.id.not_in(lookup.without_threads))
    if lookup.replaying:
        conditions.append(or_(Thread.asked_at.is_(None), Thread.asked_at < lookup.moment))
    return and_(*conditions)


def _is_of_its_kind(session: Session, lookup: Lookup) -> ColumnElement[bool]:
    documents = session.scalars(select(Source.id).filter_by(kind=SourceKind.DOCUMENT)).all()
    is_passage = Thread.source_id.in_(documents) & (Phrasing.origin != Origin.GENERATED)
    return is_passage if lookup.passages else ~is_passage


def _has_answer(lookup: Lookup) -> ColumnElement[bool]:
    written = [or_(Answer.written_at.is_(None), Answer.written_at < lookup.moment)] if lookup.replaying else []
    return Thread.answers.any(and_(offerable(lookup.moment), *written))


def _holders(rows: Select[Any], word: int) -> ColumnElement[Any]:
    return func.array(rows.where(_WORDS.contains(cast([word], ARRAY(BigInteger)))).limit(COMMON).scalar_subquery())


def _nearest(session: Session, rows: Select[Any], lookup: Lookup, count: int) -> Sequence[Any]:
    """The walk gives up where hidden rows surround the question. Then all visible ones are compared."""
    vector = text("CAST(:vector AS halfvec)").bindparams(vector=str(lookup.vector.round(5).tolist()))
    distance = literal_column("phrasings.search_vector").op("<#>", return_type=Float)(vector)
    found = session.execute(rows.order_by(distance).limit(count)).all()
    return (
        found if len(found) == count else session.execute(rows.order_by(distance + 0, Phrasing.id).limit(count)).all()
    )
