"""Write multiple-choice questions."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from nlu.questions.choosing import clarity
from nlu.questions.claims import Claim, claims_in
from nlu.questions.gap import gap_question
from nlu.questions.models import QuestionModels
from nlu.questions.passages import Passage
from nlu.questions.rivals import Rivals
from nlu.questions.wh import wh_question

# Telegram's limits.
_LONGEST_QUESTION, _LONGEST_OPTION = 300, 100
_TRIES_PER_ITEM = 12
# An article on one option alone would give it away.
_ARTICLE = re.compile(r"^(?:[Tt]he|[Aa]n?) ")


@dataclass(frozen=True)
class QuizItem:
    question: str
    answer: str
    wrong: tuple[str, ...]
    """One to three: none is added only to fill up."""
    source: str
    passage: int
    """Its place among the passages given."""


def quiz_items(
    models: QuestionModels,
    passages: Sequence[Passage],
    count: int,
    *,
    others: Sequence[Passage] = (),
    without: Collection[str] = (),
) -> Iterator[QuizItem]:
    """Yield up to `count` items, favouring the first passages, from sentences that are not in `without`.

    Wrong options are made-up numbers, or phrases of `passages` and `others`.
    """
    claims = [claim for claim in claims_in(passages) if claim.source not in without and claim.vagueness <= 2]
    claims.sort(key=lambda claim: 0.2 * claim.vagueness + 0.05 * passages.index(claim.passage) - clarity(claim))
    rivals = Rivals(models, [*passages, *others])
    tried = (_item(models, claim, rivals, passages.index(claim.passage)) for claim in claims[: _TRIES_PER_ITEM * count])
    return islice(filter(None, tried), count)


def _item(models: QuestionModels, claim: Claim, rivals: Rivals, place: int) -> QuizItem | None:
    for write in (wh_question, gap_question):
        if (question := write(models, claim)) and len(question.text) <= _LONGEST_QUESTION:
            wrong = tuple(islice(rivals.to(question), 3))
            if wrong and max(map(len, (question.answer, *wrong))) <= _LONGEST_OPTION:
                answer, *others = (_ARTICLE.sub("", option) for option in (question.answer, *wrong))
                return QuizItem(question.text, answer, tuple(others), claim.source, place)
    return None
