"""Find, for each new thread, the earlier one that looks most like it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from sqlalchemy import select

from knowledge.audience import Audience, operator_audience
from knowledge.community import Community
from knowledge.index.phrasings import Phrasings, read_all_phrasings, read_phrasings
from knowledge.index.view import Lookup
from knowledge.tables.imports import Import
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Thread

_CLOSE = 0.85
# A few threads are looked up in the index. Many are compared with the stored ones as those stream by, so that an
# import never holds the index.
_LOOKED_UP = 25
_ROWS_AT_ONCE = 500


class Lookalike(NamedTuple):
    phrasing_id: int
    earlier_phrasing_id: int
    cosine: float


def lookalikes(community: Community, thread_ids: Sequence[int]) -> list[Lookalike]:
    """Return, where it is close, each thread's nearest in its own source and its nearest in the others."""
    encoder = community.models.encoder.name
    with community.database.read() as session:
        # A FAQ's author has told its entries apart already, so FAQs alone cost no search.
        asked = select(Thread.id).join(Source).where(Source.kind.not_in([SourceKind.FAQ, SourceKind.DOCUMENT]))
        if session.scalar(asked.limit(1)) is None:
            return []
        hidden = session.scalars(select(Import.id).where(Import.finished_at.is_(None))).all()
        ours = _fullest(read_phrasings(session, encoder, Thread.id.in_(thread_ids)), hidden)
        everything = operator_audience(session)
        is_few = len(thread_ids) <= _LOOKED_UP
        stored = _looked_up(community, encoder, ours, everything) if is_few else read_all_phrasings(session, encoder)
        nearest: dict[tuple[int, bool], Lookalike] = {}
        for theirs in stored:
            for at_home, pair in _close_pairs(ours, _fullest(theirs, hidden)):
                best = nearest.setdefault((pair.phrasing_id, not at_home), pair)
                if pair.cosine > best.cosine:
                    nearest[pair.phrasing_id, not at_home] = pair
    return [nearest[key] for key in sorted(nearest)]


def _looked_up(community: Community, encoder: str, ours: Phrasings, everything: Audience) -> Iterator[Phrasings]:
    for vector, source_id in zip(ours.vectors, ours.facts["source"].tolist(), strict=True):
        for source_ids in filter(None, (frozenset([source_id]), everything.source_ids - {source_id})):
            lookup = Lookup(encoder, vector.astype(np.float32), ours.words[:0], Audience(source_ids), community.clock())
            with community.index.view(lookup) as (view, _):
                yield view.phrasings


def _fullest(phrasings: Phrasings, hidden_imports: Sequence[int]) -> Phrasings:
    """Threads are compared by their fullest phrasings: two like titles or sentences may head different questions."""
    phrasings = phrasings.take(np.flatnonzero(phrasings.facts["generated"] == 0))
    facts = phrasings.facts
    by_length = np.argsort(np.diff(phrasings.word_bounds), kind="stable")[::-1]
    rows = np.sort(by_length[np.unique(facts["thread"][by_length], return_index=True)[1]])
    return phrasings.take(rows[(facts["passage"][rows] == 0) & ~np.isin(facts["import"][rows], hidden_imports)])


def _close_pairs(ours: Phrasings, theirs: Phrasings) -> Iterator[tuple[bool, Lookalike]]:
    new, old, vectors = ours.facts, theirs.facts, theirs.vectors.astype(np.float32)
    later = np.flatnonzero(new["thread"] > old["thread"].min()) if len(theirs) else ()
    for start in range(0, len(later), _ROWS_AT_ONCE):
        rows = np.asarray(later[start : start + _ROWS_AT_ONCE])
        cosines = ours.vectors[rows].astype(np.float32) @ vectors.T
        for place in np.flatnonzero(cosines.max(axis=1) >= _CLOSE):
            row, line = rows[place], cosines[place]
            close = (line >= _CLOSE) & (old["thread"] < new["thread"][row]) & (old["entry"] != new["entry"][row])
            if new["faq"][row]:
                close &= old["faq"] == 0
            at_home = old["source"] == new["source"][row]
            for is_home, group in ((True, close & at_home), (False, close & ~at_home)):
                if group.any():
                    best = np.where(group, line, 0).argmax()
                    yield is_home, Lookalike(int(new["phrasing"][row]), int(old["phrasing"][best]), float(line[best]))
