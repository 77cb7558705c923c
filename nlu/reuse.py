"""Tell what a message does in its thread: above all, whether it is an answer that holds for the next person."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Self

import numpy as np
from safetensors import safe_open

from nlu.runtime import Floats
from nlu.words import split_words

WEIGHTS = Path(__file__).with_name("reuse_weights")

_STAND_INS = (
    (re.compile(r"```[^`]*?(?:\d:\d\d:\d|ERR|WARN|FATAL|Exception|Traceback)[^`]*(?:```|\Z)"), " _log_ "),
    (re.compile(r"```.*?(?:```|\Z)", re.DOTALL), " _block_ "),
    (re.compile(r"^>.*", re.MULTILINE), " "),
    (re.compile(r"`[^`\n]+`"), " _code_ "),
    (re.compile(r"https?://\S+"), " _link_ "),
    (re.compile(r"(?<!\S)@\S+|:[a-z_+][a-z_\d+-]*:"), " "),
    (re.compile(r"\bv?\d+(?:\.\d+)+"), " _version_ "),
    (re.compile(r"[?？؟]+"), " _ask_ "),
    (re.compile(r"[.!。！]+(?!\w)|\n+"), " _stop_ "),
    (re.compile(r"['’]"), ""),
)
_GREETING = re.compile(r"^\W*(?:hi|hey|hello)\b", re.IGNORECASE)
_MAX_CHARACTERS = 2000
_OPENING, _OPENING_WEIGHT = 9, 0.15


class Move(StrEnum):
    LASTING = "lasting"  # "Set wal_level to logical."
    GUESS = "guess"  # "Not sure, maybe it's the cache."
    SOLVED = "solved"  # "Found it: I had the wrong port."
    CORRECTION = "correction"  # "Sorry, I meant 8080."
    CONTRADICTION = "contradiction"  # "That's wrong, don't do that."
    VERSION_BOUND = "version_bound"  # "Fixed in 2.3."
    PROMISE = "promise"  # "Coming next month."
    TEMPORARY = "temporary"  # "The site is down."
    ONE_OFF = "one_off"  # "I've reset it, retry now."
    ASKS_BACK = "asks_back"  # "Send the logs."
    STATUS = "status"  # "Checking."
    OFFER = "offer"  # "Message me for support."
    CHATTER = "chatter"  # "lol, same here"
    QUESTION = "question"  # "How do I export to CSV?"
    FOLLOW_UP = "follow_up"  # "Where do I put that?"
    DETAILS = "details"  # "I'm on 2.1, here are the logs."
    NOTED = "noted"  # "Thanks, I'll try."
    THANKS = "thanks"  # "Thank you!"
    WORKED = "worked"  # "That fixed it."
    FAILED = "failed"  # "Still the same error."


ANSWERING = tuple(Move)[: tuple(Move).index(Move.ASKS_BACK)]

Moves = Mapping[Move, float]
"""The probability of each."""


def cues(text: str) -> dict[str, float]:
    """Weigh words and word pairs. A vector tells mostly what a text is about; these tell how it is said."""
    text = text[:_MAX_CHARACTERS]
    for pattern, stand_in in _STAND_INS:
        text = pattern.sub(stand_in, text)
    words = ["^", *split_words(_GREETING.sub("", text) or text), "$"]
    anywhere = {*words, *map(" ".join, pairwise(words)), f"#{len(words).bit_length()}"}
    # "Could you send us" decides what a message does, however long it goes on.
    opening = {f"^{cue}" for cue in (*words[1:_OPENING], *map(" ".join, pairwise(words[:_OPENING])))}
    return dict.fromkeys(anywhere, len(anywhere) ** -0.5) | dict.fromkeys(opening, _OPENING_WEIGHT)


@dataclass(frozen=True)
class MoveReader:
    """A linear model over a message's vector and cues."""

    rows: Mapping[str, int]
    by_cue: Floats
    by_vector: Floats
    bias: Floats

    @classmethod
    @cache
    def of(cls, encoder_name: str) -> Self:
        with safe_open(WEIGHTS / f"{encoder_name}.safetensors", "numpy") as file:
            rows = {cue: row for row, cue in enumerate(file.metadata()["cues"].split("\n"))}
            return cls(rows, *(file.get_tensor(name).astype(np.float32) for name in ("by_cue", "by_vector", "bias")))

    def read(self, text: str, vector: Floats) -> Moves:
        known = {self.rows[cue]: weight for cue, weight in sorted(cues(text).items()) if cue in self.rows}
        scores = np.array([*known.values()]) @ self.by_cue[[*known]] + vector @ self.by_vector + self.bias
        odds = np.exp(scores - scores.max())
        return dict(zip(Move, (odds / odds.sum()).tolist(), strict=True))
