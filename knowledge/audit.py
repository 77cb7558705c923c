"""Make changes that go into the audit trail, and undo them."""

from collections.abc import Collection, Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, TypeVar

from sqlalchemy import Enum, inspect, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from knowledge.changes import note_changes
from knowledge.community import Community
from knowledge.errors import InputError
from knowledge.posts import Author
from knowledge.store import delete_threads
from knowledge.tables.audit import AuditRecord
from knowledge.tables.base import Base, Moment
from knowledge.tables.threads import Answer, Duplicate, DuplicateState, Entry, Phrasing, Thread

OPERATOR = Author("console:operator", None)

Row = TypeVar("Row", bound=Base)
Values = dict[str, Any]

_GONE = "That is no longer there, or it belongs to a source that you do not moderate."
_CHANGED = "That has been changed again since, so undo the later change first."


@dataclass(frozen=True)
class Editor:
    """Someone who makes changes, and the sources that they may change."""

    community: Community
    person: Author
    source_ids: Container[int | None]
    """With None for what belongs to no source, such as a question from the command line."""

    @contextmanager
    def editing(self, summary: str) -> Iterator["Edit"]:
        """One transaction and one audit record. The summary says what was done, and quotes nobody."""
        with self.community.database.write() as session:
            record = AuditRecord(made_at=self.community.clock(), person_key=self.person.key, summary=summary, steps=[])
            edit = Edit(session, record, self.source_ids)
            yield edit
            session.add(record)
            note_changes(session, edit.thread_ids)

    def undo(self, record_id: int) -> AuditRecord:
        """Put back what a change altered, unless it has been altered again."""
        with self.editing("Undid a change") as edit:
            record = edit.session.get(AuditRecord, record_id)
            if record is None:
                raise InputError(_GONE)
            edit.concerning(record.source_id)
            if record.undone_at or not record.steps:
                raise InputError("That has been undone already." if record.undone_at else "That cannot be undone.")
            try:
                for step in reversed(record.steps):
                    edit.revert(record, step)
                    edit.session.flush()
            except IntegrityError:
                raise InputError("That cannot be undone, because a part of it has been deleted.") from None
            record.undone_at = edit.record.made_at
            edit.record.summary = f"Undid: {record.summary[0].lower()}{record.summary[1:]}"
        return edit.record


class Edit:
    """Alters rows and remembers their earlier state. Never `set` or `remove` text: it would stay in the trail."""

    def __init__(self, session: Session, record: AuditRecord, source_ids: Container[int | None]) -> None:
        self.session = session
        self.record = record
        self.thread_ids: set[int] = set()
        self._source_ids = source_ids

    def concerning(self, source_id: int | None) -> None:
        """Refuse a source that the editor may not change. Whoever moderates the first one can read the record."""
        if source_id not in self._source_ids:
            raise InputError(_GONE)
        self.record.source_id = self.record.source_id or source_id

    def get(self, table: type[Row], key: object) -> Row:
        row = self.session.get(table, key)
        if row is None:
            raise InputError(_GONE)
        return row

    def thread(self, thread_id: int) -> Thread:
        thread = self.get(Thread, thread_id)
        self.concerning(thread.source_id)
        self.record.thread_id = self.record.thread_id or thread.id
        return thread

    def answer(self, answer_id: int) -> Answer:
        answer = self.get(Answer, answer_id)
        self.thread(answer.thread_id)
        self.record.answer_id = answer.id
        return answer

    def threads_of(self, entry_id: int) -> list[Thread]:
        """Return those of an entry's threads that the editor may change."""
        mine = [thread for thread in self.get(Entry, entry_id).threads if thread.source_id in self._source_ids]
        if not mine:
            raise InputError(_GONE)
        return [self.thread(thread.id) for thread in mine]

    def set(self, row: Base, **values: object) -> None:
        if changed := [name for name, value in values.items() if getattr(row, name) != value]:
            before = _values(row, changed)
            for name in changed:
                setattr(row, name, values[name])
            self._step(row, before=before, after=_values(row, changed))

    def add(self, row: Row) -> Row:
        self.session.add(row)
        self.session.flush()
        self._step(row, before=None, after={})
        return row

    def put(self, table: type[Base], key: Values, **values: object) -> None:
        """Set the values of a row, adding it if need be."""
        if row := self.session.get(table, key):
            self.set(row, **values)
        else:
            self.add(table(**key, **values))

    def remove(self, row: Base) -> None:
        """Undoing this adds the row under a new id, since SQLite may have given the old one away."""
        self._step(row, before=_values(row, set(row.__table__.columns.keys()) - {"id"}), after=None)
        self.session.delete(row)

    def retitle(self, thread: Thread, old: Phrasing, new: Phrasing) -> None:
        thread.question = new.text
        self._step(thread, before={}, after={}, title=old.id)

    def revert(self, record: AuditRecord, step: Values) -> None:
        table = next(m.class_ for m in Base.registry.mappers if m.class_.__tablename__ == step["table"])
        row = self.session.get(table, step["key"])
        if "chat_id" in step["key"]:
            self.concerning(step["key"]["chat_id"])
        if step["after"] is None:
            self.session.merge(table(**_parsed(table, step["before"])))
        elif row is None:
            return
        elif isinstance(row, Thread):
            self._revert_thread(record, step, self.thread(row.id))
        elif isinstance(row, Duplicate) and row.state is DuplicateState.MERGED:
            row.state = DuplicateState.DISTINCT
        else:
            self._restore(row, step)

    def _revert_thread(self, record: AuditRecord, step: Values, thread: Thread) -> None:
        if step["before"] is None:
            standing = select(AuditRecord.steps).where(
                AuditRecord.id > record.id, AuditRecord.thread_id == thread.id, AuditRecord.undone_at.is_(None)
            )
            if any(self.session.scalars(standing)):
                raise InputError(_CHANGED)
            self.record.thread_id = None
            delete_threads(self.session, [thread.id])
            return
        if entry_id := step["before"].get("entry_id"):
            # An entry is cleared away once it is empty.
            self.session.merge(Entry(id=entry_id))
            self.session.flush()
        if "title" in step:
            thread.question = self.get(Phrasing, step["title"]).text
        self._restore(thread, step)

    def _restore(self, row: Base, step: Values) -> None:
        if _values(row, step["after"]) != step["after"]:
            raise InputError(_CHANGED)
        if isinstance(row, Answer | Phrasing):
            self.thread(row.thread_id)
        self._touch(row)
        if step["before"] is None:
            self.session.delete(row)
        else:
            for name, value in _parsed(type(row), step["before"]).items():
                setattr(row, name, value)

    def _step(self, row: Base, **step: object) -> None:
        key = _values(row, [column.name for column in inspect(type(row)).primary_key])
        self.record.steps.append({"table": row.__tablename__, "key": key, **step})
        self._touch(row)

    def _touch(self, row: Base) -> None:
        if isinstance(row, Thread | Answer | Phrasing):
            self.thread_ids.add(row.id if isinstance(row, Thread) else row.thread_id)


def _values(row: Base, names: Collection[str]) -> Values:
    values = {name: getattr(row, name) for name in names}
    return {name: value.timestamp() if isinstance(value, datetime) else value for name, value in values.items()}


def _parsed(table: type[Base], values: Values) -> Values:
    def parse(kind: object, value: Any) -> Any:
        if isinstance(kind, Moment):
            return datetime.fromtimestamp(value, UTC)
        return kind.enum_class(value) if isinstance(kind, Enum) and kind.enum_class else value

    columns = table.__table__.columns
    return {name: None if value is None else parse(columns[name].type, value) for name, value in values.items()}
