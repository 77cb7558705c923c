"""Find wrong options for a quiz: of the answer's own sort, close to it in meaning, and surely not right."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from nlu.names import NameFinder, NameKind
from nlu.questions.amounts import other_amounts
from nlu.questions.english import MONTHS, WEEKDAYS, is_name, stems, words
from nlu.questions.gap import BLANK
from nlu.questions.models import QuestionModels
from nlu.questions.passages import Passage, plain, tidy
from nlu.questions.phrases import phrases
from nlu.questions.question import GeneratedQuestion
from nlu.reader import Reader
from nlu.runtime import Floats
from nlu.sentences import Kind, blocks, spans_in

_MOST_PHRASES = 400
_MOST_TRIES = 20
_SYNONYM_COSINE = 0.75
_SORTS = (
    "a city, country or place",
    "a person's name",
    "a software product or tool",
    "a company or organisation",
    "an animal or plant",
    "a language or people",
    "an event, war or law",
)
# "More than 400" does not rule out "more than 200".
_BOUND = r"\b(?:(?:more|less|fewer) than|over|under|above|below|before|after|at least) (?:\S+ )?"


class Rivals:
    def __init__(self, models: QuestionModels, passages: Sequence[Passage]) -> None:
        self._models = models
        sentences = (
            tidy(passage.text[start:end])
            for passage in passages
            for block in blocks(passage.text)
            if block.kind is not Kind.CODE
            for start, end in spans_in(passage.text, block)
        )
        found = ((each[a:b], each) for each in sentences for a, b in phrases(each) if a or not each[:b].isalpha())
        self._sentence_of = dict(islice((pair for pair in found if _is_a_name(pair[0])), _MOST_PHRASES))

    @cached_property
    def _vectors(self) -> Floats:
        return self._models.encoder.encode([plain(phrase) for phrase in self._sentence_of])

    @cached_property
    def _sorts(self) -> Floats:
        return self._models.encoder.encode(_SORTS)

    def to(self, question: GeneratedQuestion) -> Iterator[str]:
        """Yield options that could stand where the answer does, the most plausible first."""
        statement = question.claim.text
        inside = [statement[a:b] for a, b in phrases(statement) if plain(statement[a:b]) in question.answer]
        if len(inside) != 1:
            return
        core = plain(inside[0])
        if amounts := other_amounts(core, question.claim.passage.text):
            if not re.search(_BOUND + re.escape(core), statement, re.IGNORECASE):
                yield from (question.answer.replace(core, other) for other in amounts)
        # Everyday words overlap too much to be surely wrong: a "utility" is a "tool" too.
        elif stems(core) == stems(question.answer) and _is_a_name(inside[0]):
            yield from self._like(inside[0], question)

    def _like(self, answer: str, question: GeneratedQuestion) -> Iterator[str]:
        cosines = self._vectors @ self._models.encoder.encode([plain(answer)])[0]
        taken = {*stems(question.claim.source), *question.claim.topic.stems}
        ranked = sorted(zip(cosines.tolist(), self._sentence_of, strict=True), reverse=True)
        alike = (each for cosine, each in ranked if cosine < _SYNONYM_COSINE and _shape(each) == _shape(answer))
        sort = self._sort(answer)
        for phrase in islice((each for each in alike if taken.isdisjoint(stems(each))), _MOST_TRIES):
            if self._sort(phrase) == sort and not self._also_answers(question.text, phrase):
                taken.update(stems(phrase))
                yield plain(phrase)

    def _sort(self, phrase: str) -> tuple[object, ...]:
        """Each model alone mistakes names that it never saw, so two names are of one sort only if both say so."""
        if not phrase[0].isupper():
            return ()
        # The name is read alone: after "goes to" or "stored in", anything is taken for a place.
        kind = next((name.kind for name in self._models.load(NameFinder).find(phrase)), None)
        nearest = int((self._sorts @ self._models.encoder.encode([phrase])[0]).argmax())
        return kind, nearest, kind is NameKind.PERSON and " " in phrase

    def _also_answers(self, question: str, phrase: str) -> bool:
        """The option's own sentence may show that it is a second right answer."""
        sentence = plain(self._sentence_of[phrase])
        extract = self._models.load(Reader).read(question.replace(BLANK, "what"), sentence)
        return extract.margin > 0 and plain(phrase) in sentence[extract.start : extract.end]


def _is_a_name(phrase: str) -> bool:
    first = words(phrase)[0]
    return is_name(first) and first not in (*MONTHS, *WEEKDAYS)


def _shape(phrase: str) -> tuple[bool, ...]:
    """Options must look alike, or the odd one gives itself away."""
    text = plain(phrase)
    return (
        text != phrase,
        text[0].isupper(),
        bool(re.search(r"\w[A-Z]", text)),
        text.startswith("-"),
        "/" in text,
        text[-1].isdigit(),
    )
