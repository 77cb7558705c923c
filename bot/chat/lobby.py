"""Keep acknowledging events while the database is being rewritten, which shuts out every writer."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from bot.chat import inbox
from bot.events import Event
from knowledge.community import Community
from knowledge.privacy import append_line


class Lobby:
    """The way into the inbox. Events that cannot go in yet wait in a file, which outlasts a crash."""

    def __init__(self, community: Community) -> None:
        self._community = community
        self._path = community.home / "lobby.jsonl"
        self._lock = threading.Lock()
        self._is_holding = False

    def accept(self, events: Sequence[tuple[str, Event]]) -> None:
        with self._lock:
            if self._is_holding:
                append_line(self._path, json.dumps([(key, inbox.stored_form(event)) for key, event in events]))
            else:
                self._let_in()
                inbox.accept(self._community, events)

    @contextmanager
    def holding(self) -> Iterator[None]:
        with self._lock:
            self._is_holding = True
        try:
            yield
        finally:
            self.open()

    def open(self) -> None:
        with self._lock:
            self._is_holding = False
            self._let_in()

    def _let_in(self) -> None:
        if not self._path.exists():
            return
        events: list[tuple[str, Event]] = []
        for line in self._path.read_bytes().splitlines():
            # A line that was cut short was never acknowledged.
            with suppress(json.JSONDecodeError):
                events += [(key, inbox.EVENT.validate_python(form)) for key, form in json.loads(line)]
        inbox.accept(self._community, events)
        self._path.unlink()
