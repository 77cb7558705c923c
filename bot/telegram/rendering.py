"""Write a reply as text with entities. There is no markup for a member's words to break."""

import re
from dataclasses import dataclass, field
from typing import Any

from telegram import InlineKeyboardButton, InlineKeyboardMarkup, MessageEntity
from telegram.constants import MessageLimit

from bot.adapter.layout import ROOM, URL, Layout, Lines, Piece, layouts
from bot.reply import Reply

# Telegram makes a mention or a command of these by itself, except inside code and links.
_LIVE = re.compile(rf"{URL.pattern}|(?P<live>(?<![A-Za-z0-9_])@\w+|(?<![\w/])/\w+(?![\w/]))")
_MENTION = re.compile(rf"({URL.pattern})|(?<![A-Za-z0-9_])@")
_WORD_JOINER = "\u2060"
_ROW_CHARACTERS = 32


@dataclass
class Formatted:
    text: str = ""
    entities: list[MessageEntity] = field(default_factory=list)

    @property
    def length(self) -> int:
        return len(self.text.encode("utf-16-le")) // 2

    def add(self, text: str, kind: str | None = None, **details: Any) -> None:
        start = self.length
        self.text += text
        if kind:
            self.mark(start, kind, **details)

    def mark(self, start: int, kind: str, **details: Any) -> None:
        self.entities.append(MessageEntity(kind, start, self.length - start, **details))

    def end_line(self) -> None:
        if self.text and not self.text.endswith("\n"):
            self.text += "\n"


def formatted(reply: Reply, limit: int = MessageLimit.MAX_TEXT_LENGTH) -> Formatted:
    return next(
        each
        for each in map(_write, layouts(reply, min(ROOM, limit - 1)))
        if each.length <= limit and len(each.entities) <= MessageLimit.MESSAGE_ENTITIES
    )


def keyboard(reply: Reply) -> InlineKeyboardMarkup | None:
    """Put buttons side by side while a phone can still show their labels."""
    rows: list[list[InlineKeyboardButton]] = []
    for button in reply.buttons:
        labels = [button.label, *(each.text for each in rows[-1])] if rows else []
        if not rows or len(labels) * max(8, *map(len, labels)) > _ROW_CHARACTERS:
            rows.append([])
        rows[-1].append(InlineKeyboardButton(button.label, callback_data=button.value))
    return InlineKeyboardMarkup(rows) if rows else None


def _write(layout: Layout) -> Formatted:
    message = Formatted()
    _write_lines(message, layout.lead)
    if layout.quote:
        message.end_line()
        start = message.length
        for piece in layout.quote:
            _write_piece(message, piece, ends_quote=piece is layout.quote[-1])
        message.mark(start, MessageEntity.BLOCKQUOTE)
    if layout.footer:
        message.end_line()
        _write_lines(message, layout.footer)
    message.entities.sort(key=lambda entity: (entity.offset, -entity.length, entity.type != MessageEntity.BLOCKQUOTE))
    return message


def _write_lines(message: Formatted, lines: Lines) -> None:
    for number, line in enumerate(lines):
        message.add("\n" if number else "")
        for span in line:
            start = message.length
            if span.url:
                message.add(span.text, MessageEntity.TEXT_LINK, url=span.url)
            else:
                message.add(_MENTION.sub(lambda match: match[1] or f"@{_WORD_JOINER}", span.text))
            if span.bold:
                message.mark(start, MessageEntity.BOLD)


def _write_piece(message: Formatted, piece: Piece, *, ends_quote: bool) -> None:
    if piece.kind == "block":
        message.end_line()
        message.add(piece.text, MessageEntity.PRE)
        message.add("" if ends_quote else "\n")
    elif piece.kind == "code":
        message.add(piece.text, MessageEntity.CODE)
    else:
        # Shown as code, "@scope/package" pings nobody and can still be copied.
        position = 0
        for match in _LIVE.finditer(piece.text):
            if match["live"]:
                message.add(piece.text[position : match.start()])
                message.add(match["live"], MessageEntity.CODE)
                position = match.end()
        message.add(piece.text[position:])
