import pytest

from tests.bot.chat.scene import staged
from tests.fakes.slack import FakeSlack
from tests.fakes.telegram import FakeTelegram


@pytest.fixture(params=[FakeTelegram, FakeSlack], ids=["telegram", "slack"])
def scene(request, home, shelf):
    with staged(request.param, home, shelf) as scene:
        yield scene


@pytest.fixture
def telegram(home, shelf):
    with staged(FakeTelegram, home, shelf) as scene:
        yield scene


@pytest.fixture
def slack(home, shelf):
    with staged(FakeSlack, home, shelf) as scene:
        yield scene
