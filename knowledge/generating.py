"""Hand documents and the shelf's models to the writing of questions."""

from pathlib import Path

from knowledge.community import ModelShelf
from knowledge.documents.formats import read_document
from nlu.questions.models import QuestionModels
from nlu.questions.passages import Passage


def question_models(shelf: ModelShelf) -> QuestionModels:
    return QuestionModels(shelf.load, shelf.get("english").encoder)


def passages_in(path: Path) -> list[Passage]:
    return [Passage(passage.text, passage.path) for passage in read_document(path)]
