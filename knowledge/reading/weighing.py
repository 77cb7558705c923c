"""Have the ranker and the reader go through passages, within a budget, and gather each sentence's signals."""

import math
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from statistics import fmean

from knowledge.community import ModelShelf
from knowledge.documents.cutting import tokens
from knowledge.documents.prose import prose
from knowledge.reading.query import Query
from knowledge.reading.shortlist import Passage
from nlu.answer_types import fit
from nlu.labels import Form
from nlu.ranker import Ranker
from nlu.reader import Reader
from nlu.runtime import side_by_side
from nlu.sentences import Block, Kind, Span, blocks, spans_in

# These keep an answer under half a second on two cores. A token costs the ranker 0.2 ms of one, and the reader 0.6.
_RANKED_TOKENS, _READ_TOKENS = 1250, 560
_MAX_PASSAGES, _MAX_SENTENCES = 3, 18
_NEARNESS_WEIGHT = 14.0
_LOWEST_MARGIN = -12.0
_DEFINES = re.compile(r"\b(?:is|are|was|were) (?:an?|the|one|any)\b|\brefers? to\b|\bstands for\b")


@dataclass(frozen=True)
class Sentence:
    passage: Passage
    block: Block
    span: Span
    place: int
    prose: str


@dataclass(frozen=True)
class Weighed:
    sentence: Sentence
    extract: str
    """The reader's choice of its words."""
    signals: dict[str, float]


def weigh(shelf: ModelShelf, query: Query, passages: Sequence[Passage]) -> list[Weighed]:
    """Return the sentences of the best passages. `passages` come with the nearest first."""
    # A closed question leaves the reader's time to the model that says yes or no.
    ranker, reader = shelf.load(Ranker), None if query.form is Form.YES_NO else shelf.load(Reader)
    passages = _within(_RANKED_TOKENS, query, passages)
    scores = dict(zip(passages, ranker.scores(query.text, [each.headed(each.prose) for each in passages]), strict=True))
    ranked = sorted(passages, key=lambda each: -scores[each] - _NEARNESS_WEIGHT * each.nearness)
    groups = [list(sentences_of(each)) for each in _within(_READ_TOKENS, query, ranked[:_MAX_PASSAGES])]
    everything = [sentence for group in groups for sentence in group]
    sentences = sorted(everything, key=lambda each: -query.overlap(each.prose))[:_MAX_SENTENCES]

    with ThreadPoolExecutor(1) as aside:
        ranking = aside.submit(ranker.scores, query.text, [each.passage.headed(each.prose) for each in sentences])
        read = side_by_side(partial(_read, reader, query), list(filter(None, groups))) if reader else []
    extracts = {sentence: extract for group in read for sentence, extract in group.items()}
    about = {each: _of_passage(query, each) for each in {sentence.passage for sentence in sentences}}
    weighed = []
    for sentence, score in zip(sentences, ranking.result(), strict=True):
        extract, margin = extracts.get(sentence, ("", 0.0))
        margin, of_passage = max(margin, _LOWEST_MARGIN), scores[sentence.passage]
        ranks = {"sentence": score, "passage": of_passage, "ahead": of_passage - fmean(scores.values())}
        signals = ranks | about[sentence.passage] | _of_sentence(query, sentence, extract, margin)
        weighed.append(Weighed(sentence, extract, signals))
    return weighed


def _within(budget: int, query: Query, passages: Sequence[Passage]) -> list[Passage]:
    """The first is kept whatever its length."""
    totals = accumulate(tokens(f"{query.text} {each.headed(each.prose)}") for each in passages)
    return [each for n, (each, total) in enumerate(zip(passages, totals, strict=True)) if total <= budget or n == 0]


def sentences_of(passage: Passage) -> Iterator[Sentence]:
    """A table's row is told with the names of its columns."""
    text, place = passage.quote.text, 0
    for block in blocks(text):
        spans, header = spans_in(text, block), ""
        if block.kind is Kind.TABLE and len(spans) > 1:
            header, spans = text[block.start : spans[1][0]], spans[1:]
        for start, end in spans:
            if said := " ".join(prose(header + text[start:end]).split()):
                yield Sentence(passage, block, (start, end), place, said)
                place += 1


def _read(reader: Reader, query: Query, sentences: Sequence[Sentence]) -> dict[Sentence, tuple[str, float]]:
    """Return the best extract of each of one passage's sentences, with its margin. The wanted type counts for it."""
    text, parts = sentences[0].passage.headed(""), []
    for each in sentences:
        parts.append((len(text), len(text) + len(each.prose)))
        text += f"{each.prose} "
    return {
        sentence: max(
            ((text[each.start : each.end], each.margin) for each in extracts),
            key=lambda choice: choice[1] + fit(query.fine, choice[0], query.text),
        )
        for sentence, extracts in zip(sentences, reader.read_parts(query.text, text.rstrip(), parts), strict=True)
    }


def _of_passage(query: Query, passage: Passage) -> dict[str, float]:
    """Like all signals, each is the higher the more it speaks for an answer."""
    whole = passage.headed(passage.prose)
    return {
        "cosine": passage.cosine,
        "words": passage.words,
        "overlap": query.overlap(whole),
        "heading": query.overlap(passage.headed("")),
        "names": -float(query.lacks_names(whole)),
        "current": -float(passage.is_history),
        "opens": float(passage.opens_section),
    }


def _of_sentence(query: Query, sentence: Sentence, extract: str, margin: float) -> dict[str, float]:
    passage, said, kind = sentence.passage, sentence.prose, sentence.block.kind
    return {
        "margin": margin,
        "factoid_margin": margin * (query.form is Form.FACTOID),
        "sentence_type": fit(query.fine, said, query.text),
        "extract_type": fit(query.fine, extract, query.text),
        "length": math.log(min(len(said), 400) / 100),
        "code": float(kind is Kind.CODE),
        # A picture's caption repeats the question's words and says nothing.
        "complete": float(kind is not Kind.PROSE or said.rstrip("\"')”").endswith((".", ":", "!"))),
        "defines": passage.opens_section * bool(_DEFINES.search(said)) / (1 + sentence.place),
        "definition": float(passage.opens_section and not sentence.place and query.fine in ("DESC:def", "HUM:desc")),
    }
