"""Hold everything that was read, on disk, until all of the input has proved sound."""

import hashlib
import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from knowledge.drafts import ThreadDraft
from knowledge.importers.options import Progress
from knowledge.learning.forum import Topic
from knowledge.posts import Post
from knowledge.tables.sources import SourceKind

_ADAPTERS: dict[SourceKind, TypeAdapter[Any]] = {
    SourceKind.CHAT: TypeAdapter(Post),
    SourceKind.FORUM: TypeAdapter(Topic),
    SourceKind.FAQ: TypeAdapter(ThreadDraft),
}


def scratch_database(schema: str) -> sqlite3.Connection:
    """SQLite unlinks a nameless database at once, so not even a crash leaves members' text behind."""
    database = sqlite3.connect("")
    database.executescript(f"PRAGMA journal_mode = OFF; {schema}")
    return database


@dataclass(frozen=True)
class Found:
    """A source, as its files describe it."""

    key: str
    kind: SourceKind
    title: str
    is_private: bool = False
    """A private chat that came along in an export of many, so that nobody chose to share it."""
    is_whole: bool = False
    """It was read in full, so an entry that it no longer has is to be removed."""


class Spool:
    def __init__(self, progress: Progress = lambda *_: None) -> None:
        self.sources: dict[str, Found] = {}
        self.skipped: Counter[str] = Counter()
        self.notes: dict[str, None] = {}
        self._progress = progress
        self._added = 0
        self._database = scratch_database(
            "CREATE TABLE items (source, key, position, item, UNIQUE (source, key));"
            "CREATE INDEX in_order ON items (source, position);"
        )

    def add(self, source: Found, item: Post | Topic | ThreadDraft, position: float = 0) -> None:
        """Items come back by position, and then as they were added. A post's position is its time."""
        if isinstance(item, Post):
            if not (item.text or item.has_attachment):
                return self.skip("messages with no text (stickers, polls, locations)")
            position = item.sent_at.timestamp() if item.sent_at else position
        adapter = _ADAPTERS[source.kind]
        # Parsing it back checks every field's type now, before anything is stored.
        adapter.validate_json(packed := adapter.dump_json(item, exclude_defaults=True, warnings=False))
        key = item.opening.key if isinstance(item, Topic) else item.key
        self._database.execute("REPLACE INTO items VALUES (?, ?, ?, ?)", (source.key, key, position, packed))
        self.sources.setdefault(source.key, source)
        self._added += 1
        if self._added % 1000 == 0:
            self._progress("Reading", self._added, None)
        return None

    def skip(self, what: str, count: int = 1) -> None:
        if count:
            self.skipped[what] += count

    def note(self, text: str) -> None:
        self.notes[text] = None

    def count(self, source: Found) -> int:
        return int(self._database.execute("SELECT count(*) FROM items WHERE source = ?", (source.key,)).fetchone()[0])

    def has(self, source: Found, key: str) -> bool:
        query = "SELECT 1 FROM items WHERE source = ? AND key = ?"
        return self._database.execute(query, (source.key, key)).fetchone() is not None

    def items(self, source: Found) -> Iterator[Any]:
        return map(_ADAPTERS[source.kind].validate_json, self._packed(source))

    def digest(self, source: Found) -> str:
        digest = hashlib.sha256()
        for packed in self._packed(source):
            digest.update(packed)
        return digest.hexdigest()

    def sample(self, size: int) -> list[str]:
        """Return questions and messages from all over the input."""
        query = "SELECT source, item FROM items WHERE rowid % ? = 0"
        rows = self._database.execute(query, (max(1, self._added // size),))
        items = (_ADAPTERS[self.sources[key].kind].validate_json(packed) for key, packed in rows)
        return [text for item in items if (text := _headline(item))]

    def close(self) -> None:
        self._database.close()

    def _packed(self, source: Found) -> Iterator[bytes]:
        query = "SELECT item FROM items WHERE source = ? ORDER BY position, rowid"
        return (packed for (packed,) in self._database.execute(query, (source.key,)))


def _headline(item: Post | Topic | ThreadDraft) -> str:
    return item.text if isinstance(item, Post) else item.title if isinstance(item, Topic) else item.question
