"""The action that answers from several statements."""

from actions.further import FurtherAction
from knowledge.decision import Found, Question
from knowledge.statements.answering import find_in_statements
from nlu.reading import Reading


class AnswerFromStatements(FurtherAction):
    def name(self) -> str:
        return "action_answer_from_statements"

    def find(self, question: Question, reading: Reading) -> Found | None:
        return find_in_statements(self._community, question, reading)
