"""Indexing, searching, deciding and a cold start, beside txtai and Haystack.

`PEERS_PYTHON` names a Python with `txtai haystack-ai sentence-transformers`.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks import peer
from benchmarks.asking import import_faq
from benchmarks.data import scratch_community
from benchmarks.report import print_table
from benchmarks.stock import large_community, real_texts, real_vectors, unseen_titles
from benchmarks.timing import decision_times, long_questions, search_times, spread
from knowledge.audience import operator_audience
from knowledge.community import Community, ModelShelf

SMALL, LARGE, QUERIES = 10_000, 100_000, 60
_NO_TELEMETRY = {"HAYSTACK_TELEMETRY_ENABLED": "False", "HF_HUB_DISABLE_TELEMETRY": "1", "TQDM_DISABLE": "1"}
Row = tuple[str, str, str, str]


def run() -> None:
    if "PEERS_PYTHON" not in os.environ:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        rows = chain(_small(Path(scratch)), _large(Path(scratch)))
        print_table("Speed (times in ms are p50 / p95)", ("", "askedbefore", "peer", "times faster"), rows)


def _small(scratch: Path) -> Iterator[Row]:
    texts, folder = real_texts()[:SMALL], scratch / "small"
    theirs = _peer("index", folder, texts=texts)["seconds"]
    with ModelShelf() as shelf, scratch_community(shelf) as community:
        community.models.encoder.encode(["Is the model loaded?"])
        ours = _seconds(lambda: import_faq(community, [(text, text) for text in texts]))
        yield (
            "FAQ entries indexed a second",
            f"{SMALL / ours:.0f}",
            f"txtai {SMALL / theirs:.0f}",
            f"{theirs / ours:.1f}",
        )
        yield from _compare(community, folder, SMALL)
    times = _peer("haystack", folder, texts=texts, vectors=str(real_vectors()), search=unseen_titles()[:20])
    yield f"search, {SMALL:,}", "", f"Haystack {spread(times)}", ""


def _large(scratch: Path) -> Iterator[Row]:
    _peer("index", scratch / "large", texts=real_texts(), vectors=str(real_vectors()))
    with (
        ModelShelf() as shelf,
        Community(shutil.copytree(large_community(LARGE), scratch / "home"), shelf) as community,
    ):
        yield from _compare(community, scratch / "large", LARGE)


def _compare(community: Community, folder: Path, size: int) -> Iterator[Row]:
    # No text is asked twice, since the encoder remembers its last vectors.
    titles = unseen_titles()
    searched, decided = titles[-QUERIES:], {"titles": titles[-2 * QUERIES : -QUERIES]}
    decided |= {
        "50 to 64 tokens": long_questions(50, 64, QUERIES // 2),
        "110 to 128 tokens": long_questions(110, 128, 10),
    }
    theirs = _peer("search", folder, search=searched, decide=decided)
    with community.database.read() as session:
        audience = operator_audience(session)
    yield _row(f"search, {size:,}", search_times(community, audience, searched), "txtai", theirs["search"])
    for kind, texts in decided.items():
        ours = decision_times(community, audience, texts)
        for name in (peer.CROSS_ENCODER, peer.SMALL_CROSS_ENCODER):
            yield _row(f"decision, {kind}, {size:,}", ours, f"txtai + {name.partition('/')[2]}", theirs[name][kind])

    ask = [Path(sys.executable).with_name("askedbefore"), "ask", titles[0]]
    variables = os.environ | {"ASKEDBEFORE_HOME": str(community.home)}
    cold = [
        1000 * _seconds(lambda: subprocess.run(ask, env=variables, check=True, capture_output=True)) for _ in range(2)
    ]
    their_cold = [1000 * _seconds(lambda: _peer("cold", folder, text=titles[0])) for _ in range(2)]
    yield _row(f"cold ask, {size:,}", cold, "txtai", their_cold)
    yield f"memory, MB, {size:,}", "", f"txtai {theirs['megabytes']}", ""


def _row(name: str, ours: list[float], peer_name: str, theirs: list[float]) -> Row:
    return name, spread(ours), f"{peer_name} {spread(theirs)}", f"{np.median(theirs) / np.median(ours):.1f}"


def _seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def _peer(step: str, folder: Path, **task: object) -> Any:
    command = [os.environ["PEERS_PYTHON"], "-I", peer.__file__, step, folder]
    done = subprocess.run(
        command, input=json.dumps(task), env=os.environ | _NO_TELEMETRY, capture_output=True, text=True
    )
    if done.returncode:
        raise SystemExit(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])
