"""Verify the leading candidates, and say how likely each is to be the same question."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from knowledge.retrieval import Candidate
from nlu.language import is_english

Verify = Callable[[Sequence[tuple[str, str]]], Sequence[float]]

# How many phrasings of the first and of the second candidate are read. Each takes 10 to 40 ms.
PHRASINGS_READ = (2, 1)
_WORTH_READING = 0.4
_LOG_ODDS_LIMIT = 4.0
_END_MARKS = "?!.？！。 "


@dataclass(frozen=True)
class Match:
    candidate: Candidate
    signals: dict[str, float]
    """The verifier gives none unless both texts are English."""


def contenders(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The most related entry, and the closest in wording of the rest, which a much-asked one must not crowd out."""
    by_wording = sorted(candidates[1:], key=lambda each: -each.wording)
    return [*candidates[:1], *by_wording[:1]]


def verified(text: str, leading: Sequence[Candidate], phrasings: Mapping[int, str], verify: Verify) -> list[Match]:
    """Return the contenders with all their signals. `phrasings` holds focused texts by id."""
    wordings = [
        [phrasings[n] for n in each.phrasing_ids[:count]] for each, count in zip(leading, PHRASINGS_READ, strict=False)
    ]
    readable = [[other for other in each if is_english(other)] if is_english(text) else [] for each in wordings]
    pairs = [
        (text, other)
        for each, others in zip(leading, readable, strict=True)
        for other in others
        if each.signals["cosine"] >= _WORTH_READING
    ]
    read = {
        other: max(-_LOG_ODDS_LIMIT, min(_LOG_ODDS_LIMIT, odds))
        for (_, other), odds in zip(pairs, verify(pairs), strict=False)
    }
    scores = [[read.get(other, -_LOG_ODDS_LIMIT) for other in others] for others in readable]

    matches = []
    for n, each in enumerate(leading):
        signals = each.signals | {"word_for_word": float(any(is_word_for_word(text, other) for other in wordings[n]))}
        if own := scores[n]:
            rivals = [
                score
                for rival, its in zip(leading, scores, strict=False)
                if rival.entry_id not in each.twins
                for score in its
            ]
            signals["verifier"] = (fmean(own) + max(own)) / 2
            signals["verifier_margin"] = max(own) - max(rivals, default=-_LOG_ODDS_LIMIT)
        matches.append(Match(each, signals))
    return matches


def is_word_for_word(text: str, other: str) -> bool:
    return text.casefold().rstrip(_END_MARKS) == other.casefold().rstrip(_END_MARKS)
