"""Judge whether an English question asks for one side of a fact.

The reader alone takes "where does Ines live?" for a question about her birthplace. So its words must name the
relation, and each word that is left over counts against it.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from nlu.reader import Reader
from nlu.relation_wording import PREPOSITIONS, is_noun, is_verb, plain_words, relation_words, statements, stem

_NAME = "NAME"
_CLEAR_LEAD = 6.0
_SENTENCE_END = re.compile(r"[.?!](?:\s|$)")
_QUESTION_WORD = re.compile(r"\b(?:who(?:m|se)?|what|which|where|when|why|how)(?:'?s)?\b", re.IGNORECASE)
_REQUEST = re.compile(r"^.*?\b(?:list|name|show|tell|give|know)(?: me| us)?(?: all)?(?: everything| everyone)? ", re.I)
_LOOKS_AFTER = re.compile(r"\b(?:look\w* after|tak\w+ care of)\b")
_AUXILIARIES = frozenset("am are can could did do does had has have is s should was were will would".split())
_EMPTY = (_AUXILIARIES - {"can", "could", "should", "will", "would"}) | PREPOSITIONS
_EMPTY |= frozenset(
    """NAME a actually again all an and app btw current currently days exactly here how it its member members now
    officially our package please pls project repo right service the their these use uses we what whats when where
    which who whom whos whose""".split()
)
# These can stand where the answer's kind does: "what isn't owned by Dana?", "which team previously owned it?".
_OTHERWISE = frozenset(
    """aren arent cannot didn didnt doesn doesnt don dont ex former formerly isn isnt never no non not old once
    originally previous previously t wasn wasnt""".split()
)
# A question word, or the object itself, says as much as these do in "place of birth" or "start date".
_IMPLIED = {"where": ("place", "city", "room", "location"), "when": ("date", "time", "year")}
_ALIKE = [
    {stem(word) for word in group.split()}
    for group in (
        "own maintain responsible charge belong",
        "write author",
        "manage boss supervise report",
        "based located location live office",
        "work employ",
        "educated study attend",
        "teach lecturer instructor",
        "depend rely need require",
        "lead head",
        "mother mum mom",
        "father dad",
        "spouse married wife husband",
    )
]
# These say the same as the rest of their group, but from the other side.
_CONVERSE = frozenset(map(stem, ("belong", "report", "work")))
_AGENT = ("er", "or", "ers", "ors", "boss")
_AMOUNT = re.compile(r"\W?\d|(?:mon|tues|wednes|thurs|fri|satur|sun)day|\w+ \d+,? \d{4}", re.IGNORECASE)
# In these, a star marks the word that names the relation.
_DOES = re.compile(r"\b(?:do|does|did) (?:the )?NAME \*|NAME \*\w+ing\b|\*\w+ by (?:the )?NAME")
_UNDERGOES = re.compile(r"^wh\w+(?: (?!is|s |are|was)\w+)? \*\w+ (?:(?:to|on|for|the) )*NAME|NAME \*\w+ by\b")
_BEARS = re.compile(r"whose \*\w+ is NAME|NAME (?:the|an?) \*\w+ (?:of|for)$")
_POSSESSES = re.compile(r"\*\w+ (?:of|for) (?:the )?NAME|NAME s \*")


class Naming(NamedTuple):
    """How well a question's words name a relation. The greater is the better."""

    covered: float
    """The share of the relation's words that it has."""
    nothing_else: bool
    is_literal: bool


