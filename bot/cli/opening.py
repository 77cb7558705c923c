"""Open the operator's community for a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.settings import home_folder
from knowledge.community import Community, ModelShelf


@contextmanager
def open_community() -> Iterator[Community]:
    with ModelShelf() as shelf, Community(home_folder(), shelf) as community:
        yield community
