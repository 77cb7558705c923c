"""What questions are written about."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from nlu.questions.english import stems, words

_ADDRESS = re.compile(r" \((?:https?|mailto):(?:[^\s()]|\([^\s()]*\))+\)")
_CITATION = re.compile(
    r"(`[^`]*`)|\s*\[(?:\^?\d+(?:[,–-] ?\d+)*|[a-z]|note \d+|[a-z ]+ needed|edit|who\?|when\?)\]"
    r"|(?<=[A-Za-z\d])_(?=[\s,.]|$)"  # reStructuredText's mark of a link
)


@dataclass(frozen=True)
class Passage:
    text: str
    """Markdown."""
    heading: str = ""
    """Such as "Handbook › Leave", or the question of a thread."""

    @property
    def title(self) -> str:
        return self.heading.partition(" › ")[0]


@dataclass(frozen=True, eq=False)
class Topic:
    """What a whole document is about, and the words that it uses."""

    stems: frozenset[str]
    vocabulary: Counter[str]
    opening: str

    @classmethod
    def of(cls, passages: Sequence[Passage]) -> Self:
        """Where the title is only a file's name, the commonest word stands in for it."""
        text = "\n".join(passage.text for passage in passages)
        counts = Counter(stems(text))
        named = counts.keys() & stems(passages[0].title.replace("_", " "))
        commonest = {each for each, count in counts.most_common(1) if count >= 10}
        return cls(frozenset(named or commonest), Counter(words(text)), text[:500])

    def is_common(self, word: str) -> bool:
        """Whether the document mostly writes a capitalised word in lower case."""
        return self.vocabulary[word.lower()] > self.vocabulary[word]

    def is_all_of(self, text: str) -> bool:
        return set() < set(stems(text)) <= self.stems

    def is_named_in(self, text: str) -> bool:
        return not self.stems.isdisjoint(stems(text))


def tidy(text: str) -> str:
    """Return the text on one line, without citation marks or links' addresses."""
    return without_addresses(_CITATION.sub(lambda match: match[1] or "", text))


def without_addresses(text: str) -> str:
    return " ".join(_ADDRESS.sub("", text).split())


def plain(text: str) -> str:
    return text.replace("`", "")
