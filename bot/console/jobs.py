"""Run long jobs in the background, one at a time, so that replies to members keep a core."""

import logging
import threading
from collections.abc import Callable, Hashable
from copy import copy
from dataclasses import dataclass
from typing import Any

from knowledge.errors import InputError

logger = logging.getLogger(__name__)


@dataclass
class Job:
    title: str
    step: str = "Waiting for another job to finish"
    share: float | None = None
    """How far it is, where that is known."""
    result: Any = None
    error: str | None = None
    is_running: bool = True

    def report(self, step: str, done: float, total: float | None) -> None:
        self.step, self.share = step, done / total if total else None


class Jobs:
    """The latest job under each key. They are kept in memory, and end with the process."""

    def __init__(self) -> None:
        self._jobs: dict[Hashable, Job] = {}
        self._turn = threading.Lock()

    def get(self, key: Hashable) -> Job | None:
        """Return a snapshot: a page that saw a job both without its result and ended would never refresh."""
        return copy(self._jobs.get(key))

    def start(self, key: Hashable, title: str, work: Callable[[Job], object]) -> None:
        if (running := self.get(key)) and running.is_running:
            return
        job = self._jobs[key] = Job(title)
        threading.Thread(target=self._run, args=(job, work), name="console job", daemon=True).start()

    def _run(self, job: Job, work: Callable[[Job], object]) -> None:
        with self._turn:
            job.step = "Starting"
            try:
                job.result = work(job)
            except InputError as error:
                job.error = str(error)
            except Exception:
                logger.exception("A job in the console failed.")
                job.error = "It failed unexpectedly. The server's log has the cause."
            job.is_running = False
