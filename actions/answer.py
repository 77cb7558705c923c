"""The action that answers a question: retrieve, verify, rank the answers, decide."""

from functools import partial
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from knowledge.community import Community
from knowledge.confidence import calibration_of
from knowledge.deciding import decide
from knowledge.decision import Decision, Question, Reason
from knowledge.finding import as_similar, likeliest
from knowledge.index.view import Lookup
from knowledge.quoting import best_quote
from knowledge.retrieval import candidates
from knowledge.tables.log import Outcome
from nlu.focus import leans_on_context, only_points
from nlu.reading import Reading

# Below the length at which a stored message is cut, so that a longer one is refused and not answered in part.
MAX_CHARACTERS = 30_000


class AnswerQuestion(Action):
    """Reads the slots `question` and `reading`, and sets `decision`."""

    def __init__(self, community: Community) -> None:
        self._community = community

    def name(self) -> str:
        return "action_answer"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        return [SlotSet("decision", self._answer(tracker.slots["question"], tracker.slots["reading"]))]

    def _answer(self, question: Question, reading: Reading) -> Decision:
        if len(question.text) > MAX_CHARACTERS:
            return Decision(Outcome.SILENT, Reason.TOO_LONG, reading.type)
        if only_points(reading.text) or (question.has_attachment and leans_on_context(reading.text)):
            return Decision(Outcome.SILENT, Reason.NEEDS_TEXT, reading.type)
        if not reading.words.size:
            return Decision(Outcome.SILENT, Reason.NOT_A_QUESTION, reading.type)

        community = self._community
        moment = question.as_of or community.clock()
        lookup = Lookup(
            reading.encoder,
            reading.vector,
            reading.words,
            question.audience,
            moment,
            replaying=question.as_of is not None,
            without_threads=question.own_thread_ids,
        )
        with community.index.view(lookup) as (view, session):
            calibration = calibration_of(session, reading.encoder)
            answered = candidates(view, reading.words, view.answered, calibration.ranking)
            unanswered = candidates(view, reading.words, ~view.answered, calibration.ranking)
            quote_for = partial(best_quote, session, question=question, moment=moment)
            finding = likeliest(
                session, reading.text, answered, community.shelf.verifier.log_odds, quote_for, calibration
            )
            similar = as_similar(session, answered, unanswered, finding)
        threshold = question.threshold or (
            calibration.overheard_threshold if question.overheard else calibration.threshold
        )
        return decide(question, reading, finding, similar, threshold)
