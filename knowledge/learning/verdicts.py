"""Read what the asker, and others, made of each reply."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from knowledge.learning.authors import Standing
from knowledge.learning.exchanges import Exchange
from knowledge.learning.reading import QUESTION_MARK
from knowledge.learning.turns import Turn
from nlu.reuse import Move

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
    answers = {
        reply: score for reply, score in scores.items() if score > _PLAUSIBLE and reply.kind not in (None, Move.PROMISE)
    }
    found = {}
    for reply in exchange.replies:
        if accepted := [each.message for each in reply.readings if each.message.accepted]:
            found[reply] = Verdict(True, None, accepted[0].accepted_at)
        elif reply in answers and (by := _approver(reply, asker, standing)):
            found[reply] = Verdict(True, by, None)

    for position, reply in enumerate(exchange.replies):
        if reply.speaker != asker or not (move := _reaction(reply)):
            continue
        earlier = exchange.replies[:position]
        if (addressed := exchange.addressed.get(reply)) and addressed.speaker != asker:
            earlier = [
                turn for turn in earlier[: earlier.index(addressed) + 1] if turn.speaker in (asker, addressed.speaker)
            ]
        for turn in _meant(move, _rounds(earlier, asker, answers), answers, found):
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


@dataclass(frozen=True)
class _Round:
    """What came in between two of the asker's turns."""

    answers: list[Turn]
    is_to_follow_up: bool


def _rounds(turns: Sequence[Turn], asker: str, answers: Collection[Turn]) -> list[_Round]:
    rounds, is_to_follow_up = [], False
    for is_askers, group in groupby(turns, lambda turn: turn.speaker == asker and turn not in answers):
        if is_askers:
            is_to_follow_up = any(QUESTION_MARK.search(turn.text) for turn in group)
        else:
            rounds.append(_Round([turn for turn in group if turn in answers], is_to_follow_up))
    return rounds


def _meant(move: Move, rounds: list[_Round], scores: Mapping[Turn, float], found: Mapping[Turn, Verdict]) -> list[Turn]:
    """Return the answers that the asker's reaction is about."""
    answered = [each for each in rounds if each.answers]
    if not answered:
        return []
    *older, newest = answered
    failed = {turn for turn, verdict in found.items() if not verdict.worked}
    best = max(newest.answers, key=scores.__getitem__)
    if move is Move.FAILED:
        return [turn for turn in newest.answers if turn in found and turn not in failed] or [best]
    # Bare thanks are for the last thing said, and once an answer has failed, so is "it works now".
    if newest is not rounds[-1] and (move is Move.THANKS or best in failed):
        return []
    # Thanks for a side question's answer must not put it above the answer to the thread's own.
    is_settled = any(scores[turn] > _LIKELY and turn not in failed for each in older for turn in each.answers)
    return [] if move is Move.THANKS and newest.is_to_follow_up and is_settled else [best]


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
