"""The texts that facts are looked for in: every message, and the answers that are not made of messages."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from knowledge.community import Community
from knowledge.ranking import offerable
from knowledge.store import is_live
from knowledge.tables.imports import Import
from knowledge.tables.messages import Message
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Thread

_READ_AT_ONCE = 200


@dataclass(frozen=True, slots=True)
class Text:
    source_id: int
    text: str
    heading: str = ""
    answer_id: int | None = None
    message_id: int | None = None

    def is_current(self, session: Session) -> bool:
        row = session.get(Answer, self.answer_id) if self.answer_id else session.get(Message, self.message_id)
        return row is not None and row.text == self.text


class Texts:
    """The newest come first. They are read in batches, so that no snapshot is held while a model runs."""

    def __init__(self, community: Community) -> None:
        self._database = community.database
        is_searched = Source.kind.not_in([SourceKind.DIRECT, SourceKind.FACTS])
        importing = select(Import.source_id).where(Import.finished_at.is_(None))
        self._messages = (
            select(Message.id, Message.source_id, Message.text)
            .join(Source)
            .where(is_searched, ~Message.is_tombstone, Source.id.not_in(importing))
        )
        self._answers = (
            select(Answer.id, Thread.source_id, Answer.text, Answer.message_keys, Thread.question, Source.kind)
            .join_from(Answer, Thread)
            .join(Source)
            .where(is_searched, is_live(), offerable(community.clock()))
        )

    def count(self) -> int:
        with self._database.read() as session:
            counts = (select(func.count()).select_from(each.subquery()) for each in (self._answers, self._messages))
            return sum(session.scalar(count) or 0 for count in counts)

    def batches(self) -> Iterator[tuple[int, list[Text]]]:
        """With each comes the number of rows that were read for it."""
        for rows in self._pages(self._answers):
            yield len(rows), [_passage(row) for row in rows if not row.message_keys]
        for rows in self._pages(self._messages):
            yield len(rows), [Text(row.source_id, row.text, message_id=row.id) for row in rows]

    def _pages(self, query: Select[*tuple[Any, ...]]) -> Iterator[list[Any]]:
        number = query.selected_columns.id
        page = query = query.order_by(number.desc()).limit(_READ_AT_ONCE)
        while True:
            with self._database.read() as session:
                rows = list(session.execute(page))
            if not rows:
                return
            yield rows
            page = query.where(number < rows[-1].id)


def _passage(row: Any) -> Text:
    heading = row.question.rpartition(" › ")[2] if row.kind is SourceKind.DOCUMENT else ""
    return Text(row.source_id, row.text, heading, answer_id=row.id)
