"""Read a web page: its own text, without what its site puts around it."""

import re
from contextlib import suppress
from urllib.parse import urlsplit

from lxml import etree, html

from knowledge.documents.blocks import Document, Heading, Part
from knowledge.documents.elements import HEADINGS, Element, parts_in, select, words_in
from knowledge.importers.files import InputFile
from knowledge.importers.html_text import classes

# What is struck out no longer holds.
_NEVER_READ = "annotation del iframe noscript object s script select strike style svg template textarea".split()
_MAIN = (
    "//*[@id='mw-content-text']",
    "//*[@itemprop='articleBody' or @id='main-content' or contains(@class, 'md-content__inner')]",
    # One that lacks the main text's title is only a part of it, such as a card.
    "//article[.//h1 or not(//main//h1)]",
    "//main",
    "//*[@role='main']",
    "//body",
)
_AROUND = (
    ".//nav | .//footer | .//dialog | self::body/header[not(.//h1)] | self::body/aside | .//p[a/@rel='up']"
    " | .//button[not(ancestor::h2 | ancestor::h3 | ancestor::h4 | ancestor::dt or contains(., '?'))]"
    " | .//*[@role='navigation' or @role='search' or @role='banner' or @role='contentinfo' or @role='doc-endnotes']"
)
_CLUTTER = frozenset(
    """ambox anchorjs-link breadcrumb breadcrumbs catlinks cookie-banner footer footnote-back footnote-backref
    footnote-ref footnote-reference gutter hash-link hatnote header-anchor headerlink linenodiv linenos md-source-file
    mw-cite-backlink mw-editsection mw-empty-elt mw-jump-link mw-ref nav-panel navbar navbox navfooter navheader noprint
    printfooter refbegin reference-list references reflist screen-reader-text shortdescription sidebar-list
    sistersitebox skip-link sphinxsidebar sr-only toc toctree-wrapper vertical-navbox viewcode-link
    visually-hidden""".split()
)
_CLUTTER_IDS = frozenset("footer menu nav navbar navigation sidebar toc".split())
_WIKI_END_MATTER = re.compile(
    r"bibliography|citations|external links|(?:foot)?notes(?: and references)?|further reading|references|see also"
    r"|sources|works cited",
    re.IGNORECASE,
)
_GENERATED_INDEXES = re.compile(r"(?:genindex.*|py-modindex|404|print)\.html?")
_DECLARES_CHARSET = re.compile(rb"<meta[^>]+charset=[\"']?(?!utf)\w", re.IGNORECASE)
_SAVED_FROM = re.compile(r"saved from url=\(\d+\)(https?://\S+)")
_HIDDEN = re.compile(r"display: *none")


def read_webpage(file: InputFile) -> Document:
    start = file.read_bytes()[:4096]
    page = parse_html(file.read_bytes() if _DECLARES_CHARSET.search(start) else file.read_text())
    saved_from = _SAVED_FROM.search(start.decode("latin-1"))
    url = _first(page, "//link[@rel='canonical']/@href", "//meta[@property='og:url']/@content")
    url = url or (saved_from[1] if saved_from else None)
    title = _first(page, "//h1[@id='firstHeading']", "//title")
    main = next((found[0] for path in _MAIN if len(found := select(page, path)) == 1), page)
    _clear(main, url)
    parts = list(parts_in(main))
    if main.get("id") == "mw-content-text":
        parts = _without_end_matter([Heading(1, title or file.place.stem), *parts])
    return Document(parts, title, url)


def is_generated_index(file: InputFile) -> bool:
    """Whether a site generator made the page out of the others."""
    return bool(_GENERATED_INDEXES.fullmatch(file.place.name))


def parse_html(markup: str | bytes) -> Element:
    """Bytes are read in the encoding that they declare."""
    encoding = "utf-8" if isinstance(markup, str) else None
    parser = html.HTMLParser(encoding=encoding, remove_comments=True, remove_pis=True, huge_tree=True)
    page = etree.fromstring(markup.encode() if isinstance(markup, str) else markup, parser) if markup.strip() else None
    if any("depth" in error.message for error in parser.error_log):
        raise RecursionError
    page = html.Element("html") if page is None else page
    etree.strip_elements(page, *_NEVER_READ, with_tail=False)
    return page


def _clear(main: Element, url: str | None) -> None:
    for element in [*select(main, _AROUND), *filter(_is_clutter, main.iterdescendants())]:
        element.tag = "clutter"
    etree.strip_elements(main, "clutter", "head", with_tail=False)
    # A browser that saves a page spells out every link within the site.
    for anchor in main.iter("a"):
        if url and _host(anchor.get("href", "")) == _host(url):
            anchor.set("href", "")
    for nested in select(main, ".//table[contains(@class, 'infobox')]//table"):
        etree.strip_tags(nested, "tbody", "thead")
        for element in nested.iter("table", "tr", "td", "th"):
            element.tag = "div"


def _is_clutter(element: Element) -> bool:
    kinds = classes(element)
    if element.tag in ("a", "sup"):
        is_mark = "reference" in kinds if element.tag == "sup" else words_in(element) in ("¶", "#", "§", "🔗")
        if is_mark:
            return True
    # Sphinx names a section's id after its heading, which may well be "Navigation".
    is_section = element.tag in ("section", *HEADINGS) or "section" in kinds or "mw-headline" in kinds
    return (
        not _CLUTTER.isdisjoint(kinds)
        or (element.get("id") in _CLUTTER_IDS and not is_section)
        or (element.tag == "table" and "sidebar" in kinds)
        or (element.get("hidden") in ("", "hidden") and element.get("role") != "tabpanel")
        or bool(_HIDDEN.search(element.get("style", "")))
    )


def _without_end_matter(parts: list[Part]) -> list[Part]:
    kept, is_end_matter = [], False
    for part in parts:
        if isinstance(part, Heading) and part.level == 2:
            is_end_matter = bool(_WIKI_END_MATTER.fullmatch(part.text))
        if not is_end_matter:
            kept.append(part)
    return kept


def _first(page: Element, *paths: str) -> str | None:
    found = (each for path in paths for each in select(page, path))
    return next(filter(None, (each.strip() if isinstance(each, str) else words_in(each) for each in found)), None)


def _host(url: str) -> str | None:
    with suppress(ValueError):
        return urlsplit(url).hostname
    return None
