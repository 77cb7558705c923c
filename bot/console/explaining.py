"""Say in plain words why the bot spoke or did not, and where an answer stands."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from bot.chat.manners import Quiet
from knowledge.decision import Reason
from knowledge.ranking import LIKELY
from knowledge.tables.threads import Answer, Reuse, Review

_REASONS = {str(reason): reason.explanation for kind in (Reason, Quiet) for reason in kind}
_HELD = {
    "hedged": "Its author was not sure",
    "contradicted": "Someone contradicted it",
    "edited": "Edited after it was taught",
    "newcomer_link": "A link from a newcomer",
    "newcomer_offer": "A newcomer offering private help",
}
_NOT_REUSABLE = {
    Reuse.TEMPORARY: "True only at the time",
    Reuse.ONE_OFF: "Only for that asker",
    Reuse.NO_ANSWER: "Not an answer",
}


@dataclass(frozen=True)
class Standing:
    label: str
    tone: Literal["good", "warn", "bad", "plain"] = "plain"


def explanation(reason: str) -> str:
    return _REASONS.get(reason) or f"{reason.replace('_', ' ').capitalize()}."


def standing(answer: Answer, now: datetime) -> Standing | None:
    """Return the one thing most worth knowing about an answer, if there is any."""
    if answer.review is Review.REJECTED:
        return Standing("Retracted", "bad")
    if answer.review is Review.REPORTED:
        return Standing("Withheld after reports", "bad")
    if answer.expires_at:
        until = f"Until {answer.expires_at.day} {answer.expires_at:%b, %H:%M} UTC"
        return Standing(until, "warn") if answer.expires_at > now else Standing("Expired")
    if answer.review:
        return Standing(answer.review.capitalize(), "good")
    if answer.held_for:
        return Standing(_HELD.get(answer.held_for, "Held for review"), "warn")
    if answer.reuse in _NOT_REUSABLE or answer.score < LIKELY:
        return Standing(_NOT_REUSABLE.get(answer.reuse, "Probably not an answer"))
    if answer.reuse is Reuse.VERSION_BOUND:
        return Standing("Tied to a version", "warn")
    return Standing("Confirmed", "good") if answer.confirmed else None
