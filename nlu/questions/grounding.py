"""Check a written question against the text that it came from."""

import re
from collections import Counter

from nlu.questions.claims import Claim
from nlu.questions.context import stands_alone, vagueness
from nlu.questions.english import LINKS, NEGATIONS, is_content, stem, stems, words
from nlu.questions.passages import plain
from nlu.words import split_words

# A question may add these to say what sort of answer it wants.
_SORTS = frozenset(stems("name type kind year date long old called term country city state percentage language"))
_QUALIFIER = re.compile(
    r"\b(?:if|unless|when(?<!^when)|default|first|second|third|last|\w{3,}est|most|least"
    r"|before|after|until|since|one of|his|her|its|their)\b"
)
# The writer's usual slips: "What does kangaroos eat?", "How many percent…?", "What is the name of the X?"
_SLIP = re.compile(
    r"\b(?:(?:is|was|has) (?:the )?|does (?:\w+ ){0,2})[A-Za-z]+[^siu' ]s [a-z]|How many percent|name of the \w+\?"
)
_HOW_TO = frozenset(stems("use run pass set call option flag argument parameter function method command plugin"))
_FEWEST_CLUES = 3


def is_well_formed(question: str) -> bool:
    found = words(question)
    return (
        4 <= len(found) <= 28
        and found[-1] == "?"
        and found.count("?") == 1
        and question.count('"') % 2 == 0
        and not _SLIP.search(question)
    )


def added_stems(question: str, text: str) -> set[str]:
    """Return what the question says that the text does not."""
    return set(stems(question)) - set(stems(text)) - _SORTS


def gives_away(question: str, answer: str) -> bool:
    """As in "A session timeout is set with --session-timeout"."""
    asked, told = (set(stems(" ".join(split_words(text.replace("_", " "))))) for text in (question, answer))
    return told - _HOW_TO <= asked


def is_faithful(question: str, answer: str, claim: Claim) -> bool:
    """Whether it asks what the claim says of the answer: nothing more, and nothing less that matters."""
    rest = plain(claim.text).replace(answer, "")
    asked, stated = Counter(stems(question)), Counter(stems(rest))
    return (
        is_well_formed(question)
        and stands_alone(question)
        and vagueness(question, claim.topic) <= claim.vagueness
        and not added_stems(question, rest)
        and all(count <= max(1, stated[each]) for each, count in asked.items())
        and len(asked & stated) >= min(_FEWEST_CLUES, max(2, len(stated)))
        and _qualifiers(question) == _qualifiers(rest)
        and _covers_a_clause({*asked, *stems(answer)}, plain(claim.text))
    )


def _qualifiers(text: str) -> set[str]:
    lower = text.lower().replace("n't", " not")
    return {*_QUALIFIER.findall(lower), *NEGATIONS.intersection(words(lower))}


def _covers_a_clause(used: set[str], statement: str) -> bool:
    """The words used must be the statement's opening, with no hole: skipping words is how a meaning gets changed."""
    found = [word for word in words(statement) if not re.fullmatch(r"[a-z]{4,}ly", word)]
    unused = next((n for n, word in enumerate(found) if is_content(word) and stem(word) not in used), len(found))
    last = max(n for n, word in enumerate(found) if is_content(word) and stem(word) in used)
    return last < unused and not is_content(found[last + 1]) and found[last + 1] not in LINKS | {"of", "to", "as"}
