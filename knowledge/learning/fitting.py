"""Adapt the answer ranker to a community, from threads whose good replies are known."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from knowledge.community import Community
from knowledge.errors import InputError
from knowledge.learning.exchanges import exchanges
from knowledge.learning.forum import Topic, as_messages
from knowledge.learning.ranker import Example, Ranker
from knowledge.learning.reading import read

FEWEST_THREADS = 20
_HELD_BACK = 5  # One thread in this many.


@dataclass(frozen=True)
class RankerFit:
    """Mean average precision on the threads that were held back, and whether the new ranker was kept."""

    before: float
    after: float

    @property
    def is_kept(self) -> bool:
        return self.after > self.before


def fit_ranker(community: Community, labelled: Sequence[tuple[Topic, Collection[str]]]) -> RankerFit:
    """Take topics, each with the keys of its good replies. A better ranker applies to what is learned from then on."""
    if sum(any(reply.key in good for reply in topic.replies) for topic, good in labelled) < FEWEST_THREADS:
        raise InputError(f"Fitting the answer ranker takes at least {FEWEST_THREADS} threads with a good reply.")
    models = community.models
    conversations = [as_messages(topic, 0) for topic, _ in labelled]
    read(models, [message for messages in conversations for message in messages], find_questions=False)
    examples = [
        (exchange, [reply.first.key in good for reply in exchange.replies])
        for messages, (_, good) in zip(conversations, labelled, strict=True)
        for exchange in exchanges(messages)
        if exchange.replies
    ]
    held_back = [example for example in examples if any(example[1])][::_HELD_BACK]
    held_questions = {exchange.question for exchange, _ in held_back}
    rest = [example for example in examples if example[0].question not in held_questions]

    shipped = Ranker.shipped(models.encoder.name)
    with community.database.read() as session:
        current = Ranker.load(session, models.encoder.name)
    result = RankerFit(_mean_precision(current, held_back), _mean_precision(shipped.fit(rest), held_back))
    if result.is_kept:
        ranker = shipped.fit(examples)
        with community.database.write() as session:
            ranker.save(session)
    return result


def _mean_precision(ranker: Ranker, examples: Sequence[Example]) -> float:
    precisions = []
    for exchange, labels in examples:
        ranks = 1 + np.flatnonzero(np.array(labels)[np.argsort(ranker.score(exchange))[::-1]])
        precisions.append(np.mean(np.arange(1, len(ranks) + 1) / ranks))
    return float(np.mean(precisions))
