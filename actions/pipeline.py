"""The one way from a message to a decision, for chats, the command line, the console and the benchmarks."""

from collections.abc import Iterable

from actions.answer import AnswerQuestion
from actions.answer_from_documents import AnswerFromDocuments
from actions.answer_from_facts import AnswerFromFacts
from actions.answer_from_statements import AnswerFromStatements
from actions.executor import Executor
from actions.find_duplicates import FindDuplicates
from actions.further import FurtherAction
from actions.shorten_answer import ShortenAnswer
from knowledge.community import Community
from knowledge.deciding import is_open
from knowledge.decision import Decision, Question
from knowledge.tables.log import Outcome
from nlu.reading import read_message

# Tried in this order when no thread answers: facts, statements, documents.
FURTHER: tuple[type[FurtherAction], ...] = (AnswerFromFacts, AnswerFromStatements, AnswerFromDocuments)


class Pipeline:
    """Safe to share between threads. It blocks, so do not call it on an event loop."""

    def __init__(self, community: Community) -> None:
        self._community = community
        self._further = [action(community) for action in FURTHER]
        self._executor = Executor(
            AnswerQuestion(community), ShortenAnswer(community), FindDuplicates(community), *self._further
        )

    def decide(self, question: Question) -> Decision:
        models = self._community.models
        reading = read_message(question.text, models.encoder, models.classifier)
        slots = {"question": question, "reading": reading}
        decision: Decision = self._executor.run("action_answer", slots)["decision"]
        if decision.outcome is Outcome.ANSWER:
            decision = self._executor.run("action_shorten_answer", slots | {"decision": decision})["decision"]
        for action in self._further:
            if is_open(question, reading, decision):
                decision = self._executor.run(action.name(), slots | {"decision": decision})["decision"]
        return decision

    def group_duplicates(self, thread_ids: Iterable[int]) -> None:
        """Merge each thread into an entry that it surely repeats, and propose the likely ones to moderators."""
        if thread_ids := list(thread_ids):
            self._executor.run("action_find_duplicates", {"thread_ids": thread_ids})
