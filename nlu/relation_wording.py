"""Put a relation into English, from its name alone: "owner", "owns", "owned by", "date_of_birth"."""

import re
from functools import lru_cache

PREPOSITIONS = frozenset("about as at by for from in into of on to under with".split())
_COMPOUNDS = {"birthplace": "birth place", "birthday": "birth date", "birthdate": "birth date", "oncall": "on call"}
_IRREGULAR = dict(
    pair.split(":")
    for pair in """born:birth built:build dependencies:depend dependency:depend die:death died:death dies:death
    led:lead licence:license made:make met:meet ran:run relies:rely spoken:speak studied:study taught:teach
    written:write wrote:write""".split()
)
_ENDING = re.compile(r"(?<=\w{3})(?:[eo]r)?(?:ed|ing|e?(?<!s)s|e)?$")
_STEM_LENGTH = 6


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """One for "owner", "owns" and "owned"."""
    return _ENDING.sub("", _IRREGULAR.get(word, word))[:_STEM_LENGTH]


def plain_words(text: str) -> list[str]:
    words = re.findall(r"[^\W_]+", text.lower())
    return [part for word in words for part in _COMPOUNDS.get(word, word).split()]


def relation_words(relation: str) -> list[str]:
    words = plain_words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", relation))
    return words[1:] if words[1:] and words[0] in ("has", "is", "was") else words


def is_verb(words: list[str]) -> bool:
    return words[0].endswith("s") and not words[0].endswith(("ss", "us", "ers", "ors", "ies"))


def is_noun(words: list[str]) -> bool:
    """Whether it names what the object is to the subject."""
    return words[-1] not in PREPOSITIONS and not is_verb(words)


def statements(subject: str, relation: str, target: str) -> list[str]:
    """Return a fact in one or two plain sentences."""
    words = relation_words(relation)
    name = " ".join(words)
    if is_noun(words):
        return [f"The {name} of {subject} is {target}.", f"{subject}'s {name} is {target}."]
    return [f"{subject} {'' if is_verb(words) else 'is '}{name} {target}."]


def wordings(subject: str, relation: str, target: str) -> list[str]:
    """Return more ways to state a fact. A verb is made from a stem, so it may be misspelled: "manags"."""
    words = relation_words(relation)
    name, found = " ".join(words), statements(subject, relation, target)
    if is_noun(words):
        found += [f"{target} is the {name} of {subject}.", f"{target} is {subject}'s {name}."]
        found += [f"{subject}: {name}: {target}."]
    if (len(words) == 1 and name.endswith(("er", "or"))) or words[1:] == ["by"]:
        found += [f"{target} {stem(words[0])}s {subject}.", f"{subject} is {stem(words[0])}ed by {target}."]
    elif len(words) == 1 and is_verb(words):
        found += [f"{target} is {stem(name)}ed by {subject}."]
    return found
