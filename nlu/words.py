"""Split text into words, in any script."""

import re
import unicodedata
import zlib

import numpy as np
from numpy.typing import NDArray

WordIds = NDArray[np.uint32]

_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"(?P<unspaced>[{_UNSPACED}]+)|v?\d+(?:\.\d+)+|[^\W{_UNSPACED}]+")
# A word's first letters stand in for its stem, which needs no knowledge of the language.
_STEM_LENGTH = 5


def split_words(text: str) -> list[str]:
    """Return lower-case words. Chinese, Japanese and Thai, which have no spaces, give overlapping character pairs."""
    words: list[str] = []
    for match in _WORD.finditer(unicodedata.normalize("NFKC", text).casefold()):
        word = match.group()
        if match["unspaced"]:
            words.extend(word[start : start + 2] for start in range(max(1, len(word) - 1)))
        else:
            words.append(word)
    return words


def is_unspaced(text: str) -> bool:
    return any(match["unspaced"] for match in _WORD.finditer(text))


def word_ids(text: str) -> WordIds:
    """Return the sorted hashes of a text's distinct stems. Codes, versions and identifiers stay whole."""
    stems = {word[:_STEM_LENGTH].removesuffix("s") if word.isalpha() else word for word in split_words(text)}
    return np.unique(np.array([zlib.crc32(stem.encode()) for stem in stems], dtype=np.uint32))
