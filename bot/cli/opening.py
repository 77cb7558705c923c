"""Open the operator's community for a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.logs import storage_fault
from bot.settings import database_url, home_folder
from knowledge.community import Community, ModelShelf
from knowledge.database import cause_of
from knowledge.errors import InputError
from knowledge.privacy import reapply_forgetting


@contextmanager
def open_community() -> Iterator[Community]:
    with storage_explained(), ModelShelf() as shelf, Community(home_folder(), shelf, url=database_url()) as community:
        reapply_forgetting(community)
        yield community


@contextmanager
def storage_explained() -> Iterator[None]:
    """A full disk or a lost server is no bug, so it gets a message and no traceback."""
    try:
        yield
    except Exception as error:
        if cause := storage_fault(error):
            raise InputError(f"Stopped, because storage failed: {cause_of(cause)}") from None
        raise
