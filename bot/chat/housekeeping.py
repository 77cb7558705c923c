"""Let what is old or erased go."""

from contextlib import nullcontext
from datetime import datetime, timedelta

from sqlalchemy import delete, update

from bot.chat.context import Bot
from knowledge import snapshots
from knowledge.privacy import erase_older_than, list_forgotten, reapply_forgetting
from knowledge.tables.delivery import Delivery, Incoming, Outgoing, Step
from knowledge.tables.state import State

# The promise is a day. This leaves room for a few more tries.
_SCRUB_EVERY = timedelta(hours=20)
_REDELIVERED_WITHIN = timedelta(days=7)
_SCRUBBED = "scrubbed"


def tidy(bot: Bot) -> None:
    """Apply the retention setting, drop spent rows, and clear erased text out of the database's files."""
    now = bot.clock()
    snapshots.expire(bot.community.home, now)
    list_forgotten(bot.community)
    # A worker may have died while it was forgetting someone.
    reapply_forgetting(bot.community)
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
    with nullcontext() if bot.database.is_postgresql else bot.lobby.holding():
        is_scrubbed = bot.database.scrub()
    if is_scrubbed:
        with bot.database.write() as session:
            session.merge(State(name=_SCRUBBED, value={"time": now.isoformat()}))
