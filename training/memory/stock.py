"""The words and phrases that invented stories are made of."""

import random
import re
from collections.abc import Sequence
from pathlib import Path

_FOLDER = Path(__file__).parents[1] / "data" / "stories"
_CHOICE = re.compile(r"\(([^()]*)\)")
_INCLUDE = re.compile(r"<([a-z ]+)>")
_STRANGE = 0.2


class Stock:
    """Any rare word may stand in for a noun or a verb, so that a word's role has to be read from its sentence."""

    def __init__(self, rng: random.Random, rare_words: Sequence[str]) -> None:
        self.rng = rng
        self.words = {name: ", ".join(lines).split(", ") for name, lines in _sections("words.txt").items()}
        self._phrases = _sections("phrases.txt")
        self._nouns = [word for word in rare_words if len(word) > 3 and not word.endswith(("s", "ed", "ing", "ly"))]
        self._verbs = [word for word in rare_words if word.endswith("ed")]

    def chance(self, probability: float) -> bool:
        return self.rng.random() < probability

    def word(self, kind: str) -> str:
        return self.rng.choice(self.words[kind])

    def noun(self, kind: str) -> str:
        """Return a word of the kind, now and then with a strange word in it or for it."""
        word = self.word(kind)
        if not self.chance(_STRANGE):
            return word
        strange = self.strange() + "s" * (kind == "things")
        if kind in ("he", "she", "bare"):
            return strange.capitalize()
        return f"{self.strange()} {word.split()[-1]}" if self.chance(0.35) else strange

    def strange(self) -> str:
        if self.chance(0.4):
            return self.rng.choice(self._nouns)
        letters = zip(self.rng.choices("bdfgklmnprtvz", k=3), self.rng.choices("aeiou", k=3), strict=True)
        return "".join(map("".join, letters)) + self.rng.choice(("", "", "n", "r", "t"))

    def phrase(self, kind: str) -> str:
        if kind == "did":
            return self.rng.choice(self._verbs)
        if kind in self.words:
            return self.noun(kind)
        text = self.choose(self.rng.choice(self._phrases[kind]))
        return _INCLUDE.sub(lambda match: self.phrase(match[1]), text)

    def choose(self, text: str) -> str:
        while "(" in text:
            text = _CHOICE.sub(lambda match: self.rng.choice(match[1].split("|")), text)
        return text


def _sections(name: str) -> dict[str, list[str]]:
    sections: dict[str, list[str]] = {}
    for line in (_FOLDER / name).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            lines = sections[line.strip("[]")] = []
        elif line and not line.startswith("#"):
            lines.append(line)
    return sections
