"""The words and marks that tell what a message does and what a question asks for."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import pairwise

_END_LENGTH = 600
_NOT_PROSE = {
    " _code_ ": re.compile(r"```.*?(?:```|$)|`[^`\n]+`", re.DOTALL),
    " _link_ ": re.compile(r"https?://\S*[^\s?.,!)]"),
    " ": re.compile(r"<[@#!][^\s>]*>|(?<!\w)@\w+[:,]?|^>.*\n", re.MULTILINE),
    "0": re.compile(r"\d+(?:\.\d+)*"),
}
# Chinese and Japanese are written without spaces, so each of their characters counts as a word.
_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[^\W{_UNSPACED}]+|\S")
_SENTENCE_END = re.compile(r"(?<=[?!])\s+(?=\w)|(?<=\w\w\w\.)\s+|(?<=。)|\n")

_WH = frozenset("what whats which who whos whom whose when where wheres why how".split())
_AUXILIARIES = frozenset(
    "is are was were am s do does did has have had can could will would should shall may might must".split()
)
_DETERMINERS = frozenset("the a an some this these those my your our his her its their one".split())
_CONTAINERS = frozenset("name names kind kinds type types sort sorts part form brand breed species group".split())
_PHRASE_ENDS = (
    _WH
    | _AUXILIARIES
    | _DETERMINERS
    | frozenset("of in on at for to from by with about that as between during called used i you we ? ,".split())
) - {"s"}


def sentences(text: str) -> list[list[str]]:
    """Return the words and marks of each sentence. Of a long text only the two ends are read."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").replace("؟", "?")
    for stand_in, pattern in _NOT_PROSE.items():
        text = pattern.sub(stand_in, text)
    if len(text) > 2 * _END_LENGTH:
        text = f"{text[:_END_LENGTH]}\n{text[-_END_LENGTH:]}"
    return [words for part in _SENTENCE_END.split(text) if (words := _WORD.findall(part.replace("'", " ")))] or [[""]]


def message_cues(text: str) -> Iterator[str]:
    """Yield the cues to a message's act."""
    parts = [[word.lower() for word in sentence] for sentence in sentences(text)]
    for words in parts:
        yield from words
        yield from map(" ".join, pairwise(["^", *words, "$"]))
        yield f"opens {words[:2]}"
        yield f"opens {words[:3]}"
    yield f"first {parts[0][0]}"
    yield f"last {parts[-1][-1]}"
    yield f"length {sum(map(len, parts)).bit_length()}"


def question_cues(text: str) -> Iterator[str]:
    """Yield the cues to the kind of answer that is wanted."""
    cased = _asking_sentence(sentences(text))
    words = [word.lower() for word in cased if word not in '?.`"'] or [""]
    yield from words
    yield from map(" ".join, pairwise(["^", *words, "$"]))
    start = next((place for place, word in enumerate(words) if word in _WH), 0)
    for length in (1, 2, 3):
        yield f"asks {words[start : start + length]}"
    for word in _subject(words[start + 1 :]):
        yield f"subject {word}"


def _asking_sentence(parts: list[list[str]]) -> list[str]:
    return max(parts, key=lambda words: ("?" in words) + 1.5 * any(word.lower() in _WH for word in words))


def _subject(words: list[str]) -> list[str]:
    phrase: list[str] = []
    for word in words:
        if word not in _PHRASE_ENDS:
            phrase.append(word)
        elif phrase and phrase[-1] in _CONTAINERS:
            phrase = []
        elif phrase:
            break
    return phrase
