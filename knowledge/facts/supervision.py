"""Learn relations with known facts for labels, and say which other pairs have them."""

import zlib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import compress, cycle, islice

import numpy as np

from knowledge.facts.known import Triple
from knowledge.facts.mentions import MentionFinder, Pair
from knowledge.facts.naming import name_key
from knowledge.store import batches
from nlu.names import NameKind
from nlu.relation_wording import wordings
from nlu.relations import Bag, Bags, Relation

# The facts that are being looked for hide among the pairs that the table says nothing about.
_TRUST_IN_SILENCE = 0.05
_IF_OF_OTHER_KINDS = 0.3
_MOST_UNRELATED = 10_000
_STATED_PER_RELATION = 14
_IDLE = ("{1} saw {0}.", "{0} is like {1}.", "{1} asked about {0}.", "{0} was seen by {1}.", "{1} is near the {0}.")
_SCORED_AT_ONCE = 5_000


@dataclass(frozen=True)
class Guess:
    pair: Pair
    relation: str
    probability: float
    of_mentions: Sequence[float]


class Supervision:
    """A pair counts against a relation if the table relates it otherwise, or gives its subject another object."""

    def __init__(
        self, finder: MentionFinder, bags: Mapping[Pair, Bag], true: Sequence[Triple], false: Sequence[Triple] = ()
    ) -> None:
        pair_of = finder.pair_of
        by_relation: defaultdict[str, list[Triple]] = defaultdict(list)
        for triple in true:
            by_relation[name_key(triple.relation)].append(triple)
        related = {pair for subject, target in map(pair_of, true) for pair in ((subject, target), (target, subject))}
        judged = related.union(map(pair_of, false))
        unrelated = sorted(bags.keys() - judged, key=lambda pair: (zlib.crc32(repr(pair).encode()), pair))
        pairs = [*(pair for pair in bags if pair in judged), *unrelated[:_MOST_UNRELATED]]
        # A small table's pairs may hardly be mentioned, so each relation also learns from its own name.
        stated = [
            (key if is_true and pair_of(mention) == pair_of(triple) else None, mention)
            for key, triples in by_relation.items()
            for triple, sentence, is_true in _stated(triples)
            for _, mention in finder.mentions(sentence)
            if is_true or pair_of(mention) == pair_of(triple)
        ]
        examples = [*(bags[pair] for pair in pairs), *([mention] for _, mention in stated)]
        self._learned = Bags(examples)
        self._kinds: dict[str, set[tuple[int, NameKind]]] = {}
        self._relations: dict[str, Relation] = {}
        for key, triples in by_relation.items():
            right = set(map(pair_of, triples))
            subjects = {subject for subject, _ in right}
            sure = related.union(pair_of(triple) for triple in false if name_key(triple.relation) == key)
            labels = [*(pair in right for pair in pairs), *(its == key for its, _ in stated)]
            trust = [1 if pair in sure or pair[0] in subjects else _TRUST_IN_SILENCE for pair in pairs]
            trust += [1] * len(stated)
            self._kinds[triples[0].relation] = {kind for bag in compress(examples, labels) for kind in _kinds(bag)}
            self._relations[triples[0].relation] = Relation(self._learned, np.array(labels, float), np.array(trust))

    def guesses(self, bags: Mapping[Pair, Bag], floor: float) -> Iterator[Guess]:
        for pairs in batches(bags, _SCORED_AT_ONCE):
            scored = Bags((bags[pair] for pair in pairs), self._learned)
            for name, relation in self._relations.items():
                of_bags, of_mentions = relation.probabilities(scored)
                for n in np.flatnonzero(of_bags >= floor):
                    fit = 1 if _kinds(bags[pairs[n]]) <= self._kinds[name] else _IF_OF_OTHER_KINDS
                    own = of_mentions[scored.starts[n] :][: scored.sizes[n]]
                    if (probability := float(fit * of_bags[n])) >= floor:
                        yield Guess(pairs[n], name, probability, own.tolist())


def _kinds(bag: Bag) -> set[tuple[int, NameKind]]:
    """Each side's kind, where it is one that is found reliably. A product is as often taken for a company as not."""
    sides = enumerate((bag[0].subject.kind, bag[0].object.kind))
    return {(side, kind) for side, kind in sides if kind in (NameKind.PERSON, NameKind.PLACE)}


def _stated(triples: Sequence[Triple]) -> Iterator[tuple[Triple, str, bool]]:
    """Without sentences that do not state it, any two names of the right kinds would seem to have the relation."""
    for n, triple in enumerate(islice(cycle(triples), _STATED_PER_RELATION)):
        sentences = wordings(triple.subject, triple.relation, triple.object)
        yield triple, sentences[n % len(sentences)], True
        yield triple, _IDLE[n % len(_IDLE)].format(triple.subject, triple.object), False
