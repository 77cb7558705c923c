"""Open the operator's community for a command."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.settings import home_folder
from knowledge.community import Community, ModelShelf
from knowledge.privacy import reapply_forgetting


@contextmanager
def open_community() -> Iterator[Community]:
    with ModelShelf() as shelf, Community(home_folder(), shelf) as community:
        reapply_forgetting(community)
        yield community
