"""Split a conversation into exchanges: each question, with the turns that respond to it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta

from knowledge.learning.reading import QUESTION_MARK, Reading
from knowledge.learning.turns import Turn
from knowledge.tables.messages import Message
from nlu.focus import focus, says_nothing
from nlu.reuse import Move

_LONGEST_PAUSE = timedelta(minutes=10)
_LOOK_BACK, _LOOK_AHEAD = 100, 10
_LIKELY, _SURE = 0.5, 0.8
_RELATED, _SAME_SUBJECT, _SAME_QUESTION = 0.15, 0.3, 0.6  # Cosines.
# With nothing else to go by, a reply in a thread is to its newest question, unless it is this much nearer another.
_LEAD_OF_NEWEST = 0.2


@dataclass(frozen=True)
class Exchange:
    question: Turn
    replies: list[Turn] = field(default_factory=list)
    addressed: dict[Turn, Turn] = field(default_factory=dict)
    """For each reply that links to a turn or names its author, that turn."""

    def add(self, reply: Turn) -> None:
        earlier = [self.question, *self.replies[-_LOOK_BACK:]][::-1]
        named = (turn for turn in earlier if turn.speaker != reply.speaker and _names(reply.first, turn.first))
        linked = (turn for turn in earlier if any(each.message.key == reply.first.reply_to for each in turn.readings))
        if target := next(linked, None) or next(named, None):
            self.addressed[reply] = target
        self.replies.append(reply)

    def after(self, reply: Turn) -> list[Turn]:
        """Return the next turns, as far as they can still be about this one."""
        start = self.replies.index(reply) + 1
        return self.replies[start : start + _LOOK_AHEAD]


def exchanges(conversation: Sequence[Message]) -> list[Exchange]:
    """The messages are in time order, and have been read."""
    if opening := next((message for message in conversation if message.title is not None), None):
        return [] if opening.is_tombstone else [_topic(opening, conversation)]

    roots = {message.thread_key for message in conversation}
    found: list[Exchange] = []
    homes: dict[str, Exchange | None] = {}
    in_thread: dict[str, list[Exchange]] = {}
    for turn in _turns(conversation):
        first = turn.first
        keys = [reading.message.key for reading in turn.readings]
        # Members open a thread under a message that begins something, whatever it seemed to follow.
        has_thread = not roots.isdisjoint(keys)
        follows = None if has_thread else first.follows
        if first.thread_key and first.reply_to not in homes:
            home = _likeliest(turn, in_thread.get(first.thread_key, []))
        else:
            home = homes.get(first.reply_to or follows or "")
        if _opens(turn, home, has_thread=has_thread):
            found.append(home := Exchange(turn))
        elif home and turn.text:
            home.add(turn)
        homes |= dict.fromkeys(keys, home)
        for key in {first.thread_key, *keys} & roots:
            if key and home and all(home is not each for each in in_thread.setdefault(key, [])):
                in_thread[key].append(home)
    return found


def _topic(opening: Message, conversation: Sequence[Message]) -> Exchange:
    exchange = Exchange(Turn((Reading(opening),)))
    for message in conversation:
        if message is not opening and message.text:
            exchange.add(Turn((Reading(message),)))
    return exchange


def _turns(conversation: Sequence[Message]) -> list[Turn]:
    runs: list[list[Reading]] = []
    run_of: dict[str, list[Reading]] = {}
    newest: dict[str | None, list[Reading]] = {}
    for message in conversation:
        reading = Reading(message)
        run = newest.get(message.thread_key) or run_of.get(message.thread_key or "")
        if not (run and _continues(reading, run)):
            runs.append(run := [])
        run.append(reading)
        newest[message.thread_key] = run_of[message.key] = run
    return [Turn(tuple(run)) for run in runs]


def _continues(reading: Reading, run: Sequence[Reading]) -> bool:
    message, first, last = reading.message, run[0].message, run[-1].message
    if (
        message.author_key is None
        or message.author_key != last.author_key
        or (message.sent_at and last.sent_at and message.sent_at - last.sent_at > _LONGEST_PAUSE)
        or message.reply_to not in (None, first.reply_to, *(each.message.key for each in run))
        or (message.mentions and first.mentions and message.mentions != first.mentions)
        or reading.moves[Move.SOLVED] + reading.moves[Move.WORKED] > _LIKELY
    ):
        return False
    if not _stands_alone(reading):
        return True
    if questions := [each for each in run if (each.message.asks or 0) > _LIKELY and not says_nothing(focus(each.text))]:
        # After a problem's description the question need only fit it; after a question, it must be much the same.
        needed = _SAME_QUESTION if any(QUESTION_MARK.search(each.text) for each in questions) else _RELATED
        return any(each.vector @ reading.vector > needed for each in questions)
    return not (first.thread_key or first.reply_to or first.follows)


def _likeliest(reply: Turn, candidates: Sequence[Exchange]) -> Exchange | None:
    def fit(exchange: Exchange) -> tuple[bool, bool, float]:
        question = exchange.question
        lead = _LEAD_OF_NEWEST * (exchange is candidates[-1])
        return _names(reply.first, question.first), question.speaker == reply.speaker, reply.likeness(question) + lead

    return max(candidates, key=fit, default=None)


def _opens(turn: Turn, home: Exchange | None, *, has_thread: bool) -> bool:
    is_reply = turn.first.thread_key or turn.first.reply_to
    if home is None and not is_reply:
        return any(_asks(reading, has_thread=has_thread) for reading in turn.readings)
    if not any(map(_stands_alone, turn.readings)):
        return False
    if home is None:
        return True
    if _names(turn.first, home.question.first):
        return False
    if not is_reply:
        return turn.speaker != home.question.speaker or turn.likeness(home.question) < _SAME_QUESTION
    return all(turn.likeness(earlier) < _SAME_SUBJECT for earlier in (home.question, *home.replies[-1:]))


def _asks(reading: Reading, *, has_thread: bool) -> bool:
    """Whether it is a question for everyone, given that no question is open around it."""
    message, moves = reading.message, reading.moves
    if has_thread:
        # A report of a problem may ask nothing in so many words. That members took it up speaks for it.
        return (message.asks or 0) + moves[Move.QUESTION] > _LIKELY
    leans_on_others = message.follows and moves[Move.ASKS_BACK] + moves[Move.FOLLOW_UP] > _SURE
    return (message.asks or 0) > _LIKELY and not leans_on_others


def _stands_alone(reading: Reading) -> bool:
    """Whether it is a question that makes sense without what came before."""
    needed = _LIKELY if QUESTION_MARK.search(reading.text) else _SURE
    return (reading.message.asks or 0) > _LIKELY and reading.moves[Move.QUESTION] > needed


def _names(message: Message, other: Message) -> bool:
    name = other.author_name
    return other.author_key in message.mentions or bool(name and f"@{name}".casefold() in message.text.casefold())
