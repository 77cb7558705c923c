"""Decisions among 100,000 and a million threads, and how much of an exact scan the index finds.

With `SCALE_DATABASE_URL`, an empty PostgreSQL database, it runs there on 100,000.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.report import print_table
from benchmarks.stock import SOURCES, fill, large_community, stock, unseen_titles
from benchmarks.timing import decision_times, long_questions, lookup_for, search_times, spread
from knowledge.audience import Audience
from knowledge.community import Community, ModelShelf
from knowledge.index.view import top
from knowledge.store import batches
from nlu.encoder import Encoder
from nlu.runtime import Floats

QUERIES = 100
# The questions are about travel. The small audience sees other subjects only, so hidden threads lie nearer.
AUDIENCES = {"all": range(1, SOURCES + 1), "1%": range(30, 31)}


def run() -> None:
    url = os.environ.get("SCALE_DATABASE_URL")
    print_table(
        "Scale, in ms as p50 / p95 (targets: p95 under 100 at 100,000 and 150 at a million; recall 0.98)",
        ("threads", "audience", "search", "decision, titles", "decision, 50 to 64 tokens", "recall@10"),
        (row for size in ([100_000] if url else [100_000, 1_000_000]) for row in _measure(size, url)),
    )


def _measure(size: int, url: str | None) -> Iterator[tuple[object, ...]]:
    searched, decided = unseen_titles()[-QUERIES:], unseen_titles()[-2 * QUERIES : -QUERIES]
    exact, long = _cosines(size, Encoder("english").encode(searched)), long_questions(50, 64, QUERIES)
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch) if url else shutil.copytree(large_community(size), Path(scratch, "home"))
        for number, (name, source_ids) in enumerate(AUDIENCES.items()):
            with ModelShelf() as shelf, Community(home, shelf, url=url) as community:
                if url and not number:
                    fill(community, size)
                    community.database.scrub()
                audience = Audience(frozenset(source_ids))
                times = [search_times(community, audience, searched)]
                times += [decision_times(community, audience, texts) for texts in (decided, long)]
                visible = np.isin(1 + np.arange(size) * SOURCES // size, source_ids)
                found = 0
                for text, cosines in zip(searched, exact, strict=True):
                    with community.index.view(lookup_for(community, audience, text)) as (view, _):
                        found += np.isin(top(cosines, 10, visible) + 1, view.phrasings.facts["phrasing"]).sum()
            yield f"{size:,}", name, *map(spread, times), float(found / (10 * QUERIES))


def _cosines(size: int, queries: Floats) -> Floats:
    return np.hstack([queries @ np.array([vector for _, vector in batch]).T for batch in batches(stock(size), 10_000)])
