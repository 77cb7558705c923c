"""Write a reply as rich-text blocks. Their text is literal, so a member's words can neither ping nor break markup."""

import json
import re
from collections.abc import Iterator
from html import escape
from itertools import groupby
from typing import Any

from bot.adapter.layout import URL, Layout, Lines, Piece, is_linkable, layouts
from bot.reply import Button, Reply, Span

MAX_BLOCK_CHARACTERS = 12_000
NOTIFICATION_CHARACTERS = 300

Element = dict[str, Any]

_LIVE = re.compile(rf"(?P<url>{URL.pattern})|(?<![\w:]):(?P<emoji>[a-z+][a-z0-9_+-]+):(?![\w:])")


def content_of(reply: Reply) -> dict[str, Any]:
    """Return a message's `blocks`, and the `text` that notifications show."""
    for layout in layouts(reply):
        blocks = [{"type": "rich_text", "elements": list(_parts(layout))}]
        if reply.buttons:
            blocks.append({"type": "actions", "elements": [_button(*each) for each in enumerate(reply.buttons[:25])]})
        if len(json.dumps(blocks, ensure_ascii=False)) <= MAX_BLOCK_CHARACTERS:
            break
    lead = [span.text for line in layout.lead for span in (*line, Span(" "))]
    words = "".join([*lead, *(piece.text for piece in layout.quote)]).strip()
    return {"blocks": blocks, "text": escape(words[:NOTIFICATION_CHARACTERS], quote=False) or "…"}


def _parts(layout: Layout) -> Iterator[Element]:
    yield from _section(layout.lead)
    for is_block, pieces in groupby(layout.quote, lambda piece: piece.kind == "block"):
        if is_block:
            # A quote cannot hold a code block, but the border makes one look like part of it.
            yield from (
                {"type": "rich_text_preformatted", "border": 1, "elements": [_text(each.text)]} for each in pieces
            )
        else:
            yield {"type": "rich_text_quote", "elements": [each for piece in pieces for each in _quoted(piece)]}
    yield from _section(layout.footer)


def _section(lines: Lines) -> Iterator[Element]:
    spans = [span for line in lines for span in (Span("\n"), *line)][1:]
    if spans:
        yield {"type": "rich_text_section", "elements": [each for span in spans for each in _span(span)]}


def _span(span: Span) -> Iterator[Element]:
    style = {"style": {"bold": True}} if span.bold else {}
    if span.url:
        yield {"type": "link", "url": span.url, "text": span.text} | style
    else:
        yield from (element if element["type"] == "emoji" else element | style for element in _prose(span.text))


def _quoted(piece: Piece) -> Iterator[Element]:
    if piece.kind == "code":
        yield _text(piece.text) | {"style": {"code": True}}
    else:
        yield from _prose(piece.text)


def _prose(text: str) -> Iterator[Element]:
    """Slack finds no links or emoji in rich text by itself."""
    position = 0
    for match in _LIVE.finditer(text):
        url = _without_punctuation(match["url"] or "")
        if match["emoji"] or is_linkable(url):
            if before := text[position : match.start()]:
                yield _text(before)
            yield {"type": "link", "url": url} if url else {"type": "emoji", "name": match["emoji"]}
            position = match.start() + len(url or match[0])
    if rest := text[position:]:
        yield _text(rest)


def _without_punctuation(url: str) -> str:
    while url.endswith(tuple(".,;:!?'*…。，")) or (url.endswith(")") and url.count(")") > url.count("(")):
        url = url[:-1]
    return url


def _text(text: str) -> Element:
    return {"type": "text", "text": text}


def _button(number: int, button: Button) -> Element:
    label = {"type": "plain_text", "text": button.label[:75]}
    return {"type": "button", "action_id": f"button-{number}", "text": label, "value": button.value}
