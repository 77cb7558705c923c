"""The action that reads the asker's "thanks" or "that did not work" as a verdict on the bot's answer."""

from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.executor import CollectingDispatcher

from knowledge.community import Community
from knowledge.decision_log import give_verdict
from knowledge.tables.log import LoggedDecision
from nlu.labels import Act


class RecordThanks(Action):
    def __init__(self, community: Community) -> None:
        self._community = community

    def name(self) -> str:
        return "action_record_thanks"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        person_key, is_right = tracker.slots["person_key"], tracker.latest_message["type"].act is Act.THANKS
        with self._community.database.write() as session:
            decision = session.get_one(LoggedDecision, tracker.slots["decision_id"])
            # Only the asker knows whether it helped, and words are read less surely than a moderator's button.
            if decision.asker_key == person_key:
                now = self._community.clock()
                give_verdict(session, decision, person_key, now, is_right=is_right, by_moderator=False)
        return []
