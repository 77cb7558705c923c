"""Find the names in an English sentence."""

import re
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby

from nlu.catalog import NAMES
from nlu.runtime import Transformer, prepared

_MAX_TOKENS = 160


class NameKind(StrEnum):
    PERSON = "person"
    ORGANISATION = "organisation"
    PLACE = "place"
    OTHER = "other"
    HANDLE = "handle"
    """@dana, #payments."""
    CODE = "code"
    """What is in backticks, or is spelled as an identifier: billing-api, user_id, example.org."""


@dataclass(frozen=True)
class Name:
    text: str
    start: int
    end: int
    kind: NameKind


# The model's labels are "outside", and then "begins" and "inside" for each of these.
_LABELLED = (NameKind.PERSON, NameKind.ORGANISATION, NameKind.PLACE, NameKind.OTHER)
_SPELLED = re.compile(
    r"""https?://\S+
    | `(?P<code>[^`\s]{2,60})`
    | (?<![\w@#])(?P<handle>@\w[\w.-]*\w(?:\ [A-Z][a-z]+\b)?|\#[a-z][\w-]+)
    | (?<![\w./@-])(?P<identifier>[a-z][a-z\d]+(?:[-_./@][a-z\d]+)+)(?!\w)""",
    re.VERBOSE,
)
# English has hyphens too: "on-call", "follow-up", "well-known", "long-running".
_COMPOUND = re.compile(
    r"(?:.*-)?(?:an?|and|anti|by|co|de|down|ex|half|in|mid|multi|non|of|off|on|one|out|over|per|post|pre|re|self|semi"
    r"|the|to|two|up|well)(?:-.*)?|[a-z]+-[a-z]+(?:ed|ing|ly|term|time)|and/or"
)
_TITLE = re.compile(r'(?<!\w)["“]([A-Z][\w\'’:-]*(?:(?: [a-z]{1,4}){0,2} [A-Z\d][\w\'’:-]*){0,6})[,.]?["”]')
# The model stops short of the number in "NGC 38" and "Route 66". Four digits are more often a year.
_NUMBER = re.compile(r"(?<=[A-Z]{2}) \d{1,5}\b(?![.,]\d)| \d{1,3}(?=[,.)]?(?: (?:is|was|and|in)\b|$))")
_INITIAL = re.compile(r"\b[A-Z]\.?$")


class NameFinder:
    """Safe to share between threads."""

    def __init__(self) -> None:
        self._model = Transformer(prepared(NAMES), _MAX_TOKENS)

    def find(self, sentence: str) -> list[Name]:
        """Return names that do not overlap, in order. Only the first 100 words or so are read by the model."""
        titles = [Name(match[1], *match.span(1), NameKind.OTHER) for match in _TITLE.finditer(sentence)]
        return without_overlaps([*spelled_names(sentence), *self._tagged(sentence), *titles])

    def _tagged(self, sentence: str) -> list[Name]:
        tokens = self._model.tokenize(sentence)
        labels = self._model.run_tokens(tokens).argmax(axis=1).tolist()
        names: list[Name] = []
        pieces = zip(tokens.word_ids, tokens.offsets, labels, strict=True)
        for word, group in groupby(pieces, lambda piece: piece[0]):
            _, offsets, its_labels = zip(*group, strict=True)
            # The model was trained on each word's first token.
            if word is None or not (label := its_labels[0]):
                continue
            start, end, kind = offsets[0][0], offsets[-1][1], _LABELLED[(label - 1) // 2]
            if names and _goes_on(names[-1], sentence[names[-1].end : start], is_inside=label % 2 == 0):
                begun = names.pop()
                start, kind = begun.start, begun.kind
            names.append(Name(sentence[start:end], start, end, kind))
        return [_numbered(name, sentence) for name in names if sum(map(str.isalnum, name.text)) > 1]


def _goes_on(name: Name, gap: str, *, is_inside: bool) -> bool:
    after_initial = name.kind is NameKind.PERSON and gap in (" ", ". ") and _INITIAL.search(name.text)
    return gap in ("", "-", "'", "’", ".") or (gap == " " and is_inside) or bool(after_initial)


def _numbered(name: Name, sentence: str) -> Name:
    number = name.kind is not NameKind.PERSON and _NUMBER.match(sentence, name.end)
    return Name(name.text + number[0], name.start, number.end(), name.kind) if number else name


def spelled_names(sentence: str) -> list[Name]:
    """Return the handles and identifiers, which their spelling gives away, in any language."""
    return [
        Name(match[group], *match.span(group), NameKind.HANDLE if group == "handle" else NameKind.CODE)
        for match in _SPELLED.finditer(sentence)
        if (group := match.lastgroup) and not (group == "identifier" and _COMPOUND.fullmatch(match[group]))
    ]


def without_overlaps(names: list[Name]) -> list[Name]:
    """Keep the longer of two that overlap, or else the first. Return them in the order of the sentence."""
    kept: list[Name] = []
    for name in sorted(names, key=lambda name: name.start - name.end):
        if all(name.end <= other.start or other.end <= name.start for other in kept):
            kept.append(name)
    return sorted(kept, key=lambda name: name.start)
