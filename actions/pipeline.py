"""The one way from a message to a decision, for chats, the command line, the console and the benchmarks."""

from collections.abc import Iterable

from actions.answer import AnswerQuestion
from actions.executor import Executor
from knowledge.community import Community
from knowledge.decision import Decision, Question
from nlu.focus import focus


class Pipeline:
    """Safe to share between threads. It blocks, so do not call it on an event loop."""

    def __init__(self, community: Community) -> None:
        self._community = community
        self._executor = Executor(AnswerQuestion(community))

    def decide(self, question: Question) -> Decision:
        models = self._community.models
        text = focus(question.text)
        vector = models.encoder.encode([text])
        [kind] = models.classifier.classify([question.text], vector if text == question.text else None)
        message = {"text": text, "vector": vector[0], "type": kind}
        decision: Decision = self._executor.run("action_answer", {"question": question}, message)["decision"]
        return decision

    def group_duplicates(self, thread_ids: Iterable[int]) -> None:
        """Merge each thread into an entry that it surely repeats, and propose the likely ones to moderators."""
