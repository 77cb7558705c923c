"""What the ranker knows about each reply."""

import zlib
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
    asker, spoken = question.speaker, set()
    nearest = max((reply.likeness(question) for reply in exchange.replies if reply.speaker != asker), default=0)
    rows = []
    for position, reply in enumerate(exchange.replies):
        is_own, moves = reply.speaker == asker, reply.gist.moves
        answers = sum(moves[move] for move in ANSWERING)
        rows.append(
            {
                "in_forum": question.first.title is not None,
                "position": log1p(position),
                "by_asker": is_own * (1 - reply.does(Move.SOLVED)),
                "author_again": not is_own and reply.speaker in spoken,
                "to_another": not is_own and exchange.addressed.get(reply, question).speaker != asker,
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
        spoken.add(reply.speaker)
    return rows


def wording(reply: Turn) -> Floats:
    found = cues(reply.text)
    slots = np.zeros(CUE_SLOTS, np.float32)
    slots[[zlib.crc32(cue.encode()) % CUE_SLOTS for cue in found]] = len(found) ** -0.5
    return slots
