"""Describe how a sentence mentions two names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from nlu.names import Name, NameKind
from nlu.relation_wording import stem

_TOKEN = re.compile(r"\w+|[^\w\s`*]")
_SUBJECT, _OBJECT, _OTHER = "X", "Y", "Z"
_DENIAL = re.compile(r"\b(?:not|never|no longer)\b|n['’]t\b", re.IGNORECASE)
# The model often takes a first name for a company's.
_ACTORS = (NameKind.PERSON, NameKind.ORGANISATION, NameKind.HANDLE)
_AND = re.compile(r"[\s`*]*(?:,|,? and|&)[\s`*]*")


@dataclass(frozen=True, slots=True)
class Mention:
    sentence: str
    subject: Name
    object: Name
    names: Sequence[Name] = ()
    """All that the sentence has, in order."""

    @property
    def is_denied(self) -> bool:
        first, second = sorted((self.subject.start, self.object.start))
        return bool(_DENIAL.search(self.sentence, first, second))

    def tokens(self) -> list[str]:
        """Lower-case words, with a capital letter for each name. The rest of a list that one is in is left out."""
        tokens, position = [], 0
        for run in self._lists():
            tokens += _tokens(self.sentence[position : run[0].start])
            marks = [_SUBJECT if name == self.subject else _OBJECT for name in run if name in self._pair]
            tokens += " and ".join(marks or [_OTHER]).split()
            position = run[-1].end
        return tokens + _tokens(self.sentence[position:])

    def features(self) -> list[set[str]]:
        """Return groups of features, which are each to count alike however many they hold."""
        stems = [stem(token) for token in self.tokens()]
        subject, target = stems.index(_SUBJECT), stems.index(_OBJECT)
        between = stems[min(subject, target) : max(subject, target) + 1]
        order = "forward" if subject < target else "backward"
        near = {f"{width} before {word}" for width in (2, 5, 12) for word in stems[max(0, target - width) : target]}
        near |= {f"just before {stems[max(0, target - width) : target]}" for width in (1, 2, 3)}
        near |= {f"after {word}" for word in stems[target + 1 : target + 4]}
        near |= {f"by subject {word}" for word in stems[max(0, subject - 2) : subject + 4]}
        return [
            near,
            {f"{order} {word}" for word in between} | {f"between {pair}" for pair in pairwise(between)},
            {f"word {word}" for word in stems},
            {f"object {token}" for token in _tokens(self.object.text)},
            {f"{side} is {kind}" for side, name in enumerate(self._pair) for kind in (name.kind, name.kind in _ACTORS)},
            {f"{order} by {len(between).bit_length()}", f"{min(between.count(_OTHER), 2)} names between"},
        ]

    @property
    def _pair(self) -> tuple[Name, Name]:
        return self.subject, self.object

    def _lists(self) -> list[list[Name]]:
        runs: list[list[Name]] = []
        for name in self.names or sorted(self._pair, key=lambda name: name.start):
            last = runs[-1][-1] if runs else None
            if last and last.kind is name.kind and _AND.fullmatch(self.sentence, last.end, name.start):
                runs[-1].append(name)
            else:
                runs.append([name])
        return runs


def _tokens(text: str) -> list[str]:
    return _TOKEN.findall(re.sub(r"\d", "0", text).lower())
