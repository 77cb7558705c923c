"""What one process knows of its own work: how long it takes, and whether it has stalled."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from actions.pipeline import Pipeline
from knowledge.community import Community
from knowledge.decision import Decision, Question

# A chore may learn a large chat again, or rewrite the database.
_URGENT_PATIENCE, _CHORE_PATIENCE = 120, 6 * 3600


class Vitals:
    """Safe to share between threads."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._deadlines: dict[tuple[str, int], float] = {}
        self.has_started = False
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.deciding = Histogram("askedbefore_decision_seconds", "Time from a text to a decision.", registry=registry)
        self._failures = Counter("askedbefore_duty_failures", "Steps that failed.", ["duty"], registry=registry)
        stalled = Gauge("askedbefore_stalled_duties", "Duties that hang or keep failing.", registry=registry)
        stalled.set_function(lambda: len(self.stalled()))

    @contextmanager
    def working(self, duty: str, *, is_urgent: bool) -> Iterator[None]:
        """Wrap one step of a duty. Only a step that succeeds lifts the deadline."""
        self.has_started, key, failures = True, (duty, threading.get_ident()), self._failures.labels(duty)
        self._deadlines.setdefault(key, self._clock() + (_URGENT_PATIENCE if is_urgent else _CHORE_PATIENCE))
        with failures.count_exceptions():
            yield
        del self._deadlines[key]

    def stalled(self) -> list[str]:
        return sorted({duty for (duty, _), deadline in self._deadlines.copy().items() if deadline < self._clock()})


class TimedPipeline(Pipeline):
    def __init__(self, community: Community, vitals: Vitals) -> None:
        super().__init__(community)
        self._vitals = vitals

    def decide(self, question: Question) -> Decision:
        started = time.perf_counter()
        decision = super().decide(question)
        self._vitals.deciding.observe(time.perf_counter() - started)
        return decision
