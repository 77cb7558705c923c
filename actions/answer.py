"""The action that answers a question: retrieve, verify, rank the answers, decide."""

from typing import Any

from rasa_sdk import Action, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher

from knowledge.community import Community
from knowledge.decision import Decision, Question, Reason, Similar
from knowledge.matching import find_matches
from knowledge.quoting import best_quote
from knowledge.tables.log import Outcome
from knowledge.tables.threads import Thread
from nlu.focus import only_points
from nlu.labels import Act


class AnswerQuestion(Action):
    def __init__(self, community: Community) -> None:
        self._community = community

    def name(self) -> str:
        return "action_answer"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: Any) -> list[dict[str, Any]]:
        message = tracker.latest_message
        return [
            SlotSet(
                "decision", self._decide(tracker.slots["question"], message["text"], message["vector"], message["type"])
            )
        ]

    def _decide(self, question: Question, text: str, vector: Any, kind: Any) -> Decision:
        community = self._community
        if only_points(text):
            return Decision(Outcome.SILENT, Reason.NEEDS_TEXT, kind)
        moment, replaying = question.as_of or community.clock(), question.as_of is not None
        with community.index.view(community.models.encoder.name, question.audience, moment, replaying=replaying) as (
            view,
            session,
        ):
            matches = find_matches(community, session, view, text, vector)
            best = next((each for each in matches if each.candidate.is_answered), None)
            threads = [(each, session.get_one(Thread, each.candidate.thread_id)) for each in matches[:10]]
            similar = tuple(Similar(t.id, t.entry_id, t.source_id, t.question, t.url, m.confidence) for m, t in threads)
            quote = best and best_quote(session, best.candidate, question.audience, moment, replaying)
        threshold = question.threshold or (0.9 if question.overheard else 0.8)
        confidence = best.confidence if best else 0.0
        suggestions = tuple(each for each in similar[:3] if each.score > 0.1)
        if question.overheard and kind.act is not Act.QUESTION:
            outcome, reason = Outcome.SILENT, Reason.NOT_A_QUESTION
        elif confidence >= threshold:
            outcome, reason = Outcome.ANSWER, Reason.SAME_QUESTION
        elif kind.act is not Act.QUESTION:
            outcome, reason = Outcome.SILENT, Reason.NOT_A_QUESTION
        elif suggestions:
            outcome, reason = Outcome.SILENT if question.overheard else Outcome.SUGGEST, Reason.UNSURE
        else:
            outcome, reason = Outcome.SILENT, Reason.NOTHING_SIMILAR
        return Decision(
            outcome,
            reason,
            kind,
            confidence,
            quote,
            similar,
            suggestions,
            {**(best.signals if best else {}), "threshold": threshold},
        )
