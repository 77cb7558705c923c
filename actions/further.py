"""What the actions that run when no thread answers have in common."""

import logging
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from knowledge.community import Community
from knowledge.deciding import reconsider
from knowledge.decision import Found, Question
from nlu.cache import SetupError
from nlu.loading import is_hurried
from nlu.reading import Reading

log = logging.getLogger(__name__)


class FurtherAction(Action):
    """Reads the slots `question`, `reading` and `decision`, and sets `decision`."""

    def __init__(self, community: Community) -> None:
        self._community = community

    def find(self, question: Question, reading: Reading) -> Found | None:
        """Return the best answer however unsure. With nothing to look in, return None before loading any model."""
        raise NotImplementedError

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        question, decision = tracker.slots["question"], tracker.slots["decision"]
        try:
            found = self.find(question, tracker.slots["reading"])
        except SetupError as error:
            # A chat is better off with what the threads gave than with no reply.
            if not is_hurried():
                raise
            log.warning("%s is left out. %s", self.name(), error)
            found = None
        return [SlotSet("decision", reconsider(question, decision, found) if found else decision)]
