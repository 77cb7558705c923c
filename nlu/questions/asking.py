"""Go from an answer to its question."""

from nlu.questions.generating import generate
from nlu.questions.models import QuestionModels
from nlu.questions.passages import Passage
from nlu.questions.question import QuestionKind


def questions_for(models: QuestionModels, passage: Passage, count: int = 3) -> list[str]:
    return [each.text for each in generate(models, [passage], count, QuestionKind.WH)]


def title_for(models: QuestionModels, question: str, answer: str) -> str | None:
    return next(iter(questions_for(models, Passage(answer), 1)), None)
