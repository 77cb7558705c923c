"""Pairs of questions for the verifier to learn from."""

import csv
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto

from benchmarks.data import shared
from benchmarks.faq_sets import Labelled, read_rows
from benchmarks.travel import travel_as_of
from nlu.encoder import Encoder
from nlu.focus import focus
from training.communities import InventedCommunity, read_communities
from training.edits import changed_meaning, same_meaning


class Label(Enum):
    SAME = auto()
    NEAR_MISS = auto()
    """Not the same question, though a broad entry may cover both."""
    SAME_ENTRY = auto()
    """One broad entry covers both, though they may not be the same question."""
    OTHER_ENTRY = auto()


Pair = tuple[str, str, Label]


def invented_pairs(encoder: Encoder) -> list[Pair]:
    return [pair for each in read_communities() if not each.calibrates for pair in _community_pairs(each, encoder)]


def _community_pairs(community: InventedCommunity, encoder: Encoder) -> Iterator[Pair]:
    """Pair each text with the phrasings that retrieval would put before the verifier."""
    stored = [
        (n, focus(text)) for n, each in enumerate(community.entries) for text in (each.question, *each.rewordings)
    ]
    vectors = encoder.encode([text for _, text in stored])

    def nearest(text: str, entry: int, *, within: bool) -> tuple[float, str]:
        scored = zip(vectors @ encoder.encode([text])[0], stored, strict=True)
        return max((cosine, other) for cosine, (n, other) in scored if (n == entry) == within and other != text)

    for n, entry in enumerate(community.entries):
        question, rewordings = focus(entry.question), [focus(text) for text in entry.rewordings]
        for text in rewordings:
            yield text, question, Label.SAME
        for _ in range(2):
            yield *random.sample(rewordings, 2), Label.SAME
        for text in map(focus, entry.near_misses):
            yield text, question, Label.NEAR_MISS
            if (other := nearest(text, n, within=True)[1]) != question:
                yield text, other, Label.NEAR_MISS
        yield same_meaning(question), question, Label.SAME
        if changed := changed_meaning(question):
            yield same_meaning(changed), question, Label.NEAR_MISS
            yield changed, random.choice(rewordings), Label.NEAR_MISS
        text = random.choice(rewordings)
        yield text, nearest(text, n, within=False)[1], Label.OTHER_ENTRY
    for text in map(focus, community.others):
        cosine, other = nearest(text, -1, within=False)
        if cosine > 0.45:
            yield text, other, Label.OTHER_ENTRY


def word_order_pairs(count: int) -> list[Pair]:
    """The shortest of PAWS (Google)."""
    with shared("data/paws/dev.tsv").open(encoding="utf-8") as file:
        rows = sorted(
            csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE), key=lambda row: len(row["sentence1"])
        )
    return [
        (row["sentence1"], row["sentence2"], Label.SAME if row["label"] == "1" else Label.NEAR_MISS)
        for row in rows[:count]
    ]


def entry_pairs(encoder: Encoder) -> list[Pair]:
    """From BANKING77's intents that the reach benchmark leaves out, early Travel duplicates, and invented desks."""
    banking = [(row["text"], row["category"]) for row in read_rows("banking77/train.csv") if len(row["text"]) < 120]
    left_out = set(sorted({intent for _, intent in banking})[1::2])
    pairs = list(_mined(random.sample([each for each in banking if each[1] in left_out], 1500), encoder, 200))

    travel = travel_as_of("2015", until="2015").stored
    sizes = Counter(label for _, label in travel)
    pairs += _mined([each for each in travel if sizes[each[1]] > 1], encoder, 1000)

    for desk in read_communities("desks"):
        if not desk.calibrates:
            texts = [
                (text, each.question)
                for each in desk.entries
                for text in (each.question, *each.phrasings, *each.rewordings)
            ]
            pairs += _mined([*texts, *((text, text) for text in desk.others)], encoder, 200)
    return pairs


def _mined(labelled: Sequence[Labelled], encoder: Encoder, sample: int) -> Iterator[Pair]:
    """Pair each text with its nearest of the same and of another entry, among a sample the size of a small FAQ."""
    texts = [focus(text) for text, _ in labelled]
    vectors = encoder.encode(texts)
    for n, (_, label) in enumerate(labelled):
        others = [m for m in random.sample(range(len(texts)), min(sample, len(texts))) if m != n]
        cosines = dict(zip(others, vectors[others] @ vectors[n], strict=True))
        for kind in (Label.SAME_ENTRY, Label.OTHER_ENTRY):
            fitting = [m for m in others if (labelled[m][1] == label) == (kind is Label.SAME_ENTRY)]
            if fitting and cosines[nearest := max(fitting, key=cosines.__getitem__)] > 0.5:
                yield texts[n], texts[nearest], kind
