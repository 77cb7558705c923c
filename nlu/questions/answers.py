"""Choose what to ask for in a claim, and check that the reader finds it again."""

import re
from dataclasses import dataclass

from nlu.questions.claims import Claim
from nlu.questions.english import stems
from nlu.questions.gap_scorer import GapScorer
from nlu.questions.models import QuestionModels
from nlu.questions.passages import plain, tidy
from nlu.questions.phrases import phrases
from nlu.reader import Reader
from nlu.sentences import Span

_LISTED_BEFORE = re.compile(r"(?:\b(?:and|or|such as|like|includ\w+|between|among)|\w,)(?: the| an?)? $")
_LISTED_AFTER = re.compile(r",? (?:and|or)\b|, (?:[^ ,]+ ){0,2}[^ ,]+(?:,| and| or)| to \d|-")
_CONTEXT_CHARACTERS = 250


@dataclass(frozen=True)
class Found:
    text: str
    margin: float
    """Above 0, the reader holds the question answered. Of a sentence with a gap it seldom does."""


def ranked_phrases(models: QuestionModels, claim: Claim) -> list[tuple[Span, float]]:
    """Return the phrases that the rest of the claim and the topic do not give away, the best first."""
    text = claim.text
    spans = [
        (start, end)
        for start, end in phrases(text)
        if not set(stems(text[start:end])) & set(stems(f"{text[:start]} {text[end:]}"))
        and not claim.topic.is_all_of(text[start:end])
        and not is_listed(text, (start, end))
        # A first word's capital is no sign of a name.
        and (start or " " in text[:end] or text[0] == "`" or text[0].isdigit())
    ]
    scores = models.load(GapScorer).scores(text, spans) if spans else []
    return sorted(zip(spans, scores, strict=True), key=lambda pair: -pair[1])


def is_listed(text: str, span: Span) -> bool:
    """Whether it is one of several, so that it would be only a part of the answer."""
    before = _LISTED_BEFORE.search(text[: span[0]])
    # A comma also ends an opening such as "In 1860,".
    opens = before and "," in before[0] and text[: span[0]].count(",") == 1
    return bool((before and not opens) or _LISTED_AFTER.match(text, span[1]))


def read_back(models: QuestionModels, question: str, answer: str, claim: Claim) -> Found | None:
    """Return what the reader answers from the text around the claim if that is the intended answer."""
    context, source = plain(tidy(claim.passage.text)), tidy(claim.source)
    place = max(0, context.find(source[:30]))
    context = context[max(0, place - _CONTEXT_CHARACTERS) : place + len(source) + _CONTEXT_CHARACTERS // 2]
    extract = models.load(Reader).read(question, context)
    found = context[extract.start : extract.end].strip(" ,.;")
    intended, given = set(stems(answer)), set(stems(found))
    shared = len(intended & given)
    agrees = intended <= given or (len(intended) > 2 and shared >= len(intended) / 3)
    return Found(found, extract.margin) if agrees and len(given) - shared <= 3 else None