@dataclass(frozen=True)
class Asking:
    """One way to understand a question: as about `name`, and answered by `other`."""

    before: str
    name: str
    after: str
    """The message's words around the name."""
    relation: str
    is_subject: bool
    other: str

    @cached_property
    def naming(self) -> Naming:
        wanted = [stem(word) for word in relation_words(self.relation) if word not in PREPOSITIONS]
        cues = self._cues
        implied = _IMPLIED.get(self._words[0], ()) if self.is_subject else chain(*_IMPLIED.values())
        missing = set(wanted).difference(cues.values(), map(stem, implied if cues else ()))
        unexplained = (n for n, word in enumerate(self._words) if n not in cues and word not in _EMPTY)
        return Naming(
            covered=1 - len(missing) / len(wanted) if wanted else 0,
            nothing_else=all(map(self._names_the_answers_kind, unexplained)),
            is_literal=any(stem(self._words[n]) == named for n, named in cues.items()),
        )

    def is_plausible(self) -> bool:
        """A check that needs no model."""
        is_named = self.naming.covered > 0 and self._words[0] != "why"
        return is_named and self._subject_by_grammar() in (None, self.is_subject)

    def signals(self, reader: Reader) -> dict[str, float]:
        """Each speaks for this understanding."""
        margin = self._margin(reader, is_subject=self.is_subject)
        # Only between things of one kind can a question be taken the wrong way round.
        is_clear = _shape(self.name) != _shape(self.other) or self._subject_by_grammar() is not None
        is_clear |= self.is_subject and self._words[0] in _IMPLIED
        lead = _CLEAR_LEAD if is_clear else margin - self._margin(reader, is_subject=not self.is_subject)
        return {
            "covered": self.naming.covered,
            "nothing_else": float(self.naming.nothing_else),
            "answer_type": float(self._type_fits()),
            # It knows few of the synonyms, so its doubt about one says nothing.
            "reader": margin if self.naming.is_literal else max(margin, 0),
            "direction": max(-_CLEAR_LEAD, min(_CLEAR_LEAD, lead)),
        }

    @cached_property
    def _question(self) -> tuple[str, str]:
        """What stands around the name, from its sentence's question word on. A request is made a question."""
        before, after = _SENTENCE_END.split(self.before)[-1], _SENTENCE_END.split(self.after)[0]
        if asks := _QUESTION_WORD.search(before):
            return before[asks.start() :], after
        wanted = _REQUEST.sub("", before)
        is_yes_or_no = not _AUXILIARIES.isdisjoint(plain_words(wanted)[:1])
        is_list = wanted != before and wanted.partition(" ")[0].endswith("s")
        return ("", "") if is_yes_or_no else (f"{'which' if is_list else 'what is'} {wanted}", after)

    @cached_property
    def _words(self) -> list[str]:
        before, after = (_LOOKS_AFTER.sub("maintains", part) for part in self._question)
        return [*plain_words(before), _NAME, *plain_words(after)]

    @cached_property
    def _cues(self) -> dict[int, str]:
        """The positions of the words that name the relation, with the stem that each stands for.

        A repeat is none: "the manager of her manager".
        """
        stems = list(map(stem, self._words))
        return {
            stems.index(each): wanted
            for wanted in (stem(word) for word in relation_words(self.relation) if word not in PREPOSITIONS)
            for each in next((group for group in _ALIKE if wanted in group), {wanted})
            if each in stems
        }

    def _names_the_answers_kind(self, position: int) -> bool:
        """Whether the word is "services" in "which services does Dana own?"."""
        is_placed = self._words[0] in ("what", "which") and position < 3 and _EMPTY.isdisjoint(self._words[1:position])
        return is_placed and self._words[position] not in _OTHERWISE

    def _type_fits(self) -> bool:
        if (first := self._words[0]) in ("when", "how"):
            return bool(_AMOUNT.match(self.other))
        return first.startswith(("what", "which")) or not _AMOUNT.match(self.other)

    def _subject_by_grammar(self) -> bool | None:
        """Tell "who manages Ana?" from "who does Ana manage?". Return None where the wording does not."""
        relation = relation_words(self.relation)
        marked = " ".join(f"*{word}" if n in self._cues else word for n, word in enumerate(self._words))
        is_role = is_noun(relation) and relation[-1].endswith(_AGENT)
        has_doer = is_role or is_verb(relation) or relation[-1] == "by"
        has_bearer = (
            is_noun(relation) or relation[-1] == "of" or any(self._words[n].endswith(_AGENT) for n in self._cues)
        )
        acts = bool((has_doer and _DOES.search(marked)) or (has_bearer and _BEARS.search(marked)))
        if acts == bool((has_doer and _UNDERGOES.search(marked)) or (has_bearer and _POSSESSES.search(marked))):
            return None
        subject_acts = not (is_noun(relation) or relation[-1] == "by")
        is_converse = any(
            (stem(self._words[n]) in _CONVERSE) != (named in _CONVERSE) for n, named in self._cues.items()
        )
        return (acts == subject_acts) != is_converse

    def _margin(self, reader: Reader, *, is_subject: bool) -> float:
        subject, target = (self.name, self.other) if is_subject else (self.other, self.name)
        question, margins = f"{self.name.join(self._question)}?", []
        # The reader is fussy: for it "the port of grafana" is a harbour.
        for stated in statements(subject, self.relation, target)[:2]:
            start = stated.rindex(self.other) if is_subject else stated.index(self.other)
            margins.append(reader.read_parts(question, stated, [(start, start + len(self.other))])[0][0].margin)
        return max(margins)


def _shape(name: str) -> str:
    """People type names in lower case, so letter case says nothing."""
    return "amount" if _AMOUNT.match(name) else "code" if re.fullmatch(r"[a-z\d]+[-_./]\S+", name) else "words"
