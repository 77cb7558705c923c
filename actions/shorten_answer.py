"""The action that gives a long past answer its short answer."""

from dataclasses import replace
from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from knowledge.community import Community
from knowledge.reading.shortening import short_answer_in


class ShortenAnswer(Action):
    """Reads the slots `reading` and `decision`, and sets `decision`."""

    def __init__(self, community: Community) -> None:
        self._community = community

    def name(self) -> str:
        return "action_shorten_answer"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        decision = tracker.slots["decision"]
        short = short_answer_in(self._community, tracker.slots["reading"], decision.best.text)
        return [SlotSet("decision", replace(decision, best=replace(decision.best, short=short)))]
