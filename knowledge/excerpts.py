"""Remember which words were quoted, and their short answer, without keeping a copy of them."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from knowledge.decision import Quote
from nlu.sentences import Span


@dataclass(frozen=True)
class Excerpt:
    digest: str
    """Of the whole text, as it was then."""
    span: Span | None
    pieces: int
    """How many were quoted together."""
    short: Sequence[str | tuple[int, int, int]]
    """Each part of the short answer as a piece's number and offsets, or as the bot's own word, such as "yes"."""

    def within(self, text: str) -> str | None:
        """Return the quoted words, unless the text has changed."""
        if _digest(text) != self.digest:
            return None
        return text[slice(*self.span)] if self.span else text

    def short_within(self, pieces: Sequence[str]) -> str | None:
        """Return the short answer, if all that it rests on is there."""
        if len(pieces) != self.pieces:
            return None
        parts = (part if isinstance(part, str) else pieces[part[0]][part[1] : part[2]] for part in self.short)
        return "".join(parts) or None


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def signed(text: str, author: str | None) -> str:
    """What a short answer's offsets point into. To "who has it?", "I took it" answers with its author."""
    return f"{text}\n{author or ''}"


def references(pieces: Sequence[Quote]) -> list[dict[str, Any]]:
    """Return the columns of each piece's `Citation`."""
    short = pieces[0].short if pieces else None
    parts = _located(short, [signed(piece.whole, piece.author) for piece in pieces]) if short else []
    return [
        {
            "thread_id": piece.thread_id,
            "answer_id": piece.answer_id or None,
            "phrasing_id": piece.phrasing_id,
            "message_id": piece.message_id,
            "excerpt": asdict(Excerpt(_digest(piece.whole), piece.span, len(pieces), parts)),
        }
        for piece in pieces
    ]


def _located(words: str, texts: Sequence[str]) -> list[str | tuple[int, int, int]]:
    """Words that do not stand together, as in a list or around Markdown's marks, are found one by one."""
    for n, text in enumerate(texts):
        if (start := text.find(words)) >= 0:
            return [(n, start, start + len(words))]
    tokens = re.findall(r"\w+|\W", words)
    return [part for token in tokens for part in _located(token, texts)] if len(tokens) > 1 else [words]
