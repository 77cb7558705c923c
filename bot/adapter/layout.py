"""Take a reply's text apart, and shorten it until a platform's limits are met."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from bot.reply import Reply, Span

ROOM = 4000
QUOTE_CHARACTERS = 1500
QUOTE_LINES = 30
URL = re.compile(r"https?://[a-zA-Z0-9-]+(?:\.[a-zA-Z0-9-]+)+(?::\d+)?(?:[/?#][^\s<>\"`«»]*)?")

# Slack has no language tags, so any other first word of a block, such as "make", is code.
_LANGUAGES = "(?:ba)?sh|c|console|cpp|css|go|html|java(?:script)?|js(?:on)?|py(?:thon)?|shell|sql|text|toml|yaml|xml"
_CODE = re.compile(rf"\s{{0,8}}```(?:(?:{_LANGUAGES})\n)?(?P<block>.+?)```\s*|`(?P<code>[^`\n]+)`", re.DOTALL)
_BREAKS = [re.compile(each) for each in (r"\n\s*\n", r"\n|(?<=[.!?])\s|(?<=[。！？])", r"\s")]
_UNSENDABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff]")

Lines = tuple[tuple[Span, ...], ...]


@dataclass(frozen=True)
class Piece:
    kind: Literal["text", "code", "block"]
    text: str


@dataclass(frozen=True)
class Layout:
    lead: Lines
    quote: tuple[Piece, ...]
    footer: Lines


def layouts(reply: Reply, room: int = ROOM) -> Iterator[Layout]:
    """Yield ever shorter forms of a reply. The quote gives way first, and the lead before the footer."""
    pieces = list(_pieces(_UNSENDABLE.sub("", reply.quote or "").strip()))
    while room:
        footer = _cut_lines(reply.footer, room // 2)
        lead = _cut_lines(reply.lead, room - _length(footer) - (room // 10 if pieces else 0))
        left = room - _length(lead) - _length(footer)
        yield Layout(lead, tuple(_cut_pieces(pieces, min(QUOTE_CHARACTERS, left))), footer)
        room = room * 3 // 4


def is_linkable(url: str | None) -> bool:
    """Either platform rejects the whole message over one link that it cannot read."""
    return bool(url and len(url) <= 2000 and URL.fullmatch(url))


def _pieces(quote: str) -> Iterator[Piece]:
    position = 0
    for match in _CODE.finditer(quote[: 20 * QUOTE_CHARACTERS]):
        if code := (match["block"] or match["code"]).strip("\n").rstrip():
            if before := quote[position : match.start()]:
                yield Piece("text", before)
            yield Piece("block" if match["block"] else "code", code)
            position = match.end()
    if rest := quote[position:]:
        yield Piece("text", rest)


def _cut_pieces(pieces: list[Piece], room: int) -> Iterator[Piece]:
    whole = "".join(piece.text for piece in pieces)
    room = min(room, len("\n".join(whole.split("\n", QUOTE_LINES)[:QUOTE_LINES])))
    left = len(whole) if len(whole) <= room else _last_break(whole, room)
    for piece in pieces:
        if len(piece.text) > left:
            # Half a command would look like a whole one.
            if piece.kind != "code" and (kept := piece.text[:left].rstrip()):
                yield replace(piece, text=kept)
            yield Piece("text", " …")
            return
        yield piece
        left -= len(piece.text)


def _last_break(text: str, room: int) -> int:
    """Return the end of the last paragraph, sentence or word that fits, and that fills most of the room."""
    for pattern in _BREAKS:
        if ends := [match.start() for match in pattern.finditer(text, room * 2 // 3, room + 1)]:
            return min(ends[-1], room)
    return next((url.start() for url in URL.finditer(text, 0, room + 1) if url.end() > room), room)


def _cut_lines(lines: Lines, room: int) -> Lines:
    kept: list[tuple[Span, ...]] = []
    for line in lines:
        spans: list[Span] = []
        for span in line:
            text = _UNSENDABLE.sub("", span.text)
            if span.url and not is_linkable(span.url):
                text, span = _UNSENDABLE.sub("", f"{text} ({span.url})"), replace(span, url=None)
            if len(text) > room:
                return (*kept, (*spans, replace(span, text=text[: max(room, 0)] + "…")))
            if text:
                spans.append(replace(span, text=text))
            room -= len(text)
        kept.append(tuple(spans))
        room -= 1
    return tuple(kept)


def _length(lines: Lines) -> int:
    return sum(1 + sum(len(span.text) for span in line) for line in lines)
