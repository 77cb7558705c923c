"""Large communities for timings, inserted in bulk.

The first 100,000 threads are real sentences. Each further one joins two of them, and has their mean vector: embedding a
million would take an hour. Every hundredth part is a source of its own.
"""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import cache, partial
from pathlib import Path

import numpy as np
from sqlalchemy import insert

from benchmarks.data import shared
from benchmarks.faq_sets import read_rows
from knowledge.community import Community, ModelShelf
from knowledge.encoding import packed
from knowledge.store import batches
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Entry, Phrasing, Thread
from nlu.cache import built
from nlu.encoder import Encoder
from nlu.runtime import Floats
from nlu.words import word_ids

REAL, SOURCES = 100_000, 100
_HELD_OUT = 2000
_START = datetime(2024, 1, 1, tzinfo=UTC)


@cache
def _titles() -> list[str]:
    return [row["title"] for row in read_rows("stackexchange/travel-titles/questions.csv")]


def unseen_titles() -> list[str]:
    return _titles()[-_HELD_OUT:]


@cache
def real_texts() -> list[str]:
    texts = _titles()[:-_HELD_OUT]
    for part in ("dev", "test"):
        lines = shared(f"data/quora/{part}.tsv").read_text(encoding="utf-8").splitlines()
        texts += [text for line in lines for text in line.split("\t")[1:3]]
    for part in ("train", "test"):
        texts += [row["text"] for row in (*read_rows(f"banking77/{part}.csv"), *read_rows(f"hwu64/{part}.tsv", "\t"))]
    for part in ("dev", "test"):
        texts += [row[f"sentence{n}"] for row in read_rows(f"paws/{part}.tsv", "\t") for n in (1, 2)]
    texts += [
        line.split("\t")[1] for line in shared("data/wikiqa/WikiQASent-train.txt").read_text("utf-8").splitlines()
    ]
    return list(dict.fromkeys(texts))[:REAL]


def real_vectors() -> Path:
    def embed(folder: Path) -> None:
        encoder = Encoder("english")
        np.save(folder / "vectors.npy", np.vstack([encoder.encode(each) for each in batches(real_texts(), 1000)]))

    return built("benchmarks/vectors", "the vectors of the stock", embed) / "vectors.npy"


def stock(size: int) -> Iterator[tuple[str, Floats]]:
    texts, vectors, chance = real_texts(), np.load(real_vectors()), np.random.default_rng(0)
    yield from zip(texts[:size], vectors, strict=False)
    for one, other in chance.integers(len(texts), size=(max(0, size - len(texts)), 2)):
        both = vectors[one] + vectors[other]
        yield f"{texts[one]} {texts[other]}", both / np.linalg.norm(both)


def large_community(size: int) -> Path:
    """Return a data folder that is kept between runs. Copy it before writing to it."""
    return built(f"benchmarks/stock-{size}", f"{size:,} threads", partial(_build, size))


def fill(community: Community, size: int) -> None:
    with community.database.write() as session:
        session.add_all(
            Source(id=n, key=f"stock:{n}", kind=SourceKind.FORUM, title=f"Part {n}", shared_with_all=True)
            for n in range(1, SOURCES + 1)
        )
    for batch in batches(enumerate(stock(size), 1), 10_000):
        threads, phrasings, answers = [], [], []
        for n, (text, vector) in batch:
            asked_at, source_id = _START + timedelta(minutes=n), 1 + (n - 1) * SOURCES // size
            threads.append(
                {"id": n, "entry_id": n, "source_id": source_id, "key": str(n), "question": text, "asked_at": asked_at}
            )
            words = word_ids(text).tobytes()
            phrasings.append(
                {"id": n, "thread_id": n, "text": text, "encoder": "english", "vector": packed(vector), "words": words}
            )
            # In a real chat most questions get no lasting answer.
            if n % 3 == 0:
                answers.append({"thread_id": n, "key": "1", "text": f"See help article {n}.", "written_at": asked_at})
        entries = [{"id": n} for n, _ in batch]
        with community.database.write() as session:
            for table, rows in ((Entry, entries), (Thread, threads), (Phrasing, phrasings), (Answer, answers)):
                session.connection().execute(insert(table), rows)


def _build(size: int, folder: Path) -> None:
    with ModelShelf() as shelf, Community(folder, shelf) as community:
        fill(community, size)
