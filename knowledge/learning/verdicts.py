"""Read what the asker, and others, made of each reply."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime

from knowledge.learning.authors import Standing
from knowledge.learning.exchanges import Exchange
from knowledge.learning.turns import Turn
from nlu.reuse import ANSWERING, Move

_LIKELY = 0.5
_PLAUSIBLE = 0.3
_APPROVING = frozenset(
    ("👍", "✅", "✔", "☑", "🙏", "💯", "❤", "👌", "🙌", "🎉", "+1", "thumbsup", "white_check_mark", "heavy_check_mark")
) | {"ballot_box_with_check", "pray", "100", "heart", "ok_hand", "raised_hands", "tada", "thanks", "thank_you"}
_MEMBERS_TO_CONFIRM = 2


@dataclass(frozen=True)
class Verdict:
    worked: bool
    by: str | None
    """None where the asker or a moderator accepted it."""
    at: datetime | None


def verdicts(exchange: Exchange, scores: Mapping[Turn, float], standing: Standing) -> dict[Turn, Verdict]:
    """Return the last word on each reply that has had one."""
    asker = exchange.question.speaker
    answers = [
        reply for reply in exchange.replies if scores[reply] > _PLAUSIBLE and reply.does(*ANSWERING) > _PLAUSIBLE
    ]
    found = {}
    for reply in exchange.replies:
        if accepted := [each.message for each in reply.readings if each.message.accepted]:
            found[reply] = Verdict(True, None, accepted[0].accepted_at)
        elif reply in answers and (by := _approver(reply, asker, standing)):
            found[reply] = Verdict(True, by, None)

    for position, reply in enumerate(exchange.replies):
        if reply.speaker != asker or not (move := _reaction(reply)):
            continue
        earlier = [turn for turn in exchange.replies[:position] if turn.speaker != asker or turn in answers]
        if (addressed := exchange.addressed.get(reply)) and addressed.speaker != asker:
            earlier = [turn for turn in earlier[: earlier.index(addressed) + 1] if turn.speaker == addressed.speaker]
        for turn in _meant(move, earlier, exchange, answers, found, scores):
            before, at = found.get(turn), reply.first.sent_at
            # An acceptance stands unless the asker takes it back afterwards.
            if not before or before.by or (move is Move.FAILED and at and before.at and at > before.at):
                found[turn] = Verdict(move is not Move.FAILED, asker, at)
    return found


def _reaction(reply: Turn) -> Move | None:
    for reading in reversed(reply.readings):
        moves = reading.moves
        if moves[Move.FAILED] > _LIKELY:
            return Move.FAILED
        if moves[Move.WORKED] + moves[Move.THANKS] > _LIKELY:
            return max(Move.WORKED, Move.THANKS, key=moves.__getitem__)
        if reading.text[:1] in _APPROVING and len(reading.text) < 4:
            return Move.THANKS
    return None


def _meant(
    move: Move,
    earlier: list[Turn],
    exchange: Exchange,
    answers: list[Turn],
    found: Mapping[Turn, Verdict],
    scores: Mapping[Turn, float],
) -> list[Turn]:
    """Return the answers that a reaction is about."""
    candidates = [turn for turn in earlier if turn in answers]
    if not candidates:
        return []
    newest = candidates[-1]
    # Bare thanks are for the last thing said, and once an answer has failed, so is "it works now".
    if newest is not earlier[-1] and move is not Move.FAILED:
        since = exchange.replies[exchange.replies.index(newest) : exchange.replies.index(earlier[-1])]
        has_moved_on = any(turn.speaker == exchange.question.speaker for turn in since)
        if (move is Move.THANKS and has_moved_on) or (newest in found and not found[newest].worked):
            return []
    # The answers that came in a row, since the asker last spoke, are in question together.
    row = []
    for turn in exchange.replies[exchange.replies.index(newest) :: -1]:
        if row and turn.speaker == exchange.question.speaker:
            break
        row += [turn] * (turn in candidates)
    if move is Move.FAILED:
        return [turn for turn in row if turn in found and found[turn].worked] or [max(row, key=scores.__getitem__)]
    return [max(row, key=scores.__getitem__)]


def _approver(reply: Turn, asker: str, standing: Standing) -> str | None:
    """Return whose reaction confirms it: the asker's, staff's, or one of several settled members'."""
    approving = [
        key
        for reading in reply.readings
        for emoji, key in reading.message.reactions
        if key and key != reply.speaker and (emoji.partition("::")[0] in _APPROVING or emoji[:1] in _APPROVING)
    ]
    settled = [key for key in dict.fromkeys(approving) if not standing.is_newcomer(key)]
    vouching = [key for key in settled if key in standing.staff or len(settled) >= _MEMBERS_TO_CONFIRM]
    return next(iter(vouching), asker if asker in approving else None)
