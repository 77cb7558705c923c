"""The action that finds which new threads repeat an earlier one."""

from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.executor import CollectingDispatcher

from knowledge.community import Community
from knowledge.duplicates import group_duplicates


class FindDuplicates(Action):
    """Reads the slot `thread_ids`."""

    def __init__(self, community: Community) -> None:
        self._community = community

    def name(self) -> str:
        return "action_find_duplicates"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        group_duplicates(self._community, tracker.slots["thread_ids"])
        return []
