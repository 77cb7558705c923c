"""Read the Stack Exchange dumps (CC BY-SA) that the move reader and the ranker learn from."""

import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

import py7zr
from lxml import etree, html

from benchmarks.data import shared

Row = dict[str, str]


def sites() -> Iterator[tuple[list[Row], list[Row]]]:
    """Yield each English site's posts and comments."""
    with tempfile.TemporaryDirectory() as beer:
        with py7zr.SevenZipFile(shared("data/stackexchange/beer.stackexchange.com.7z")) as archive:
            archive.extract(beer, targets=["Posts.xml", "Comments.xml"])
        for folder in (Path(beer), shared("data/stackexchange/quantumcomputing-2018")):
            posts, comments = (etree.parse(folder / name).iter("row") for name in ("Posts.xml", "Comments.xml"))
            yield [dict(row.attrib) for row in posts], [dict(row.attrib) for row in comments]


def opening_of(post: Row, length: int) -> str:
    """Return a post's first sentences, up to about `length` characters: in a chat, nobody writes a page."""
    text = " ".join(html.fromstring(post["Body"] or "<p/>").text_content().split())
    end = re.compile(r"[.!?](?= )|$").search(text, min(length, len(text)))
    return text[: end.end() if end else None]
