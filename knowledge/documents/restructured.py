"""Spell reStructuredText's and Sphinx's markup as plain text."""

import re
import textwrap

from knowledge.importers.plain_text import code_block, link

_BODY = r"((?:(?:[ \t]*\n)*\1[ \t]+\S.*\n)*)"
_EXPLICIT = re.compile(rf"^( *)\.\.(?: +([\w:-]+):: *(.*)| .*)?\n{_BODY}", re.MULTILINE)
_LITERAL = re.compile(rf"^( *)(?! |\.\. )(.*?) ?::\n(?=\n){_BODY}", re.MULTILINE)
_OPTIONS = re.compile(r"\A(?: +:[\w -]+:.*\n)+")
_CODE = {"code", "code-block", "doctest", "parsed-literal", "sourcecode", "testcode"}
_SILENT = re.compile(r"auto\w+|contents|(?:current)?module|figure|highlight|image|index|\w*include|meta|raw|toctree")
_FENCED = re.compile(r"(^```\n.*?^```$)", re.MULTILINE | re.DOTALL)
_NOTE_MARK = re.compile(r" ?\[[#\w*]+\]_")
_INLINE = re.compile(r"``(.+?)``|(?::[\w:-]+:)?`[~!]?([^`<]+?)(?:\s*<([^`<>]+)>)?`_{0,2}|\*\*(\w[^*]*)\*\*", re.DOTALL)


def without_directives(text: str) -> str:
    pieces = _FENCED.split(_EXPLICIT.sub(_directive, text + "\n"))
    pieces[::2] = (_LITERAL.sub(_literal, piece) for piece in pieces[::2])
    pieces = _FENCED.split("".join(pieces))
    pieces[::2] = (_INLINE.sub(_inline, _NOTE_MARK.sub("", piece)) for piece in pieces[::2])
    return "".join(pieces)


def _directive(match: re.Match[str]) -> str:
    """One without a name is a comment or a link's target."""
    name, argument, body = match[2], match[3], _OPTIONS.sub("", match[4])
    if not name or _SILENT.fullmatch(name):
        return "\n"
    if name in _CODE:
        return _fenced(body)
    return f"\n{name.capitalize()}: {argument}\n" + _EXPLICIT.sub(_directive, textwrap.dedent(body))


def _literal(match: re.Match[str]) -> str:
    return (f"{match[1]}{match[2]}:\n" if match[2] else "") + _fenced(match[3])


def _fenced(body: str) -> str:
    return f"\n{code_block(textwrap.dedent(body))}\n" if body.strip() else "\n"


def _inline(match: re.Match[str]) -> str:
    return f"`{match[1]}`" if match[1] else match[4] or link(match[2], match[3] or "")
