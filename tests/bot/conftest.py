import pytest

from tests.fakes.listening import listening


@pytest.fixture
def inbox(fake):
    with listening(fake) as inbox:
        yield inbox


@pytest.fixture
def ann(fake):
    return fake.person("Ann")
