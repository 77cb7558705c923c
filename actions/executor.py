"""Call custom actions through rasa-sdk's executor, in this process."""

import asyncio
from typing import Any

import rasa_sdk
from rasa_sdk.executor import ActionExecutor


class Executor:
    def __init__(self, *actions: rasa_sdk.Action) -> None:
        self._executor = ActionExecutor()
        for action in actions:
            self._executor.register_action(action)

    def run(self, name: str, slots: dict[str, Any], latest_message: dict[str, Any] | None = None) -> dict[str, Any]:
        """Run one action on a single turn, and return the slots that it set."""
        tracker = {"sender_id": "askedbefore", "slots": slots, "latest_message": latest_message or {}, "events": []}
        call = {"next_action": name, "tracker": tracker, "domain": {"slots": {}}, "version": rasa_sdk.__version__}
        result = asyncio.run(self._executor.run(call))
        assert result is not None
        return {event["name"]: event["value"] for event in result.events if event["event"] == "slot"}
