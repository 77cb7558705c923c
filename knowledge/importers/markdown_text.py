"""Spell Markdown's links as a post's text does. Its lists and code read well as they are."""

import re

from knowledge.importers.plain_text import link

_CODE = re.compile(r"(```.+?```|`[^`\n]+`)", re.DOTALL)
_LINK = re.compile(r"!?\[([^\[\]\n]*)\]\(<?((?:[^\s()<>]|\([^\s()]*\))+)>?(?: \"[^\"\n]*\")?\)")
_BARE_LINK = re.compile(r"<(https?://[^\s<>]+)>")
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\S)([^*\n]+)(?<=\S)\*\*(?![\w*])")


def markdown_text(markdown: str) -> str:
    parts = _CODE.split(markdown)
    parts[::2] = map(_plain, parts[::2])
    return "".join(parts).strip()


def _plain(prose: str) -> str:
    return _BOLD.sub(r"\1", _BARE_LINK.sub(r"\1", _LINK.sub(lambda match: link(match[1], match[2]), prose)))
