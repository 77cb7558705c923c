"""A sentence as the memory network sees it."""

import re
from dataclasses import dataclass
from functools import lru_cache

PRONOUNS = frozenset(["he", "him", "his", "she", "her", "it", "its", "they", "them", "their"])
_GRAMMAR = """a an the this that these those to of in on at into onto from for with by and or but then so as up back
    there is are was were be been am has have had do does did will would not n't 's 'll 've 'd 're 'm now who what
    where when why how which many much still currently"""
_NAMES_NOTHING = PRONOUNS | set(_GRAMMAR.split())
_TOKEN = re.compile(r"\d+(?:[:.,]\d+)+\w*|\w+?(?=n['’]t\b)|n['’]t\b|(?<=\w)['’](?:s|ll|ve|d|re|m)\b|\w+|[^\w\s]")
_IRREGULAR = {"mice": "mouse", "geese": "goose", "men": "man", "women": "woman", "children": "child"}
_SPEAKER = {"me": "i", "my": "i", "us": "we", "our": "we"}
_PLURALS = (("lves", "lf"), ("ies", "y"), ("sses", "ss"), ("xes", "x"), ("ches", "ch"), ("shes", "sh"), ("ss", "ss"))
_ENDINGS = ("ed", "ing", "ly", "er", "s", "")
SHAPES = 3 * len(_ENDINGS)


@dataclass(frozen=True)
class Sentence:
    text: str
    spans: tuple[tuple[int, int], ...]
    words: tuple[str, ...]
    """In lower case, punctuation included."""
    stems: tuple[str, ...]
    shapes: tuple[int, ...]
    """Capital or digit, and ending: all that is known of a word outside the vocabulary."""

    @property
    def names(self) -> set[str]:
        """The stems that can tie it to another sentence."""
        return {stem for stem in self.stems if is_name(stem)}


def parse(text: str) -> Sentence:
    matches = list(_TOKEN.finditer(text))
    words, stems, shapes = zip(*(_described(match[0]) for match in matches), strict=True) if matches else ((), (), ())
    return Sentence(text, tuple(match.span() for match in matches), words, stems, shapes)


def is_name(stem: str) -> bool:
    return stem not in _NAMES_NOTHING and stem[:1].isalnum()


@lru_cache(20_000)
def _described(token: str) -> tuple[str, str, int]:
    word = token.lower().replace("’", "'")
    start = 2 if token[0].isdigit() else token[0].isupper()
    ending = next(index for index, ending in enumerate(_ENDINGS) if word.endswith(ending))
    return word, _singular(word), start * len(_ENDINGS) + ending


def _singular(word: str) -> str:
    if word in _NAMES_NOTHING or len(word) < 4:
        return _IRREGULAR.get(word) or _SPEAKER.get(word, word)
    for plural, singular in _PLURALS:
        if word.endswith(plural):
            return word.removesuffix(plural) + singular
    return _IRREGULAR.get(word) or word.removesuffix("s")
