"""Find the pairs of names that a text mentions together."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import permutations

from knowledge.documents.prose import prose
from knowledge.facts.known import Triple
from knowledge.facts.naming import KnownNames
from nlu.names import Name, NameKind, spelled_names, without_overlaps
from nlu.relation_features import Mention
from nlu.sentences import Kind, Span, blocks, spans_in

Pair = tuple[str, str]
"""The keys of a subject and an object."""

_MAX_CHARACTERS = 600
# Past this a sentence is a roll call, and its pairs grow with the square.
_MAX_NAMES = 10
_CAPITALISED = re.compile(r"(?<!\w)[^\W\da-z_]\w+")
_PRONOUN = re.compile(r"(?:(?P<owning>His|Her|Its)|He|She|It)(?= )")


@dataclass(frozen=True)
class MentionFinder:
    known: KnownNames
    find_names: Callable[[str], list[Name]]

    def mentions(self, text: str, heading: str = "") -> Iterator[tuple[Span, Mention]]:
        """Yield each ordered pair with the place of its evidence.

        The one name in a heading is its section's topic, and "she" is whom the sentence before starts with.
        """
        topics = self._names(heading) if heading else []
        topic = topics[0] if len(topics) == 1 else None
        before: tuple[int, str] = (0, "")
        for (start, end), sentence in _statements(text):
            if (pronoun := _PRONOUN.match(sentence)) and (meant := self._meant_by(pronoun[0], before[1])):
                owning = "'s" if pronoun["owning"] else ""
                start, sentence = before[0], f"{meant.text}{owning}{sentence[pronoun.end() :]}"
            before = start, sentence
            if self._most_names(sentence) + bool(topic) < 2:
                continue
            names = self._names(sentence)
            if topic and self.known.key(topic.text) not in (self.known.key(name.text) for name in names):
                lead = f"{topic.text}: "
                sentence, names = lead + sentence, [_moved(topic, -topic.start), *(_moved(n, len(lead)) for n in names)]
            for subject, target in permutations(names, 2) if len(names) <= _MAX_NAMES else ():
                mention = Mention(sentence, subject, target, names)
                if len(set(self.pair_of(mention))) == 2 and not mention.is_denied:
                    yield (start, end), mention

    def pair_of(self, named: Mention | Triple) -> Pair:
        if isinstance(named, Mention):
            return self.known.key(named.subject.text), self.known.key(named.object.text)
        return self.known.key(named.subject), self.known.key(named.object)

    def _names(self, sentence: str) -> list[Name]:
        known = self.known.find(sentence)
        tagged = (_without_opener(name, known) for name in self.find_names(sentence))
        return list(map(self._steadied, without_overlaps([*tagged, *known])))

    def _steadied(self, name: Name) -> Name:
        """Give a known name the kind of its full form: in "Marco owns it", the model takes Marco for a company."""
        if (spelling := self.known.spelling(name.text)) is None:
            return name
        return replace(name, kind=next((each.kind for each in self.find_names(spelling)), NameKind.OTHER))

    def _meant_by(self, pronoun: str, before: str) -> Name | None:
        first = next(iter(self._names(before)), None) if before else None
        return first if first and (first.kind is NameKind.PERSON) != pronoun.startswith("It") else None

    def _most_names(self, sentence: str) -> int:
        """A quick count that spares the model most of a chat."""
        plain = [*spelled_names(sentence), *self.known.find(sentence)]
        return len({name.start for name in plain} | {match.start() for match in _CAPITALISED.finditer(sentence)})


def _statements(text: str) -> Iterator[tuple[Span, str]]:
    """Questions and code state nothing. A table's row is read with its columns' headings."""
    for block in blocks(text):
        spans = spans_in(text, block) if block.kind is not Kind.CODE else []
        header = ""
        if block.kind is Kind.TABLE and len(spans) > 1:
            header, spans = text[block.start : spans[1][0]], spans[1:]
        for start, end in spans:
            # Backticks mark a name, and `prose` would drop them.
            sentence = " ".join(prose(header + text[start:end].replace("`", "\0")).replace("\0", "`").split())
            if len(sentence) <= _MAX_CHARACTERS and not sentence.endswith(("?", "？")):
                yield (start, end), sentence


def _without_opener(name: Name, known: list[Name]) -> Name:
    """A sentence's first word has a capital too, so the model finds "Thanks Ben" and "FYI Ben"."""
    if name.start == 0 and (name.kind is NameKind.PERSON or name.text.partition(" ")[0].isupper()):
        return next((each for each in known if each.end == name.end and each.start > 0), name)
    return name


def _moved(name: Name, by: int) -> Name:
    return replace(name, start=name.start + by, end=name.end + by)
