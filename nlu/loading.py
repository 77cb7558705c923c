"""Load the models that only some features need, on first use, without holding up whoever cannot wait."""

import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

Model = TypeVar("Model")

_RETRY_SECONDS = 300
_is_hurried = ContextVar("is_hurried", default=False)


class NotReady(Exception):
    """A model is being fetched or loaded in the background. Try again in a moment."""


@contextmanager
def hurried() -> Iterator[None]:
    """Within this, `Loader.load` raises `NotReady` rather than wait."""
    token = _is_hurried.set(True)
    try:
        yield
    finally:
        _is_hurried.reset(token)


def is_hurried() -> bool:
    return _is_hurried.get()


class Loader:
    """Keeps one instance of each class. Safe to share between threads."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._loads: dict[type, Future[Any]] = {}
        self._retry_at: dict[type, float] = {}
        self._lock = threading.Lock()

    def load(self, kind: type[Model]) -> Model:
        """Return the instance, or raise what its making raised. That is tried again after five minutes."""
        with self._lock:
            if kind not in self._loads or self._retry_at.get(kind, float("inf")) <= self._clock():
                self._retry_at.pop(kind, None)
                self._loads[kind] = Future()
                # A daemon, so that stopping the bot does not wait for a download.
                threading.Thread(target=self._make, args=(kind, self._loads[kind]), daemon=True).start()
            loading: Future[Model] = self._loads[kind]
        if is_hurried() and not loading.done():
            raise NotReady(kind.__name__)
        return loading.result()

    def _make(self, kind: type, loading: Future[Any]) -> None:
        try:
            loading.set_result(kind())
        except Exception as error:
            self._retry_at[kind] = self._clock() + _RETRY_SECONDS
            loading.set_exception(error)
