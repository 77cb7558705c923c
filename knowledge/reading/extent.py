"""How much of a passage to quote, and which items of it make a list."""

import re
from itertools import accumulate

from knowledge.documents.prose import prose
from knowledge.reading.weighing import Sentence, sentences_of
from nlu.sentences import Block, Kind, Span, blocks, spans_in

_LEANS_BACK = re.compile(
    r"(?:It|Its|They|Their|He|His|She|Her|Th(?:is|at|ese|ose)|Then|Otherwise|However|But|Instead)\b"
)
_SHORT_LIST, _CONTEXT = 500, 440
_ITEM_HEAD = re.compile(r".+?(?=:\s| [-–—] | \(|[.;,]?$)", re.MULTILINE)
_MAX_ITEM, _MAX_ITEMS = 50, 15


def around(sentence: Sentence) -> list[Span]:
    """Return the sentence with what it takes to understand it: what it refers to, introduces or is introduced by."""
    text, block, (start, end) = sentence.passage.quote.text, sentence.block, sentence.span
    before, after = _neighbours(text, block)
    spans = spans_in(text, block)
    if block.kind is Kind.PROSE:
        if start > block.start and _LEANS_BACK.match(text, start):
            start = spans[spans.index(sentence.span) - 1][0]
        if after and end == block.end and (after.kind is Kind.CODE or text[end - 1] == ":"):
            end = after.end
        return [(start, end)]
    lead_in = spans_in(text, before)[-1:] if before and before.kind is Kind.PROSE else []
    if block.kind is Kind.CODE or (block.kind is Kind.LIST and block.end - block.start <= _SHORT_LIST):
        return [(lead_in[0][0] if lead_in else block.start, block.end)]
    return [*lead_in, *(spans[:1] if block.kind is Kind.TABLE else ()), sentence.span]


def context_of(sentence: Sentence) -> str:
    """Return the sentence as prose under its heading, with as much as fits of what is around it."""
    others = sorted(sentences_of(sentence.passage), key=lambda each: abs(each.place - sentence.place))
    totals = accumulate(len(each.prose) for each in others)
    kept = [each for each, total in zip(others, totals, strict=True) if total <= _CONTEXT] or [sentence]
    return sentence.passage.headed(
        " ".join(each.prose for each in sorted(kept, key=lambda each: each.place))[:_CONTEXT]
    )


def listed(sentence: Sentence) -> str | None:
    """Return the items of the list that the sentence introduces or is in, if each is or starts with a few words."""
    text, block = sentence.passage.quote.text, sentence.block
    after = _neighbours(text, block)[1]
    if after and sentence.span[1] == block.end and sentence.prose.endswith(":"):
        block = after
    if block.kind is not Kind.LIST:
        return None
    heads = [match[0] for start, end in spans_in(text, block) if (match := _ITEM_HEAD.match(prose(text[start:end])))]
    return ", ".join(heads) if 1 < len(heads) <= _MAX_ITEMS and max(map(len, heads)) <= _MAX_ITEM else None


def _neighbours(text: str, block: Block) -> tuple[Block | None, Block | None]:
    padded = [None, *blocks(text), None]
    place = padded.index(block)
    return padded[place - 1], padded[place + 1]
