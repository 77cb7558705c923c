"""Turn a post's HTML into plain text, with code in backticks and links kept."""

import re
from contextlib import suppress
from urllib.parse import urljoin

from lxml import etree

from knowledge.importers.plain_text import code_block, link

_PARAGRAPHS = {"aside", "details", "div", "dl", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "p", "table"}
_LINES = {"dd", "dt", "summary", "tr"}
_UNSEEN = {"script", "style", "svg"}
# Stand-ins for the white space that must outlast the tidying of the rest, and for "on a line of its own".
_KEEP = str.maketrans(" \n\t\xa0", "\x01\x02\x03\x04")
_RESTORE = str.maketrans("\x01\x02\x03\x04", " \n\t\xa0")
_APART = "\x05"


def html_text(html: str, base_url: str | None = None) -> str:
    root = etree.fromstring(f"<div>{html}</div>", etree.HTMLParser())
    return element_text(root, base_url)


def element_text(element: etree._Element, base_url: str | None = None) -> str:
    return _tidy(_inside(element, base_url or "")).translate(_RESTORE)


def classes(element: etree._Element) -> list[str]:
    return element.get("class", "").split()


def _tidy(text: str) -> str:
    text = "\n".join(filter(None, map(str.strip, text.split(_APART))))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(" ".join(line.split()) for line in text.split("\n")))


def _inside(element: etree._Element, base_url: str) -> str:
    parts = [(element.text or "").replace("\n", " ")]
    for child in element:
        parts += [_spell(child, base_url), (child.tail or "").replace("\n", " ")]
    return "".join(parts)


def _spell(element: etree._Element, base_url: str) -> str:
    tag, kinds = element.tag, classes(element) if isinstance(element.tag, str) else []
    # Discourse repeats the post that is replied to in a quote, and an image's size in "meta".
    if not isinstance(tag, str) or tag in _UNSEEN or "meta" in kinds or (tag == "aside" and "quote" in kinds):
        return ""
    match tag:
        case "br":
            return "\n"
        case "pre":
            return _APART + code_block(verbatim(element)).translate(_KEEP) + _APART
        case "code":
            return f"`{verbatim(element).translate(_KEEP)}`"
        case "img":
            alt = element.get("alt", "")
            return alt if "emoji" in kinds else link("image", _address(element.get("src", ""), base_url))
        case "aside" if "onebox" in kinds and (anchor := element.find(".//a")) is not None:
            return f"\n{link('', _address(anchor.get('href', ''), base_url))}\n"
        case "ol" | "ul":
            items = (_tidy(_inside(item, base_url)).replace("\n", "\n\x01\x01") for item in element.findall("li"))
            lines = (f"{f'{number}.' if tag == 'ol' else '-'} {item}" for number, item in enumerate(items, 1))
            return "\n" + "\n".join(lines) + "\n"
    text = _inside(element, base_url)
    match tag:
        case "a" if "mention" not in kinds:
            label = "image" if element.find(".//img") is not None else text
            return link(label, _address(element.get("href", ""), base_url))
        case "blockquote":
            return "\n\n" + "\n".join(f"> {line}" for line in _tidy(text).split("\n") if line) + "\n\n"
        case "sup":
            return f"^{text}"
        case "td" | "th":
            return text if element.getprevious() is None else f" | {text}"
    return f"\n\n{text}\n\n" if tag in _PARAGRAPHS else f"\n{text}" if tag in _LINES else text


def verbatim(element: etree._Element) -> str:
    inner = ("\n" if child.tag == "br" else verbatim(child) for child in element)
    return (element.text or "") + "".join(text + (child.tail or "") for text, child in zip(inner, element, strict=True))


def _address(href: str, base_url: str) -> str:
    with suppress(ValueError):
        if href and not href.startswith("#"):
            return urljoin(base_url or "https:", href) if base_url or href.startswith("//") else href
    return ""
