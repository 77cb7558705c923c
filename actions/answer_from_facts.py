"""The action that answers from known and accepted facts."""

from actions.further import FurtherAction
from knowledge.decision import Found, Question
from knowledge.facts.answering import answer_from_facts
from nlu.reading import Reading


class AnswerFromFacts(FurtherAction):
    def name(self) -> str:
        return "action_answer_from_facts"

    def find(self, question: Question, reading: Reading) -> Found | None:
        return answer_from_facts(self._community, question, reading.text)
