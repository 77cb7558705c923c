"""Commit events before they are acknowledged, and hand them to workers, one chat to one worker at a time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from sqlalchemy import or_, select, update
from sqlalchemy.orm import Session

from bot.events import Event, Said
from knowledge.community import Community
from knowledge.learning.messages import storable
from knowledge.posts import Post
from knowledge.tables.delivery import Incoming, Step

EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])
_LEASE = timedelta(minutes=5)
# The steps by urgency, each with the most events that are taken together. A question waits for one batch at most.
_BATCHES = {Step.RESPOND: 1, Step.LEARN: 25, Step.OVERHEAR: 1, Step.BACKFILL: 25}


@dataclass(frozen=True)
class Claim:
    """Events of one chat, in order, that are all at the same step."""

    rows: Sequence[Incoming]

    @property
    def first(self) -> Incoming:
        return self.rows[0]

    def events(self) -> list[Event]:
        # The chat may have been given a new id since.
        return [replace(EVENT.validate_python(row.event), chat_key=row.chat_key) for row in self.rows]


def accept(community: Community, events: Sequence[tuple[str, Event]], step: Step = Step.RESPOND) -> int:
    """Store the events whose keys are new, and return their number."""
    rows = {key: _row(key, event, step, community.clock()) for key, event in events}
    with community.database.write() as session:
        known = set(session.scalars(select(Incoming.key).where(Incoming.key.in_(rows))))
        session.add_all(row for key, row in rows.items() if key not in known)
    return len(rows) - len(known)


def stored_form(event: Event) -> Any:
    if isinstance(event, Said):
        # The message that it replies to is kept only where it is needed, since deleting it would not reach this copy.
        target = event.target if event.command or not event.post.text.strip() else None
        event = replace(event, post=_masked(event.post), target=target and _masked(target))
    return EVENT.dump_python(event, mode="json")


def claim(community: Community, platform_names: Collection[str]) -> Claim | None:
    """Take the most urgent work. The attempt is counted now, since an event may kill the process."""
    now = community.clock()
    with community.database.read() as session:
        if not _next(session, platform_names, now):
            return None
    with community.database.write() as session:
        rows = _next(session, platform_names, now)
        for row in rows:
            row.attempts += 1
            row.claimed_until = now + _LEASE
    return Claim(rows) if rows else None


def advance(session: Session, row: Incoming, step: Step, due_at: datetime) -> None:
    values = {"step": step, "due_at": due_at, "attempts": 0, "claimed_until": None}
    forgotten = {"event": None, "person_key": None} if step is Step.DONE else {}
    # Its author may have been forgotten meanwhile, which ends it.
    session.execute(update(Incoming).filter_by(id=row.id, step=row.step).values(values | forgotten))


def release(session: Session, claim: Claim) -> None:
    """Give back events that failed."""
    session.execute(update(Incoming).where(Incoming.id.in_(row.id for row in claim.rows)).values(claimed_until=None))


def postpone(session: Session, claim: Claim, until: datetime) -> None:
    """Make the whole chat wait, through no fault of these events."""
    claimed = update(Incoming).where(Incoming.id.in_(row.id for row in claim.rows))
    session.execute(claimed.values(claimed_until=until, attempts=Incoming.attempts - 1))


def release_all(session: Session) -> None:
    session.execute(update(Incoming).where(Incoming.claimed_until.is_not(None)).values(claimed_until=None))


def drop_older_copies(session: Session, chat_key: str, message_key: str) -> None:
    """After an edit or a deletion, nothing more is done with what a message used to say."""
    copies = update(Incoming).where(Incoming.chat_key == chat_key, Incoming.message_key == message_key)
    session.execute(copies.where(Incoming.step != Step.RESPOND).values(step=Step.DONE, event=None, person_key=None))


def _next(session: Session, platform_names: Collection[str], now: datetime) -> Sequence[Incoming]:
    if not platform_names:
        return []
    free = select(Incoming).where(
        Incoming.due_at <= now,
        Incoming.chat_key.not_in(select(Incoming.chat_key).where(Incoming.claimed_until > now).correlate(None)),
        or_(*(Incoming.chat_key.startswith(f"{name}:") for name in platform_names)),
    )
    for step, size in _BATCHES.items():
        waiting = free.where(Incoming.step == step).order_by(Incoming.id)
        if first := session.scalar(waiting.limit(1)):
            # After a failure, events go one by one, so that only the one at fault is set aside.
            together = waiting.where(Incoming.chat_key == first.chat_key, Incoming.attempts == 0).limit(size)
            return [first] if first.attempts or size == 1 else session.scalars(together).all()
    return []


def _row(key: str, event: Event, step: Step, now: datetime) -> Incoming:
    row = Incoming(key=key, chat_key=event.chat_key, event=stored_form(event), received_at=now, due_at=now, step=step)
    if isinstance(event, Said):
        row.message_key, row.person_key = event.post.key, event.author_key
    return row


def _masked(post: Post) -> Post:
    return replace(post, text=storable(post.text))
