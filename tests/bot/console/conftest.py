import pytest

from tests.bot.console.world import MIA, World


@pytest.fixture
def world(home, shelf):
    world = World(home, shelf)
    with world.community:
        yield world


@pytest.fixture
def mia(world):
    return world.visitor(MIA)
