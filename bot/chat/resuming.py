"""Keep a restored database from saying again what the bot may have said since its backup was taken."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta

from pydantic import ValidationError
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from bot.chat import inbox, outbox
from bot.chat.backfill import RESTORED
from bot.chat.referrals import REFERRED
from bot.events import Pressed, Said
from knowledge.tables.console import DigestReader
from knowledge.tables.delivery import Delivery, Incoming, Outgoing, Purpose, Step
from knowledge.tables.quizzes import QuizRequest
from knowledge.tables.state import State

_WEEK = timedelta(days=7)
# A command whose reply is taken is not run, and these must be.
_ERASING = ("forget", "forgetme")


def hush(session: Session, now: datetime, used_keys: Iterable[str]) -> None:
    """`used_keys` are the outbox's keys in the database that is being replaced, if that can be read."""
    unsent = update(Outgoing).where(Outgoing.state.in_([Delivery.WAITING, Delivery.SENDING]))
    session.execute(unsent.values(state=Delivery.UNCONFIRMED, notice=None))
    session.execute(delete(QuizRequest))
    for name in (RESTORED, REFERRED):
        session.merge(State(name=name, value={"time": now.isoformat()}))
    for reader in session.scalars(select(DigestReader).where(DigestReader.due_at <= now)):
        reader.due_at += _WEEK * ((now - reader.due_at) // _WEEK + 1)

    keys = set(used_keys)
    waiting = select(Incoming).where(Incoming.step.in_([Step.RESPOND, Step.LEARN, Step.OVERHEAR]))
    for row in session.scalars(waiting).all():
        # An event that cannot be read is never answered either.
        with suppress(ValidationError):
            match inbox.EVENT.validate_python(row.event):
                case Pressed():
                    row.step, row.event, row.claimed_until = Step.DONE, None, None
                case Said() as said if said.command not in _ERASING:
                    # It is still learned from.
                    keys.update(outbox.reply_key(row.chat_key, post.key) for post in (said.post, said.target) if post)
    session.add_all(
        Outgoing(key=key, purpose=Purpose.NOTICE, state=Delivery.CANCELLED, created_at=now, due_at=now)
        for key in keys.difference(session.scalars(select(Outgoing.key)))
    )
