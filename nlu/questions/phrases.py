"""Find the phrases of a sentence that a question could ask for."""

import re
from itertools import pairwise

from nlu.questions.english import (
    AUXILIARIES,
    DETERMINERS,
    LINKS,
    MONTHS,
    PREPOSITIONS,
    WORD,
    is_content,
    is_name,
    is_number,
    is_past,
)
from nlu.sentences import Span

# Each word becomes one letter, so that phrases are regular expressions over a sentence's shape.
_PHRASE = re.compile(
    r"""(?<![N9])(?P<date>9M(?:,?9)?|M9(?:,9)?)(?![N9])
    | (?<![N9])(?P<amount>9u+|9(?=w)|(?<!w)9)(?![N9Mu]|oM)
    | (?<![N9])(?P<name>M|N+(?:od?N+)*9?)(?=[^N9w]|w[d9N]) | ^(?P<subject>NN+)(?=w)
    | (?<=[dpo])(?P<term>w{1,3})(?=[.,a])""",
    re.VERBOSE,
)
_UNIT = re.compile(
    r"(?:second|minute|hour|day|week|month|year|(?:kilo|centi|milli)?(?:met(?:er|re)|gram)|mile|pound|ton|tonne|byte"
    r"|degree|euro|dollar)s?|[mb]illion|thousand|hundred|percent|%|square|feet|inches|[kcm]?m|kg|lb|[KMG]i?B|BCE?|AD|[ap]m"
)


def phrases(sentence: str) -> list[Span]:
    """Return its dates, amounts, names and short terms, each whole."""
    found = list(WORD.finditer(sentence))
    shape = "".join(_letter(word, previous) for previous, word in pairwise(["", *(each[0] for each in found)]))
    spans = [(found[match.start()].start(), found[match.end() - 1].end()) for match in _PHRASE.finditer(shape)]
    return [(start, end) for start, end in spans if not re.search(r"['’]s?$", sentence[start:end])]


def _letter(word: str, previous: str) -> str:
    lower = word.lower()
    letters = {
        "M": word in MONTHS,
        "9": is_number(word),
        "u": _UNIT.fullmatch(word) and (is_number(previous) or _UNIT.fullmatch(previous)),
        "N": is_name(word) or (word == "I" and is_name(previous)),
        "o": word == "of",
        "t": word == "to",
        "p": lower in PREPOSITIONS,
        "d": lower in DETERMINERS,
        "a": lower in AUXILIARIES,
        "c": lower in LINKS,
        "v": is_past(word),
        "w": is_content(word) and not re.search(r"[a-z]{3}[^ip]ly$", word),
        word: word in ".,",
    }
    return next((letter for letter, applies in letters.items() if applies), "x")
