"""The chores that come round."""

from datetime import datetime, timedelta

from sqlalchemy import delete, select, update

from bot.chat.context import Bot
from knowledge.learning.chat import relearn
from knowledge.privacy import erase_older_than, scrub
from knowledge.roles import RELEARN
from knowledge.tables.delivery import Delivery, Incoming, Outgoing, Step
from knowledge.tables.state import State

# The promise is a day. This leaves room for a few more tries.
_SCRUB_EVERY = timedelta(hours=20)
_REDELIVERED_WITHIN = timedelta(days=7)
_SCRUBBED = "scrubbed"


def tidy(bot: Bot) -> None:
    """Apply the retention setting, drop spent rows, and clear erased text out of the database's files."""
    now = bot.clock()
    if days := bot.settings.retention_days:
        erase_older_than(bot.community, now - timedelta(days=days))
    with bot.database.write() as session:
        state = session.get(State, _SCRUBBED)
        if state is None:
            session.add(State(name=_SCRUBBED, value={"time": now.isoformat()}))
        if state is None or now - datetime.fromisoformat(state.value["time"]) < _SCRUB_EVERY:
            return
        spent = now - _REDELIVERED_WITHIN
        session.execute(update(Incoming).filter_by(step=Step.SET_ASIDE).values(event=None, person_key=None))
        session.execute(delete(Incoming).where(Incoming.step == Step.DONE, Incoming.received_at < spent))
        unneeded = delete(Outgoing).where(Outgoing.decision_id.is_(None), ~Outgoing.citations.any())
        session.execute(unneeded.where(Outgoing.state != Delivery.WAITING, Outgoing.created_at < spent))
    if scrub(bot.database):
        with bot.database.write() as session:
            session.merge(State(name=_SCRUBBED, value={"time": now.isoformat()}))


def weigh_staff_again(bot: Bot) -> None:
    with bot.database.read() as session:
        names = session.scalars(select(State.name).where(State.name.startswith(RELEARN))).all()
    for name in names:
        with bot.database.write() as session:
            session.execute(delete(State).filter_by(name=name))
        relearn(bot.community, int(name.removeprefix(RELEARN)))
