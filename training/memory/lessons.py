"""A story with everything that the network should make of it, as arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from nlu.memory.layout import COLUMNS, Arrays, Layout
from nlu.memory.network import FOREIGN, QUOTE, UNTOLD
from nlu.memory.sentence import parse

ANSWER_WORDS = [
    *("", QUOTE, UNTOLD, FOREIGN, "yes", "no", "maybe", "nothing", "none", "one", "two", "three", "four", "five"),
    *("north", "south", "east", "west", "left", "right", "above", "below", "bedroom", "garden", "kitchen"),
]


@dataclass(frozen=True)
class Span:
    statement: int
    start: int
    end: int
    """In characters."""


@dataclass(frozen=True)
class Ask:
    text: str
    hops: Sequence[int]
    words: Sequence[str] = (QUOTE,)
    quotes: Sequence[Span] = ()
    told: int | None = None
    """How many statements come before it, if not all."""
    is_decoy: bool = False
    """The hops should not be picked, and are there to teach what to say if they are."""


@dataclass(frozen=True)
class Lesson:
    statements: Sequence[str]
    asks: Sequence[Ask]
    referents: Mapping[Span, Span] | None = field(default_factory=dict)
    """From a pronoun to the last word of the mention before it. None if that is not known."""


def encode(lesson: Lesson, vocabulary: Mapping[str, int]) -> Arrays:
    """Return the inputs and the labels. Only the latest fit counts, so nothing before the right one is offered."""
    sentences = [parse(text) for text in (*lesson.statements, *(ask.text for ask in lesson.asks))]
    layout = Layout(sentences, vocabulary)
    labels: dict[str, list[object]] = {"refers": [], "supports": [], "quotes": [], "says": []}

    def tokens(span: Span) -> list[int]:
        places = enumerate(sentences[span.statement].spans, layout.starts[span.statement])
        return [token for token, (start, end) in places if span.start <= start and end <= span.end]

    if lesson.referents is not None:
        referents = {tokens(pronoun)[0]: tokens(noun)[-1] for pronoun, noun in lesson.referents.items()}
        for pronoun in layout.pronouns:
            if layout.owners[pronoun] < len(lesson.statements):
                right = referents.get(pronoun)
                labels["refers"] += [token == right for token in layout.add_referents(pronoun, right or 0)]
        layout.resolve(referents)

    for question, ask in enumerate(lesson.asks, len(lesson.statements)):
        told = ask.told or len(lesson.statements)
        picks: dict[int, int] = {}
        for hop in ask.hops:
            offered = layout.add_hop(question, picks, range(0 if ask.is_decoy else hop, told), hop)
            labels["supports"] += [statement == hop and not ask.is_decoy for statement in offered]
            picks[hop] = offered[hop]
        if not ask.is_decoy:
            labels["supports"] += [False] * len(layout.add_hop(question, picks, range(told)))
        if picks:
            quoted = {token for span in ask.quotes for token in tokens(span)}
            labels["quotes"] += [token in quoted for token in layout.add_memory(question, picks)]
            labels["says"] += [ANSWER_WORDS.index(word) for word in (*ask.words, "")[:2]]
    arrays = layout.arrays() | {name: np.array(values) for name, values in labels.items()}
    return {name: array.astype(np.int16 if name != "candidate_ties" else np.int32) for name, array in arrays.items()}


def joined(lessons: Sequence[Arrays]) -> Arrays:
    """Put lessons end to end as one batch."""
    batch = {name: np.concatenate([lesson[name] for lesson in lessons]).astype(np.int64) for name in lessons[0]}
    sizes = {name: np.array([len(lesson[name]) for lesson in lessons]) for name in COLUMNS}
    for name, columns in COLUMNS.items():
        for index, target in enumerate(columns):
            if target in sizes:
                batch[name][:, index] += np.repeat(sizes[target].cumsum() - sizes[target], sizes[name])
    return batch
