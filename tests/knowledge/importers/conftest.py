import json
from contextlib import closing
from types import SimpleNamespace

import pytest

from knowledge.importers.formats import read_paths
from knowledge.importers.options import ImportOptions
from knowledge.importers.spool import Spool


@pytest.fixture
def write(tmp_path):
    """Write text or bytes as they are, and anything else as JSON."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        content = content if isinstance(content, str | bytes) else json.dumps(content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read():
    """Run only the readers."""

    def read(*paths, **options):
        with closing(Spool()) as spool:
            read_paths(paths, spool, ImportOptions(**options))
            by_source = {key: list(spool.items(source)) for key, source in spool.sources.items()}
            items = [item for its_items in by_source.values() for item in its_items]
            return SimpleNamespace(items=items, by_source=by_source, sources=spool.sources, skipped=spool.skipped)

    return read
