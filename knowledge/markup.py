"""Put members' text into HTML or Markdown so that it stays text. Only their code is marked up."""

import re

from markupsafe import Markup

_CODE = re.compile(r"\n{0,2}```(?:[\w+-]*\n)?(.+?)\n?```\n{0,2}|`([^`\n]+)`", re.DOTALL)
_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>#|~&{}]|^[-+=]|(?<=\d)[.)](?= |$)", re.MULTILINE)


def as_html(text: str) -> Markup:
    """Line breaks are left as they are, for `white-space: pre-wrap`."""
    tags = (Markup("{}"), Markup("<pre>{}</pre>"), Markup("<code>{}</code>"))
    return Markup().join(tags[i % 3].format(piece) for i, piece in enumerate(_CODE.split(text)) if piece)


def as_markdown(text: str) -> str:
    def prose(piece: str) -> str:
        return re.sub(
            r"(?<=\S)\n(?=\S)", "  \n", markdown_escaped(re.sub(r"(?m)^[ \t]+(?=[-+=])|(?<=\n)[ \t]+", "", piece))
        )

    def block(piece: str) -> str:
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", piece))])
        return f"\n\n{fence}\n{piece}\n{fence}\n\n"

    # Backticks would pair up wrongly where two spans touch, and let what is between them out as markup.
    kinds = (prose, block, lambda piece: f"<code>{markdown_escaped(piece)}</code>")
    pieces = _CODE.split(re.sub(r"\r\n?", "\n", text))
    return "".join(kinds[i % 3](piece) for i, piece in enumerate(pieces) if piece).strip()


def markdown_escaped(text: str) -> str:
    return _MARKDOWN_SIGNS.sub(r"\\\g<0>", text)


def web_link(url: str | None) -> str | None:
    """Return an address only if it is safe to link to. Imported files can carry `javascript:` ones."""
    return url if url and re.fullmatch(r"https?://[^\s<>]+", url, re.IGNORECASE) else None
