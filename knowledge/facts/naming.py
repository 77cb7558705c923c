"""Tell when two spellings name the same thing, and find known names in a sentence."""

import hashlib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from nlu.names import Name, NameKind, without_overlaps

_WORD = re.compile(r"[^\W_]+(?:\+\+|#)?")
_ARTICLE = re.compile(r"\Athe (?=.)")
_FULL_NAME = re.compile(r"[^\W\da-z][\w'’-]{2,}(?: \S+)? [^\W\da-z]\S*")
_JOINED = re.compile(r"\w[-_./@]\w")
# In lower case, "Go" and "IT" are other words.
_MATCHES_IN_ANY_CASE = 4


@lru_cache(maxsize=10_000)
def name_key(name: str) -> str:
    """Case, accents and punctuation do not matter: "billing-api" is "the Billing API", and "@zoe" is "Zoë"."""
    bare = "".join(letter for letter in unicodedata.normalize("NFKD", name) if not "\u0300" <= letter <= "\u036f")
    return _ARTICLE.sub("", " ".join(_WORD.findall(unicodedata.normalize("NFC", bare).casefold())))


def first_word(name: str) -> str:
    return name_key(name).partition(" ")[0]


def digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:24]


class KnownNames:
    """A full name also goes by its first word, unless another starts with that too, or it is a name `apart`."""

    def __init__(self, names: Iterable[str], apart: Iterable[str] = ()) -> None:
        self._spellings = {name_key(name): name for name in names}
        starting: defaultdict[str, list[str]] = defaultdict(list)
        for key, name in self._spellings.items():
            if _FULL_NAME.fullmatch(name):
                starting[first_word(name)].append(key)
        taken = set(map(name_key, apart))
        self._full = {word: keys[0] for word, keys in starting.items() if len(keys) == 1 and word not in taken}
        self._lengths: defaultdict[str, set[int]] = defaultdict(set)
        for key in (*self._spellings, *self._full):
            self._lengths[key.partition(" ")[0]].add(key.count(" ") + 1)

    def key(self, name: str) -> str:
        key = name_key(name)
        return self._full.get(key, key)

    def spelling(self, name: str) -> str | None:
        """Return it as it is known, if it is."""
        return self._spellings.get(self.key(name))

    def find(self, text: str, *, any_case: bool = False) -> list[Name]:
        words = list(_WORD.finditer(text))
        found = []
        for n, word in enumerate(words):
            for length in self._lengths.get(name_key(word[0]), ()):
                start, end = word.start(), words[min(n + length, len(words)) - 1].end()
                name = text[start:end]
                if (spelling := self.spelling(name)) is None or _is_part(text, start, end):
                    continue
                is_short = name_key(name) in self._full
                is_common = (is_short or len(name) < _MATCHES_IN_ANY_CASE) and name.islower() and not spelling.islower()
                # "The river" is not the River Wye.
                follows_article = is_short and n > 0 and words[n - 1][0].lower() in ("a", "an", "the")
                if not is_common or (any_case and not follows_article):
                    found.append(Name(name, start, end, NameKind.OTHER))
        return without_overlaps(found)


def _is_part(text: str, start: int, end: int) -> bool:
    """Whether it is only the "billing" of "billing-api"."""
    return bool(_JOINED.match(text, end - 1) or (start > 1 and _JOINED.match(text, start - 2)))
