"""Which answers wait for a moderator."""

import re
from collections.abc import Sequence

from knowledge.drafts import AnswerDraft
from knowledge.learning.authors import Standing
from knowledge.learning.exchanges import Exchange
from knowledge.learning.turns import Turn
from knowledge.learning.verdicts import Verdict
from nlu.reuse import Move

_LIKELY = 0.5
_CONTACT = re.compile(
    r"https?://|\bwww\.|[a-z\d]\.(?:com|net|org|io|me|ly|gg|xyz|app|site|online|info|top|live|link|ru|cn)\b"
    r"|\+\d[\d ()-]{7,}",
    re.IGNORECASE,
)
_HANDLE = re.compile(r"(?<=\S )@(\w{4,})")


def reason_to_hold(
    parts: Sequence[Turn], draft: AnswerDraft, confirmation: Verdict | None, exchange: Exchange, standing: Standing
) -> str | None:
    """`parts` are the turns that the draft quotes."""
    reply = parts[0]
    if any(part.does(Move.OFFER) > _LIKELY for part in parts) and standing.is_newcomer(reply.speaker):
        return "newcomer_offer"
    if draft.score < _LIKELY:
        return None
    if _leads_away(draft.text, exchange) and standing.is_newcomer(reply.speaker):
        voucher = confirmation and _covers(confirmation, parts) and (confirmation.by or exchange.question.speaker)
        if not voucher or standing.is_newcomer(voucher):
            return "newcomer_link"
    for critic in _critics(reply, exchange):
        if critic.speaker in standing.staff or not (draft.by_staff or confirmation):
            return "contradicted"
    return "hedged" if reply.kind is Move.GUESS and not confirmation else None


def _covers(confirmation: Verdict, parts: Sequence[Turn]) -> bool:
    """Whether nothing was edited or added afterwards. A reaction has no time, so it covers one unedited message."""
    messages = [reading.message for part in parts for reading in part.readings]
    if confirmation.at is None:
        return len(messages) == 1 and messages[0].edited_at is None
    return all((each.edited_at or each.sent_at or confirmation.at) <= confirmation.at for each in messages)


def _leads_away(text: str, exchange: Exchange) -> bool:
    """Whether it gives an address, a phone number or the handle of someone who is not taking part."""
    names = " ".join(turn.first.author_name or "" for turn in (exchange.question, *exchange.replies)).casefold()
    return bool(_CONTACT.search(text)) or any(handle.casefold() not in names for handle in _HANDLE.findall(text))


def _critics(reply: Turn, exchange: Exchange) -> list[Turn]:
    others = [turn for turn in exchange.after(reply) if turn.speaker not in (reply.speaker, exchange.question.speaker)]
    return [
        turn
        for turn in others
        if turn.does(Move.CONTRADICTION) > _LIKELY
        and exchange.addressed.get(turn, turn is others[0] and reply) is reply
    ]
