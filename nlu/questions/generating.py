"""Write the best questions about a document."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import cycle, islice

from nlu.questions.choosing import Agenda
from nlu.questions.claims import Claim
from nlu.questions.english import stems
from nlu.questions.gap import gap_question
from nlu.questions.models import QuestionModels
from nlu.questions.passages import Passage
from nlu.questions.question import GeneratedQuestion, QuestionKind
from nlu.questions.wh import wh_question
from nlu.questions.yes_no import yes_no_question
from nlu.runtime import side_by_side

Write = Callable[[QuestionModels, Claim], GeneratedQuestion | None]

_YES, _NO = (partial(yes_no_question, answer=answer) for answer in ("yes", "no"))
_TURNS: dict[QuestionKind | None, list[Write]] = {
    QuestionKind.WH: [wh_question],
    QuestionKind.YES_NO: [partial(_NO, tries_harder=True), _YES],
    QuestionKind.GAP: [gap_question],
    None: [wh_question, _NO, wh_question, gap_question, wh_question, _YES, wh_question, gap_question],
}
_CLAIMS_PER_QUESTION = 25
_WH_TRIES = 6
_SURPLUS = 1.3
_VAGUE_SHARE = 0.6


def generate(
    models: QuestionModels,
    passages: Sequence[Passage],
    count: int,
    kind: QuestionKind | None = None,
    on_progress: Callable[[float], object] = lambda share: None,
) -> list[GeneratedQuestion]:
    """Return up to `count` questions, each from a sentence of its own. The kinds take turns, each with its best."""
    agenda = Agenda(models.encoder, passages, _CLAIMS_PER_QUESTION * max(count, 10))
    turns, wanted = _TURNS[kind], math.ceil(_SURPLUS * count)
    # Few claims can be made false, so "no" has the first pick of them.
    picks = [write for write in turns for _ in range(math.ceil(wanted / 2) if kind is QuestionKind.YES_NO else 1)]
    written: list[tuple[Write, GeneratedQuestion]] = []

    def supply(write: Write, vagueness: int) -> Iterator[GeneratedQuestion]:
        # A failed wh-question costs the writer's time, which in a mix is better spent on another kind.
        claims = islice(agenda.best_first(vagueness), _WH_TRIES * count if write is wh_question and not kind else None)
        while pair := list(islice(claims, 2)):
            for question in side_by_side(partial(write, models), pair):
                if question and not any(_repeats(question, other) for _, other in written):
                    yield question

    # A claim about "the office" or "the file" is used only when the clear ones are very few.
    for vagueness, enough in ((0, wanted), (1, math.ceil(_VAGUE_SHARE * count))):
        supplies = {write: supply(write, vagueness) for write in turns}
        for write, question in islice(_taking_turns(picks, supplies), max(0, enough - len(written))):
            written.append((write, question))
            agenda.mark_asked(question.claim)
            on_progress(len(written) / wanted)
    written.sort(key=lambda pair: (pair[1].claim.vagueness, -pair[1].score))
    ranked = {write: iter([question for by, question in written if by is write]) for write in turns}
    return [question for _, question in islice(_taking_turns(turns, ranked), count)]


def _taking_turns(
    turns: list[Write], supplies: dict[Write, Iterator[GeneratedQuestion]]
) -> Iterator[tuple[Write, GeneratedQuestion]]:
    """A supply that has run dry leaves its turns to the others."""
    dry: set[Write] = set()
    for write in cycle(turns):
        if question := next(supplies[write], None):
            yield write, question
        elif (dry := dry | {write}) == set(turns):
            return


def _repeats(question: GeneratedQuestion, other: GeneratedQuestion) -> bool:
    ours, theirs = (set(stems(each.text)) for each in (question, other))
    has_same_answer = question.kind is not QuestionKind.YES_NO and stems(question.answer) == stems(other.answer)
    return question.claim == other.claim or has_same_answer or len(ours & theirs) > 0.7 * len(ours | theirs)
