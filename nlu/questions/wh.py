"""Write a question that opens with what, who, when, where, which, how or why."""

import re

from nlu.questions.answers import is_listed, ranked_phrases, read_back
from nlu.questions.claims import Claim
from nlu.questions.context import stands_alone
from nlu.questions.english import is_specific, stems
from nlu.questions.grounding import gives_away, is_faithful
from nlu.questions.models import QuestionModels
from nlu.questions.passages import plain
from nlu.questions.question import GeneratedQuestion, QuestionKind
from nlu.questions.rewording import reworded
from nlu.writer import Writer

# flan-t5 was tuned on this very wording. With others it ignores the answer, or the context.
_PROMPT = (
    "Determine the question that you might have asked to get back the following answer for the given context\n"
    "Context: {context}\nAnswer: {answer}\nQuestion:"
)
_OPENING = re.compile(r"(?:(?:In|On|At|For|From|To|By|With) wh\w+|Wh(?:at|o|en|ere|ich)|How) ")
# Of a longer claim, the writer leaves out too much.
_MOST_STEMS = 11
_LEAST_LOG_PROBABILITY = -0.45
_LEAST_MARGIN = 4


def wh_question(models: QuestionModels, claim: Claim) -> GeneratedQuestion | None:
    for text, answer in reworded(models, claim):
        if not stands_alone(text) or gives_away(text, answer):
            continue
        if (found := read_back(models, text, answer, claim)) and found.margin > 0:
            return GeneratedQuestion(text, answer, QuestionKind.WH, claim, 0.02 * found.margin)
    spans = ranked_phrases(models, claim)[:2] if len(stems(claim.text)) <= _MOST_STEMS else []
    # Asked for everyday words, the writer makes questions that many answers fit.
    answers = [plain(claim.text[a:b]) for (a, b), _ in spans if is_specific(claim.text[a:b])]
    return next(filter(None, (_written(models, claim, answer) for answer in answers)), None)


def _written(models: QuestionModels, claim: Claim, answer: str) -> GeneratedQuestion | None:
    statement = plain(claim.text)
    written = models.load(Writer).read(_PROMPT.format(context=statement, answer=answer)).write(max_tokens=28)
    is_sound = _OPENING.match(written.text) and is_faithful(written.text, answer, claim)
    if not is_sound or gives_away(written.text, answer) or written.log_probability < _LEAST_LOG_PROBABILITY:
        return None
    found = read_back(models, written.text, answer, claim)
    if not found or found.margin < _LEAST_MARGIN:
        return None
    # The reader knows where an answer ends: "about 40 kg", not "40 kg".
    if re.fullmatch(rf".*{re.escape(answer)}[a-z ]*", found.text) and (start := statement.find(found.text)) >= 0:
        if is_listed(statement, (start, start + len(found.text))):
            return None
        answer = found.text
    return GeneratedQuestion(
        written.text, answer, QuestionKind.WH, claim, written.log_probability + 0.02 * found.margin
    )
