"""What the ranker knows about each reply."""

import zlib
from collections import defaultdict
from math import log, log1p

import numpy as np

from knowledge.learning.exchanges import Exchange
from knowledge.learning.reading import QUESTION_MARK
from knowledge.learning.turns import Turn
from nlu.reuse import ANSWERING, Move, cues
from nlu.runtime import Floats

# Cues are hashed, so that a community's stored weights hold none of its words.
CUE_SLOTS = 8192


def signals(exchange: Exchange) -> list[dict[str, float]]:
    question = exchange.question
    asker, others_before = question.speaker, 0.0

    answered: defaultdict[str, float] = defaultdict(float)
    nearest = max((reply.likeness(question) for reply in exchange.replies if reply.speaker != asker), default=0)
    rows = []
    for reply in exchange.replies:
        is_own, moves = reply.speaker == asker, reply.gist.moves
        answers = sum(moves[move] for move in ANSWERING)
        rows.append(
            {
                "in_forum": question.first.title is not None,
                "position": log1p(others_before),
                "by_asker": is_own * (1 - reply.does(Move.SOLVED)),
                "author_again": 0 if is_own else answered[reply.speaker],
                "to_another": not is_own and _is_to_another(reply, exchange),
                "length": log1p(min(len(reply.text.encode()), 1000)) - 4,
                "question_mark": bool(QUESTION_MARK.search(reply.text)),
                "link": "://" in reply.text or "www." in reply.text,
                "answers": log((answers + 0.01) / (1.01 - answers)) / 2,
                "stalls": moves[Move.ASKS_BACK] + moves[Move.STATUS],
                "chatter": moves[Move.CHATTER],
                "likeness": 3 * reply.likeness(question),
                "behind_nearest": 3 * max(0, nearest - reply.likeness(question)),
            }
        )
        # Asking for logs and promising a fix are steps towards the answer, which then comes late.
        weight = 1 - moves[Move.ASKS_BACK] - moves[Move.STATUS] - moves[Move.PROMISE]
        others_before += weight * (not is_own)
        answered[reply.speaker] = max(answered[reply.speaker], weight)
    return rows


def _is_to_another(reply: Turn, exchange: Exchange) -> bool:
    asker = exchange.question.speaker
    if reply in exchange.addressed:
        return exchange.addressed[reply].speaker != asker
    # A bare username may be the asker's, and a name further in is only spoken of.
    return reply.text.startswith("@") and any(not key.startswith("@") for key in reply.first.mentions)


def wording(reply: Turn) -> Floats:
    slots = np.zeros(CUE_SLOTS, np.float32)
    for cue, weight in cues(reply.text).items():
        slots[zlib.crc32(cue.encode()) % CUE_SLOTS] += weight
    return slots
