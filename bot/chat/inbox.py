"""Commit events before they are acknowledged, and hand them to workers, one chat to one worker at a time."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import cache
from itertools import takewhile
from typing import Annotated, Any

from pydantic import Field, TypeAdapter
from sqlalchemy import ColumnElement, Select, bindparam, insert, or_, select, update
from sqlalchemy.orm import Session

from bot.events import Event, PeopleChanged, Said, in_chat
from knowledge.community import Community
from knowledge.learning.messages import storable
from knowledge.posts import Post
from knowledge.tables.delivery import Incoming, Step

EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="kind")])
# A dead worker's claims come back within seconds. This is for one that hangs.
_LEASE = timedelta(minutes=5)
_TALK_WAITS = timedelta(seconds=2)
# The steps by urgency, each with how long an event must have been due, and the most that are taken together.
# In a busy chat there is always something to learn, so the newest of it gives way, and gathers into larger batches.
_TURNS = (
    (Step.RESPOND, timedelta(), 100),
    (Step.LEARN, _TALK_WAITS, 100),
    (Step.OVERHEAR, timedelta(), 100),
    (Step.LEARN, timedelta(), 100),
    (Step.BACKFILL, timedelta(), 25),
)
_UNCLAIMED = {"claimed_until": None, "claimed_by": None}
_ENDED = {"step": Step.DONE, "event": None, "person_key": None}


@dataclass(frozen=True)
class Claim:
    """Events of one chat, in order, that are all at the same step."""

    rows: Sequence[Incoming]

    @property
    def first(self) -> Incoming:
        return self.rows[0]

    @property
    def still_held(self) -> ColumnElement[bool]:
        """A worker that was taken for dead must not undo what its successor did."""
        return Incoming.id.in_([row.id for row in self.rows]) & (Incoming.claimed_by == self.first.claimed_by)

    def events(self) -> list[Event]:
        return [in_chat(EVENT.validate_python(row.event), row.chat_key) for row in self.rows]


def accept(community: Community, events: Sequence[tuple[str, Event]], step: Step = Step.RESPOND) -> int:
    """Store the events whose keys are new, and return their number."""
    rows = {key: _row(key, event, step, community.clock()) for key, event in events}
    with community.database.write() as session:
        known = set(session.scalars(select(Incoming.key).where(Incoming.key.in_(rows))))
        if new := [row for key, row in rows.items() if key not in known]:
            session.connection().execute(insert(Incoming), new)
    return len(new)


def stored_form(event: Event) -> Any:
    if isinstance(event, Said):
        # The message that it replies to is kept only where it is needed, since deleting it would not reach this copy.
        target = event.target if event.command or not event.post.text.strip() else None
        event = replace(event, post=_masked(event.post), target=target and _masked(target))
    return EVENT.dump_python(event, mode="json")


def claim(community: Community, platform_names: Collection[str], worker: str) -> Claim | None:
    """Take the most urgent work. The attempt is counted now, since an event may kill the process."""
    names = tuple(platform_names)
    # Idle workers must not queue for the write lock.
    with community.database.read() as session:
        if not (names and session.scalar(_any_waiting(names), {"now": community.clock()})):
            return None
    with community.database.write() as session:
        now = community.clock()
        rows = _next(session, names, now)
        for row in rows:
            row.attempts, row.claimed_until, row.claimed_by = row.attempts + 1, now + _LEASE, worker
    return Claim(rows) if rows else None


def must_give_way(community: Community, platform_names: Collection[str], chat_key: str) -> bool:
    """Whether the holder of a chat should put down its batch: a deletion, a question or an answer may be waiting."""
    now, is_ours = community.clock(), (Incoming.chat_key == chat_key) | _in_free_chat(platform_names)
    waiting = select(Incoming.event, Incoming.due_at).where(Incoming.step == Step.RESPOND, Incoming.due_at <= now)
    with community.database.read() as session:
        rows = session.execute(waiting.where(is_ours), {"now": now}).all()
    return any(due_at <= now - _TALK_WAITS or not _is_talk(event) for event, due_at in rows)


def advance(session: Session, claim: Claim, steps: Sequence[Step], overhear_after: timedelta) -> None:
    """Move each event to its next step, unless it was ended meanwhile, as when its author is forgotten."""
    held = set(session.scalars(select(Incoming.id).where(claim.still_held, Incoming.step == claim.first.step)))
    changes = [
        {"id": row.id, "step": step, "due_at": row.received_at + overhear_after * (step is Step.OVERHEAR)}
        | (_ENDED if step is Step.DONE else {})
        for row, step in zip(claim.rows, steps, strict=True)
        if row.id in held
    ]
    session.execute(update(Incoming), sorted(changes, key=len))
    _change(session, claim.still_held, **_UNCLAIMED, attempts=0)


def release(session: Session, which: ColumnElement[bool]) -> None:
    """Give back events that failed, or whose worker died."""
    _change(session, Incoming.claimed_until.is_not(None) & which, **_UNCLAIMED)


def postpone(session: Session, which: ColumnElement[bool], until: datetime | None) -> None:
    """Give back events that are not at fault. Their whole chat waits until then."""
    claimed = Incoming.claimed_until.is_not(None) & which
    _change(session, claimed, claimed_until=until, claimed_by=None, attempts=Incoming.attempts - 1)


def put_aside(session: Session, claim: Claim, until: datetime) -> None:
    """Make these events wait, while the rest of their chat goes on."""
    _change(session, claim.still_held, **_UNCLAIMED, attempts=Incoming.attempts - 1, due_at=until)


def drop_older_copies(session: Session, chat_key: str, message_key: str) -> None:
    """After an edit or a deletion, nothing more is done with what a message used to say."""
    was_put_aside = (Incoming.due_at > Incoming.received_at) & Incoming.claimed_until.is_(None)
    copies = (Incoming.chat_key == chat_key) & (Incoming.message_key == message_key)
    _change(session, copies & ((Incoming.step != Step.RESPOND) | was_put_aside), **_ENDED)


def _change(session: Session, which: ColumnElement[bool], **values: Any) -> None:
    session.connection().execute(update(Incoming).where(which).values(values))


def _next(session: Session, platform_names: tuple[str, ...], now: datetime) -> Sequence[Incoming]:
    for step, age, size in _TURNS:
        bounds = {"step": step, "due": now - age, "now": now, "size": size}
        if rows := session.scalars(_waiting(platform_names), bounds).all():
            return list(takewhile(_may_go_together, rows)) or rows[:1]
    return []


def _may_go_together(row: Incoming) -> bool:
    """After a failure, events go one by one, so that only the one at fault is set aside."""
    return not row.attempts and (row.step is not Step.RESPOND or _is_talk(row.event))


@cache
def _waiting(platform_names: tuple[str, ...]) -> Select[Incoming]:
    """The events at a step in the free chat that has the oldest of them."""
    due = (Incoming.step == bindparam("step"), Incoming.due_at <= bindparam("due"))
    oldest = select(Incoming.chat_key).where(*due, _in_free_chat(platform_names)).order_by(Incoming.id)
    # The empty string keeps the database from going through all that the chat has said this week.
    is_there = Incoming.chat_key + "" == oldest.limit(1).correlate(None).scalar_subquery()
    return select(Incoming).where(*due, is_there).order_by(Incoming.id).limit(bindparam("size"))


@cache
def _any_waiting(platform_names: tuple[str, ...]) -> Select[int]:
    due = (Incoming.step.in_({step for step, *_ in _TURNS}), Incoming.due_at <= bindparam("now"))
    return select(Incoming.id).where(*due, _in_free_chat(platform_names)).order_by(Incoming.step).limit(1)


def _in_free_chat(platform_names: Collection[str]) -> ColumnElement[bool]:
    taken = select(Incoming.chat_key).where(Incoming.claimed_until > bindparam("now")).correlate(None)
    return Incoming.chat_key.not_in(taken) & or_(*(Incoming.chat_key.startswith(f"{name}:") for name in platform_names))


def _is_talk(event: Any) -> bool:
    """Whether it is a new message among members, which changes nothing for the events behind it."""
    concerns_bot = ("is_direct", "mentions_bot", "replies_to_bot", "command", "is_edit")
    return event["kind"] == "said" and not any(map(event.get, concerns_bot))


def _row(key: str, event: Event, step: Step, now: datetime) -> dict[str, Any]:
    said = event if isinstance(event, Said) else None
    # It has to outlast the event, for the workers that did not handle that.
    changed_person = event.person_key if isinstance(event, PeopleChanged) else None
    return {
        "key": key,
        "chat_key": event.chat_key,
        "message_key": said.post.key if said else changed_person,
        "person_key": said and said.author_key,
        "event": stored_form(event),
        "received_at": now,
        "due_at": now,
        "step": step,
    }


def _masked(post: Post) -> Post:
    return replace(post, text=storable(post.text))
