"""Where a document is published."""

import re
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urldefrag, urlsplit

from knowledge.markup import web_link

_SOURCE_SUFFIXES = {".md": "", ".markdown": "", ".mdx": "", ".rst": ".html"}
_SHOWS_FILES = re.compile(r"/(?:blob|tree|src/branch)/")
_NAMES_A_FILE = re.compile(r"\.(?:aspx?|docx|html?|md|pdf|php|txt)$", re.IGNORECASE)


def page_address(document: str, base_url: str | None, claimed: str | None, *, is_alone: bool) -> str | None:
    """`claimed` is what the document says of itself. One that is alone may have been given its own address."""
    if not base_url:
        return web_link(claimed and urldefrag(claimed).url)
    path, site = PurePosixPath(document), urlsplit(base_url).path
    if is_alone and (_NAMES_A_FILE.search(site) or _letters(site.rpartition("/")[2]) == _letters(path.stem) != ""):
        return base_url
    if claimed and re.fullmatch(r"/[\w/.-]*", claimed):
        return base_url + claimed
    suffix = None if _SHOWS_FILES.search(f"{site}/") else _SOURCE_SUFFIXES.get(path.suffix.lower())
    if suffix is not None:
        is_index = not suffix and path.stem.lower() in ("index", "_index", "readme")
        document = document.removesuffix(path.name) if is_index else path.with_suffix(suffix).as_posix()
    return f"{base_url}/{quote(document)}"


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", unquote(name).casefold())
