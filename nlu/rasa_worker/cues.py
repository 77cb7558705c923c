"""The words and marks that tell what a message does and what a question asks for."""

import re
import zlib
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise

import numpy as np

from .prose import AUXILIARIES, BE, WH_WORDS, has_question_order, sentences, words

_LINKS = (
    "the a an some this these those my your our his her its their i you we it they he she there "
    "of in on at for to from by with about that as between during into after before if ,"
)
_FUNCTION_WORDS = WH_WORDS | AUXILIARIES | set(_LINKS.split())
_CONTAINER = re.compile(r"(?:name|kind|type|sort|part|form|brand|breed|group|example)s?|species|variety|one")
_VERB = re.compile(
    r"\w{2,}[^e]ed|won|wrote|made|took|became|gave|said|sang|led|got|saw|came|went|began|ran|held|built|lost|found|"
    r"sold|told|fell|left|met|known|born|(?:make|take|give|say|get|come|goe|run|hold|use|mean|contain|live|lie)s"
)


def hashed(cues: Iterable[str]) -> np.ndarray:
    return np.array(sorted({zlib.crc32(cue.encode(errors="replace")) for cue in cues}), dtype=np.uint32)


def marks(text: str) -> list[bool]:
    """The cues that a long message must not dilute."""
    parts = sentences(text)
    prose = " ".join(parts)
    shorter = [len(prose) < size for size in (8, 20, 50, 150)]
    return ["?" in prose, prose.endswith("?"), prose.endswith("!"), any(map(has_question_order, parts)), *shorter]


def message_cues(text: str) -> Iterator[str]:
    """Yield the cues to a message's act."""
    parts = [words(sentence.lower()) for sentence in sentences(text)]
    for part in parts:
        yield from _ngrams(part)
        yield from (f"stem {word[:4]}" for word in part if len(word) > 3)
        yield f"opens {part[:2]}"
        yield f"opens {part[:3]}"
    yield f"first {parts[0][0]}"
    yield f"last {parts[-1][-1]}"


def question_cues(clause: str) -> Iterator[str]:
    """Yield the cues to the kind of answer that is wanted."""
    cased = [word for word in words(clause) if word not in '?."'] or [""]
    lower = [word.lower() for word in cased]
    yield from _ngrams(lower)

    start = next((place for place, word in enumerate(lower) if word in WH_WORDS), 0)
    asks, following = lower[start], "".join(lower[start + 1 : start + 2])
    outline = [shape for shape, _ in groupby(map(_shape, cased[start:]))] + ["$"]
    yield from (f"asks {lower[start : start + length]}" for length in (1, 2, 3))
    yield from (f"outline {outline[:length]}" for length in range(2, 7))
    role = "object" if following in AUXILIARIES - BE else "subject"
    yield f"ends {asks} {role} {lower[-1]}"
    if asks not in WH_WORDS - {"what", "whats", "which"}:
        phrase = _noun_phrase(cased[start + 1 :])
        yield from (f"{role} {_stem(word)}" for word in phrase)
        for head in ([word for word in phrase if word.islower()] or phrase)[-1:]:
            # Several cues for one word, because it weighs more than the others.
            yield from (f"head {role} {size} {_stem(head)[:size]}" for size in (4, 5, 6, 9))
            yield f"plural {head.endswith('s')}"


def _ngrams(sequence: list[str]) -> list[str]:
    return [*sequence, *map(" ".join, pairwise(["^", *sequence, "$"]))]


def _stem(word: str) -> str:
    return word.lower().rstrip("s")


def _shape(word: str) -> str:
    if (lower := word.lower()) in _FUNCTION_WORDS:
        return "is" if lower in BE else "a" if lower == "an" else lower
    if word != lower:
        return "NAME" if word.isupper() else "Name"
    return "most" if word.endswith(("est", "most", "first")) else "word"


def _noun_phrase(rest: list[str]) -> list[str]:
    """Return the words that name what is sought: "largest city" in "(What) is Peru's largest city"."""
    phrase: list[str] = []
    follows_wh = bool(rest) and rest[0].lower() not in AUXILIARIES
    for word in rest:
        if phrase and ((word == "s" and not follows_wh) or (word == "of" and _CONTAINER.fullmatch(phrase[-1]))):
            phrase, follows_wh = [], False
        elif word.lower() in _FUNCTION_WORDS or (phrase and _VERB.fullmatch(word)):
            if phrase:
                break
        else:
            phrase.append(word)
    return phrase
