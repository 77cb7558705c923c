"""Where the public data sets are, and how their queries are split."""

import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from knowledge.community import Community, ModelShelf
from knowledge.tables.sources import Source, SourceKind

SHARED = Path(os.environ.get("ASKEDBEFORE_SHARED") or Path(__file__).parents[2] / "shared")
SETS = Path(__file__).parent / "sets"


def shared(relative: str) -> Path:
    """Return a path such as "data/trec", or stop with a message if it is missing."""
    path = SHARED / relative
    if not path.exists():
        raise SystemExit(f"{path} is missing. docs/benchmarks.md says where the data comes from.")
    return path


def is_dev(query: str) -> bool:
    return zlib.crc32(query.strip().encode()) % 3 == 0


@contextmanager
def scratch_community(shelf: ModelShelf) -> Iterator[Community]:
    with tempfile.TemporaryDirectory() as home, Community(Path(home), shelf) as community:
        yield community


def add_source(community: Community, kind: SourceKind, name: str = "benchmark") -> int:
    source = Source(key=f"benchmark:{name}", kind=kind, title=name)
    with community.database.write() as session:
        session.add(source)
    return source.id
