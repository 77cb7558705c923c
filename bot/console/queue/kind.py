"""What a kind of item in the review queue consists of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import Select, exists
from sqlalchemy.orm import Session

from bot.console.scope import Scope
from bot.console.visit import Visit
from knowledge.tables.audit import AuditRecord
from knowledge.tables.console import Dismissal

RECENT = timedelta(days=30)
MOST = 100
_DISMISSED_FOR = timedelta(days=365)

Waiting = Select[Any, Any, Any, Any]


class Item(NamedTuple):
    id: int
    text: str
    source_id: int | None
    at: datetime | None


@dataclass(frozen=True)
class Choice:
    key: str
    """Its keyboard shortcut, and its name in forms: "y" agrees, "n" disagrees, "r" writes and "e" is done."""
    label: str
    act: Callable[[Visit, Any, str], Sequence[AuditRecord]]
    """Called with the item's subject and what the moderator wrote."""
    applies: Callable[[Visit, Any], bool] = lambda visit, subject: True

    @property
    def takes_text(self) -> bool:
        return self.key == "r"


@dataclass(frozen=True)
class Kind:
    name: str
    title: str
    prompt: str
    """What the moderator is asked to decide."""
    waiting: Callable[[Scope, datetime], Waiting]
    """Selects the columns of `Item`, the most useful first, and only what the person may act on."""
    load: Callable[[Visit, int], Any]
    """Returns an item's subject, for its template and its choices."""
    template: str
    """The file in templates/queue that shows the subject."""
    choices: Sequence[Choice]

    def items(self, session: Session, scope: Scope, now: datetime, only: int | None = None) -> list[Item]:
        query = self.waiting(scope, now)
        item_id = query.selected_columns[0]
        dismissed = exists().where(
            Dismissal.kind == self.name, Dismissal.subject_id == item_id, Dismissal.dismissed_at > now - _DISMISSED_FOR
        )
        query = query.where(~dismissed) if only is None else query.where(~dismissed, item_id == only)
        return [Item(*row) for row in session.execute(query.limit(MOST))]

    def choices_for(self, visit: Visit, item: Item, subject: object) -> Mapping[str, Choice]:
        """Every item can be dismissed, unless its kind has its own way to be done."""
        choices = {choice.key: choice for choice in self.choices if choice.applies(visit, subject)}
        choices.setdefault("e", Choice("e", "Dismiss", lambda *_: [self.dismiss(visit, item.id, item.source_id)]))
        return choices

    def dismiss(self, visit: Visit, item_id: int, source_id: int | None) -> AuditRecord:
        with visit.curator.editing("Dismissed an item") as edit:
            edit.concerning(source_id)
            edit.put(Dismissal, {"kind": self.name, "subject_id": item_id}, dismissed_at=visit.now)
        return edit.record
