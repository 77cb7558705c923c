"""A turn: what one person says, in one or several messages, before someone else speaks."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from knowledge.learning.reading import Reading
from knowledge.posts import Author
from knowledge.tables.messages import Message
from nlu.reuse import ANSWERING, Move
from nlu.runtime import Floats

_PERISHABLE = (Move.VERSION_BOUND, Move.PROMISE, Move.TEMPORARY, Move.ONE_OFF)
_LEAST_ANSWERING = 0.2


@dataclass(frozen=True, eq=False)
class Turn:
    readings: tuple[Reading, ...]

    @property
    def first(self) -> Message:
        return self.readings[0].message

    @cached_property
    def speaker(self) -> str:
        """Two unknown authors are never taken for one."""
        return self.first.author_key or self.first.key

    @property
    def author(self) -> Author | None:
        return Author(self.first.author_key, self.first.author_name) if self.first.author_key else None

    @cached_property
    def text(self) -> str:
        return "\n".join(reading.text for reading in self.readings if reading.text)

    @cached_property
    def vector(self) -> Floats:
        total = np.array([len(reading.text) ** 0.5 * reading.vector for reading in self.readings]).sum(axis=0)
        unit: Floats = total / (np.linalg.norm(total) or 1)
        return unit

    @cached_property
    def is_legible(self) -> bool:
        return any(reading.message.vector for reading in self.readings)

    @cached_property
    def gist(self) -> Reading:
        """The message that comes nearest to an answer."""
        return max(self.readings, key=lambda each: sum(each.moves[move] for move in ANSWERING) * len(each.text) ** 0.25)

    @cached_property
    def kind(self) -> Move | None:
        """The kind of answer that it is, or None if it is none. What cannot be read is given the benefit."""
        if not self.is_legible:
            return Move.LASTING
        moves = self.gist.moves
        answering = sum(moves[move] for move in ANSWERING)
        # Offering "send the logs" costs far more than missing an answer that also asks something.
        if answering < max(_LEAST_ANSWERING, 2 * (moves[Move.ASKS_BACK] + moves[Move.STATUS])):
            return None
        if sum(moves[move] for move in _PERISHABLE) > answering / 2:
            return max(_PERISHABLE, key=moves.__getitem__)
        return Move.GUESS if moves[Move.GUESS] > answering / 2 else Move.LASTING

    def does(self, *moves: Move) -> float:
        """The probability that it makes one of these moves, going by the message that most clearly does."""
        return max(sum(reading.moves[move] for move in moves) for reading in self.readings)

    def likeness(self, other: "Turn") -> float:
        return float(self.vector @ other.vector)
