"""The action that finds who could answer a question."""

from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from knowledge.community import Community
from knowledge.experts import find_experts


class FindExpert(Action):
    def __init__(self, community: Community) -> None:
        self._community = community

    def name(self) -> str:
        return "action_find_expert"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        question = tracker.slots["question"]
        return [SlotSet("experts", find_experts(self._community, question.text, question.audience, question.as_of))]
