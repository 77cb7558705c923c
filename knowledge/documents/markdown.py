"""Read Markdown, with what GitHub, MkDocs and Docusaurus add to it."""

import re
from collections import Counter
from dataclasses import replace
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

from lxml.html.defs import tags as html_tags

from knowledge.documents.blocks import Document, Heading
from knowledge.documents.elements import parts_in
from knowledge.documents.prose import tidy
from knowledge.documents.webpage import parse_html
from knowledge.importers.files import InputFile

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

_FRONT_MATTER = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n((?=#|[\w\"-]+ *[:=]).*?\n)(?:\1|\.\.\.)[ \t]*$", re.S | re.M)
_UNPUBLISHED = re.compile(
    r"""^(?:draft *[:=] *["']?(?:true|yes)|publish(?:ed)? *[:=] *["']?(?:false|no))\b""", re.I | re.M
)
_FENCED = re.compile(r"(^[ \t]*(```+|~~~+)[^`\n]*\n.*?(?:^[ \t]*\2[ \t]*$|\Z))", re.S | re.M)
# MDX's and Jekyll's, but not where they are shown as code.
_CODE_OR_COMMENT = re.compile(
    _FENCED.pattern + r"|(`[^`\n]+`)|\{/\*.*?\*/\}|\{%-? *comment *-?%\}.*?\{%-? *endcomment *-?%\}", re.S | re.M
)
_DIALECTS = [
    (re.compile(pattern, re.MULTILINE), spelling)
    for pattern, spelling in (
        # MkDocs' tabs become its admonitions, which the parser knows.
        (r'^( *)===[+!]* +(".*")$', r"\1!!! tab \2"),
        (r"^( *(?:!!!|\?\?\?\+?))(?=\w)", r"\1 "),
        (r"^ *(?::::+|///+) *(note|tip|info|warning|danger|caution|important)\b[ |\[]*(.*?)\]?$", r"\n\1: \2\n"),
        (r"^( *> *)\[!(\w+)\]", r"\1\2:"),
        # Other fences, includes, tables of contents, MDX's imports and templates' tags say nothing.
        (r"^ *(?::::+.*|///+.*|-+8<-+.*|\[TOC\]|import .* from ['\"].*|\{[%*!].*[%*!]\}|\{\{[<%].*[>%]\}\})$", ""),
        (r"(?<=[)`*])\{:? *(?:[.#][\w-]|\w+=)[^{}\n]*\}", ""),
    )
]
_OWN_ID = re.compile(r" *\{:? *#([^\s{}]+)[^{}]*\}$")
_TAG = re.compile(r"</?([A-Za-z][\w-]*)")


def read_markdown(file: InputFile) -> Document:
    text = tidy(file.read_text())
    front = _FRONT_MATTER.match(text)
    if front and is_draft(front[2], file):
        return Document([], remark="is marked as a draft, so it was left out.")
    body = text[front.end() :] if front else text
    pieces = _FENCED.split(_CODE_OR_COMMENT.sub(lambda match: match[1] or match[3] or "", body))
    del pieces[2::3]
    for pattern, spelling in _DIALECTS:
        pieces[::2] = (pattern.sub(spelling, piece) for piece in pieces[::2])
    slugs: Counter[str] = Counter()
    parts = parts_in(parse_html(_parser().render("".join(pieces))))
    return Document(
        [_anchored(part, slugs) if isinstance(part, Heading) and part.level <= 6 else part for part in parts],
        title=_field(front[2], "title") if front else None,
        url=_field(front[2], "permalink") if front else None,
    )


def is_draft(front_matter: str, file: InputFile) -> bool:
    """A file that was named itself is meant, whatever it says."""
    return bool(file.within and _UNPUBLISHED.search(front_matter))


def slug(heading: str) -> str:
    """As GitHub makes it. Other sites differ only around punctuation."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _anchored(heading: Heading, slugs: Counter[str]) -> Heading:
    if own := _OWN_ID.search(heading.text):
        return replace(heading, text=heading.text[: own.start()], anchor=own[1])
    name = slug(heading.text)
    slugs[name] += 1
    return replace(heading, anchor=name if slugs[name] == 1 else f"{name}-{slugs[name] - 1}")


def _field(front_matter: str, name: str) -> str | None:
    """It may be YAML or TOML, and is often a template of neither."""
    found = re.search(rf"""^{name} *[:=] *(["']?)([^>|\n].*?)\1 *$""", front_matter, re.MULTILINE | re.IGNORECASE)
    return found[2] if found else None


@cache
def _parser() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.admon import admon_plugin
    from mdit_py_plugins.deflist import deflist_plugin
    from mdit_py_plugins.footnote import footnote_plugin

    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(admon_plugin).use(deflist_plugin)
    parser.use(footnote_plugin, inline=False, move_to_end=False)
    for mark in ("footnote_ref", "footnote_reference_open", "footnote_reference_close"):
        parser.add_render_rule(mark, lambda *_: "")
    parser.add_render_rule("html_inline", _tag_or_placeholder)
    return parser


def _tag_or_placeholder(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
    """In "ssh <host>", the author means the brackets."""
    text: str = tokens[index].content
    tag = _TAG.match(text)
    return escape(text) if tag and tag[1].lower() not in html_tags and not text.endswith("/>") else text
