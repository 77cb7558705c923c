"""Keep acknowledging events while the database is being rewritten, or cannot be reached."""

import json
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from bot.chat import inbox
from bot.events import Event
from bot.logs import storage_fault
from knowledge.community import Community
from knowledge.privacy import append_line
from knowledge.store import batches


class Lobby:
    """The way into the inbox. Events that cannot go in yet wait in a file, which outlasts a crash."""

    def __init__(self, community: Community) -> None:
        self._community = community
        self._path = community.home / "lobby.jsonl"
        self._lock, self._letting_in = threading.Lock(), threading.Lock()
        self._is_holding = False

    def accept(self, events: Sequence[tuple[str, Event]]) -> None:
        with self._lock:
            if not (self._is_holding or self._path.exists()):
                try:
                    inbox.accept(self._community, events)
                    return
                except Exception as error:
                    # Slack never sends a command again, and gives up on a message after minutes.
                    if not (storage_fault(error) and self._community.database.is_postgresql):
                        raise
            append_line(self._path, json.dumps([(key, inbox.stored_form(event)) for key, event in events]))

    @contextmanager
    def holding(self) -> Iterator[None]:
        with self._letting_in, self._lock:
            self._is_holding = True
        try:
            yield
        finally:
            self._is_holding = False
            self.let_in()

    def let_in(self) -> bool:
        """Move what waits into the inbox, and tell whether anything did."""
        with self._letting_in:
            if self._is_holding or not self._path.exists():
                return False
            # Arrivals do not wait for the first pass, which may be long or fail slowly. The second takes those.
            last_line = self._pass_on(0)
            with self._lock:
                self._pass_on(last_line)
                self._path.unlink()
        return True

    def _pass_on(self, first_line: int) -> int:
        lines = self._path.read_bytes().splitlines()
        events: list[tuple[str, Event]] = []
        for line in lines[first_line:]:
            # A line that was cut short was never acknowledged.
            with suppress(json.JSONDecodeError):
                events += [(key, inbox.EVENT.validate_python(form)) for key, form in json.loads(line)]
        for batch in batches(events, 500):
            inbox.accept(self._community, batch)
        # The last one may still be growing, and a new file may have none yet.
        return max(len(lines) - 1, 0)
