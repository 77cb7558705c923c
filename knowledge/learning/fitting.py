"""Adapt the answer ranker to a community, from threads whose good answers are known."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sqlalchemy import select
from sqlalchemy.orm import Session

from knowledge.community import Community
from knowledge.learning.chat import relearn
from knowledge.learning.exchanges import exchanges
from knowledge.learning.ranker import Example, Ranker
from knowledge.learning.threads import load
from knowledge.store import batches
from knowledge.tables.messages import Message
from knowledge.tables.threads import Answer, Thread

FEWEST_THREADS = 20
_HELD_BACK = 5  # One thread in this many.


@dataclass(frozen=True)
class RankerFit:
    """Mean average precision on the threads that were held back."""

    before: float
    after: float

    @property
    def is_kept(self) -> bool:
        return self.after > self.before


def fit_ranker(community: Community, good_answer_ids: Collection[int]) -> RankerFit | None:
    """Learn from the threads of these answers, and if that ranks better, rank every thread anew.

    Return None if there are too few. FAQ rows and threads that votes decide do not count.
    """
    encoder_name = community.models.encoder.name
    with community.database.read() as session:
        examples = list(_examples(session, good_answer_ids))
        current, shipped = Ranker.load(session, encoder_name), Ranker.shipped(encoder_name)
        source_ids = session.scalars(select(Message.source_id).distinct()).all()
    if len(examples) < FEWEST_THREADS:
        return None
    held_back = examples[::_HELD_BACK]
    rest = [example for number, example in enumerate(examples) if number % _HELD_BACK]
    result = RankerFit(_mean_precision(current, held_back), _mean_precision(shipped.fit(rest), held_back))
    if result.is_kept:
        ranker = shipped.fit(examples)
        with community.database.write() as session:
            ranker.save(session)
        for source_id in source_ids:
            relearn(community, source_id)
    return result


def _examples(session: Session, good_answer_ids: Collection[int]) -> Iterator[Example]:
    opening = (Message.source_id == Thread.source_id) & (Message.key == Thread.key)
    query = select(Message.source_id, Message.conversation, Answer.message_keys).join_from(Answer, Thread)
    good: defaultdict[tuple[int, str], set[str]] = defaultdict(set)
    for ids in batches(good_answer_ids, 1000):
        for source_id, conversation, quoted in session.execute(query.join(Message, opening).where(Answer.id.in_(ids))):
            good[source_id, conversation].update(quoted)
    for (source_id, conversation), keys in sorted(good.items()):
        for exchange in exchanges(load(session, source_id, [conversation])[conversation]):
            labels = [reply.gist.message.key in keys and reply.first.votes is None for reply in exchange.replies]
            if any(labels):
                yield exchange, labels


def _mean_precision(ranker: Ranker, examples: Sequence[Example]) -> float:
    precisions = []
    for exchange, labels in examples:
        ranks = 1 + np.flatnonzero(np.array(labels)[np.argsort(ranker.score(exchange))[::-1]])
        precisions.append(np.mean(np.arange(1, len(ranks) + 1) / ranks))
    return float(np.mean(precisions))
