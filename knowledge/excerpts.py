"""Remember which words were quoted, and their short answer, without keeping a copy of them."""

import hashlib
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
    """Each item of the short answer as a piece's number and offsets, or as the bot's own word, such as "yes"."""

    def within(self, text: str) -> str | None:
        """Return the quoted words, unless the text has changed."""
        if digest_of(text) != self.digest:
            return None
        return text[slice(*self.span)] if self.span else text

    def short_within(self, pieces: Sequence[str]) -> str | None:
        """Return the short answer, if all that it rests on is there."""
        if len(pieces) != self.pieces:
            return None
        items = (item if isinstance(item, str) else pieces[item[0]][item[1] : item[2]] for item in self.short)
        return ", ".join(items) or None


def digest_of(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


def signed(text: str, author: str | None) -> str:
    """What a short answer's offsets point into. To "who has it?", "I took it" answers with its author."""
    return f"{text}\n{author or ''}"


def references(pieces: Sequence[Quote]) -> list[dict[str, Any]]:
    """Return the columns of each piece's `Citation`."""
    short = pieces[0].short if pieces else None
    items = [_located(item, pieces) for item in short.split(", ")] if short else []
    return [
        {
            "thread_id": piece.thread_id,
            "answer_id": piece.answer_id or None,
            "phrasing_id": piece.phrasing_id,
            "message_id": piece.message_id,
            "excerpt": asdict(Excerpt(piece.digest, piece.span, len(pieces), items)),
        }
        for piece in pieces
    ]


def _located(item: str, pieces: Sequence[Quote]) -> str | tuple[int, int, int]:
    places = ((n, signed(piece.text, piece.author).find(item)) for n, piece in enumerate(pieces))
    return next(((n, start, start + len(item)) for n, start in places if start >= 0), item)
