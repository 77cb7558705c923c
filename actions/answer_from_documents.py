"""The action that answers from documents."""

from actions.further import FurtherAction
from knowledge.decision import Found, Question
from knowledge.reading.answering import find_in_documents
from nlu.reading import Reading


class AnswerFromDocuments(FurtherAction):
    def name(self) -> str:
        return "action_answer_from_documents"

    def find(self, question: Question, reading: Reading) -> Found | None:
        return find_in_documents(self._community, question, reading)
