import threading

import pytest

from nlu.loading import Loader, NotReady, hurried


def test_whoever_is_hurried_does_not_wait_and_the_model_is_made_once():
    fetched, made = threading.Event(), []

    class Slow:
        def __init__(self):
            fetched.wait(60)
            made.append(self)

    loader = Loader()
    with hurried(), pytest.raises(NotReady):
        loader.load(Slow)
    assert loader.load(list) == []
    fetched.set()
    model = loader.load(Slow)
    with hurried():
        assert made == [model] == [loader.load(Slow)]


def test_a_failure_is_tried_again_only_after_a_while():
    errors, now = [OSError("offline")], [0.0]

    class Flaky:
        def __init__(self):
            if errors:
                raise errors.pop()

    loader = Loader(lambda: now[0])
    for _ in range(2):
        with pytest.raises(OSError, match="offline"):
            loader.load(Flaky)
    now[0] = 301
    assert isinstance(loader.load(Flaky), Flaky)
