import pytest

from knowledge.documents.formats import read_document
from tests.knowledge.importers.conftest import write

__all__ = ["write"]


@pytest.fixture
def read(write):
    """Return each passage of a file as its headings, its text and its anchor."""
    return lambda name, content: [(each.path, each.text, each.anchor) for each in read_document(write(name, content))]
