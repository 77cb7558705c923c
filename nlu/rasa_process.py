"""The child process in which Rasa runs. It ends when its input is closed, so it never outlives us."""

import json
import os
import subprocess
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from nlu import rasa_environment
from nlu.cache import SetupError

_VARIABLES = {"RASA_TELEMETRY_ENABLED": "false", "OPENBLAS_NUM_THREADS": "1"}


class RasaError(SetupError):
    """Rasa failed on a request, or gave no reply even after a restart."""


class RasaProcess:
    """Serves the model in `archive`. Safe to share between threads."""

    def __init__(self, archive: Path, timeout: float = 60) -> None:
        self.timeout = timeout
        self._archive = archive
        self._child: subprocess.Popen[bytes] | None = None
        self._lock = threading.Lock()

    def start(self) -> None:
        """Start loading, without waiting for it."""
        if not self._child:
            with self._lock:
                self._started()

    def parse(self, messages: list[tuple[str, dict[str, str]]]) -> list[Any]:
        """Return Rasa's result for each text and its metadata, restarting it once if it has died or hangs."""
        request = json.dumps(messages).encode() + b"\n"
        with self._lock:
            line = self._exchange(request) or self._exchange(request)
        if not line:
            raise RasaError(f"Rasa stopped, or gave no reply within {self.timeout:g} s, twice in a row.")
        reply = json.loads(line)
        if "error" in reply:
            raise RasaError(f"Rasa failed: {reply['error']}")
        return list(reply["messages"])

    def close(self) -> None:
        with self._lock:
            self._stop()

    def _exchange(self, request: bytes) -> bytes | None:
        child = self._started()
        assert child.stdin and child.stdout
        line = b""
        watchdog = threading.Timer(self.timeout, child.kill)
        try:
            watchdog.start()
            with suppress(BrokenPipeError):
                child.stdin.write(request)
                child.stdin.flush()
                line = child.stdout.readline()
        finally:
            watchdog.cancel()
            # After an interruption too, or this reply would be taken for the next one.
            if not line.endswith(b"\n"):
                self._stop()
        return line if self._child else None

    def _started(self) -> subprocess.Popen[bytes]:
        self._child = self._child or subprocess.Popen(
            rasa_environment.command("serve", self._archive),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={name: value for name, value in os.environ.items() if "ASKEDBEFORE_" not in name} | _VARIABLES,
            # Ctrl-C is for the parent, which may still have messages to finish.
            start_new_session=True,
        )
        return self._child

    def _stop(self) -> None:
        if child := self._child:
            self._child = None
            child.kill()
            child.communicate()
