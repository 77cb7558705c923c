"""Have the verifier read the leading candidates."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean

from knowledge.retrieval import Candidate
from nlu.contrast import contrasts, has_same_numbers
from nlu.language import is_english

Verify = Callable[[Sequence[tuple[str, str]]], Sequence[float]]
Signals = dict[str, float]

# How many phrasings of the first and of the second contender are read. Each takes 10 to 40 ms.
PHRASINGS_READ = (2, 1)
_WORTH_READING = 0.4
_LOG_ODDS_LIMIT = 4.0
_TOLD_APART = 3.0
# With no verifier to ask, a swapped word that moves the vector this little is taken for a synonym.
_SYNONYM_COSINE = 0.97
_END_MARKS = "?!.？！。 "


def contenders(candidates: Sequence[Candidate]) -> list[Candidate]:
    """The most related entry, and the closest in wording of the rest, which a much-asked one must not crowd out."""
    return [*candidates[:1], *sorted(candidates[1:], key=lambda each: -each.wording)[:1]]


def verified(text: str, leading: Sequence[Candidate], phrasings: Mapping[int, str], verify: Verify) -> list[Signals]:
    """Return all of each contender's signals. The verifier gives none unless both texts are English.

    `phrasings` holds focused texts by id.
    """
    wordings = [
        [phrasings[n] for n in each.phrasing_ids[:count]] for each, count in zip(leading, PHRASINGS_READ, strict=False)
    ]
    pairs = [[(text, other) for other in each if is_english(other)] if is_english(text) else [] for each in wordings]
    if pairs and len(pairs[0]) == 1:
        pairs[0].append(pairs[0][0][::-1])
    worth = [
        pair
        for each, own in zip(leading, pairs, strict=True)
        if each.signals["cosine"] >= _WORTH_READING
        for pair in own
    ]
    judged = dict(zip(worth, verify(worth), strict=True))
    scores = [fmean(_limited(judged.get(pair, -_LOG_ODDS_LIMIT)) for pair in own) if own else None for own in pairs]

    found = []
    for each, others, same, rival in zip(leading, wordings, scores, reversed(scores), strict=True):
        is_told_apart = same is not None and rival is not None and same - rival >= _TOLD_APART
        signals = dict(each.unrivalled if is_told_apart else each.signals)
        signals["word_for_word"] = float(any(is_word_for_word(text, other) for other in others))
        # An entry with many phrasings is broad, and covers what would be a near miss for a single question.
        narrowness = 1 - signals["breadth"]
        signals |= {name: narrowness * value for name, value in contrasts(text, others[0]).items()}
        if same is not None:
            # A near miss looks alike and reads differently.
            veto = min(same - 1, 0) * max(signals["cosine"] - 0.5, 0)
            signals |= {"verifier": same, "verifier_narrow": narrowness * same, "verifier_veto": narrowness * veto}
        elif signals["cosine"] >= _SYNONYM_COSINE and has_same_numbers(text, others[0]):
            signals["other_word"] = 0.0
        found.append(signals)
    return found


def _limited(log_odds: float) -> float:
    return max(-_LOG_ODDS_LIMIT, min(_LOG_ODDS_LIMIT, log_odds))


def is_word_for_word(text: str, other: str) -> bool:
    return text.casefold().rstrip(_END_MARKS) == other.casefold().rstrip(_END_MARKS)
