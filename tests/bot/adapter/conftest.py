import pytest

from tests.fakes.slack import FakeSlack
from tests.fakes.telegram import FakeTelegram


@pytest.fixture(params=[FakeTelegram, FakeSlack], ids=["telegram", "slack"])
def fake(request):
    with request.param() as fake:
        yield fake


@pytest.fixture
def bob(fake):
    return fake.person("Bob")


@pytest.fixture
def room(fake, ann, bob):
    return fake.group("help", ann, bob)
