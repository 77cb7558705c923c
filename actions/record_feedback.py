"""The action that records a press of Helpful or Wrong."""

from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.executor import CollectingDispatcher

from knowledge.community import Community
from knowledge.decision_log import give_verdict
from knowledge.roles import moderates
from knowledge.tables.log import LoggedDecision


class RecordFeedback(Action):
    def __init__(self, community: Community) -> None:
        self._community = community

    def name(self) -> str:
        return "action_record_feedback"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        person_key, is_right = tracker.slots["person_key"], tracker.slots["is_right"]
        with self._community.database.write() as session:
            decision = session.get_one(LoggedDecision, tracker.slots["decision_id"])
            by_moderator = decision.chat_id is not None and moderates(session, person_key, decision.chat_id)
            now = self._community.clock()
            give_verdict(session, decision, person_key, now, is_right=is_right, by_moderator=by_moderator)
        return []
