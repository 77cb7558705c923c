import pytest

from knowledge.generating import question_models


@pytest.fixture
def models(shelf):
    return question_models(shelf)
