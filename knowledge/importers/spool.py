"""Hold everything that was read, on disk, until all of the input has proved sound."""

import hashlib
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import TypeAdapter

from knowledge.documents.storing import document_of
from knowledge.drafts import ThreadDraft
from knowledge.facts.known import Triple
from knowledge.importers.options import Progress
from knowledge.learning.forum import Topic
from knowledge.posts import Post
from knowledge.tables.sources import SourceKind

Item = Post | Topic | ThreadDraft | Triple

_ADAPTERS: dict[SourceKind, TypeAdapter[Any]] = {
    SourceKind.CHAT: TypeAdapter(Post),
    SourceKind.FACTS: TypeAdapter(Triple),
    SourceKind.FORUM: TypeAdapter(Topic),
    **dict.fromkeys((SourceKind.FAQ, SourceKind.DOCUMENT), TypeAdapter(ThreadDraft)),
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
    """Nobody chose to share it: it is a private chat in an export of many, or the folder of a file that was named."""
    is_whole: bool = False
    """It was read in full, so an entry that it no longer has is to be removed."""
    base_url: str | None = None


class Spool:
    def __init__(self, progress: Progress = lambda *_: None) -> None:
        self.sources: dict[str, Found] = {}
        self.skipped: Counter[str] = Counter()
        self.notes: dict[str, None] = {}
        self._progress = progress
        self._added = 0
        self._documents: dict[str, dict[str, bool]] = defaultdict(dict)
        self._database = scratch_database(
            "CREATE TABLE items (source, key, position, item, UNIQUE (source, key));"
            "CREATE INDEX in_order ON items (source, position);"
        )

    def add(self, source: Found, item: Item, position: float = 0) -> None:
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

    def replace_document(self, source: Found, name: str, passages: Sequence[ThreadDraft], *, was_held: bool) -> None:
        """Its stored passages are to give way to these, which are none if the document is gone."""
        if passages or was_held:
            self.sources.setdefault(source.key, source)
            self._documents[source.key][name] = bool(passages)
        for passage in passages:
            self.add(source, passage)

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

    def drops(self, source: Found, key: str) -> bool:
        """Whether the stored thread with this key is to be removed."""
        was_read = source.is_whole or document_of(key) in self._documents[source.key]
        return was_read and not self.has(source, key)

    def items(self, source: Found) -> Iterator[Any]:
        return map(_ADAPTERS[source.kind].validate_json, self._packed(source))

    def digest(self, source: Found) -> str:
        gone = (name for name, has_passages in self._documents[source.key].items() if not has_passages)
        digest = hashlib.sha256("".join(gone).encode())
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


def _headline(item: Item) -> str:
    if isinstance(item, ThreadDraft) and item.position is not None:
        return item.answers[0].text
    return item.text if isinstance(item, Post) else item.title if isinstance(item, Topic) else item.question
