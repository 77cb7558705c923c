"""Metrics of the whole installation, read from the database. Their labels are fixed words, never names or text."""

import threading
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from itertools import product

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import func, select
from sqlalchemy.exc import DBAPIError
from sqlalchemy.orm import Session

from bot.chat.manners import Quiet
from knowledge.community import Community
from knowledge.decision import Reason
from knowledge.tables.delivery import Delivery, Incoming, Outgoing, Step
from knowledge.tables.log import LoggedDecision, Outcome

_OPEN_STEPS = [step for step in Step if step is not Step.DONE]


class Figures(Collector):
    def __init__(self, community: Community) -> None:
        self._community = community
        # Prometheus misses the first rise of a series that was not there before.
        kinds = [*product(Outcome, Reason), *product([Outcome.SILENT], Quiet)]
        self._decisions: Counter[tuple[str, str]] = Counter(dict.fromkeys(kinds, 0))
        self._lock = threading.Lock()
        with community.database.read() as session:
            self._counted = session.scalar(select(func.max(LoggedDecision.id))) or 0

    def collect(self) -> list[Metric]:
        now = self._community.clock()
        try:
            with self._lock, self._community.database.read() as session:
                figures = [*_inbox(session, now), *_outbox(session, now), self._count_decisions(session)]
        except DBAPIError:
            figures = []
        return [GaugeMetricFamily("askedbefore_database_up", "Whether it could be read.", int(bool(figures))), *figures]

    def _count_decisions(self, session: Session) -> Metric:
        """Only new rows are read, so the counts cost little and do not fall when the log is erased."""
        kind = (LoggedDecision.outcome, LoggedDecision.reason)
        new = select(*kind, func.count(), func.max(LoggedDecision.id)).where(LoggedDecision.id > self._counted)
        for outcome, reason, count, latest in session.execute(new.group_by(*kind)).all():
            self._decisions[outcome, reason] += count
            self._counted = max(self._counted, latest)
        family = CounterMetricFamily("askedbefore_decisions", "Logged decisions.", labels=["outcome", "reason"])
        for labels, count in self._decisions.items():
            family.add_metric(labels, count)
        return family


def _inbox(session: Session, now: datetime) -> Iterator[Metric]:
    open_events = select(Incoming.step, func.count(), func.min(Incoming.due_at)).where(Incoming.step.in_(_OPEN_STEPS))
    rows = {step: (count, due_at) for step, count, due_at in session.execute(open_events.group_by(Incoming.step))}
    depth = GaugeMetricFamily("askedbefore_inbox_events", "Events, by their next step.", labels=["step"])
    age = GaugeMetricFamily("askedbefore_inbox_age_seconds", "How long the oldest has been due.", labels=["step"])
    for step in _OPEN_STEPS:
        count, due_at = rows.get(step, (0, None))
        depth.add_metric([step], count)
        if step is not Step.SET_ASIDE:
            age.add_metric([step], _seconds(due_at, now))
    yield from (depth, age)
    received = session.scalar(select(func.max(Incoming.id))) or 0
    yield CounterMetricFamily("askedbefore_received_events", "Events that have entered the inbox.", received)


def _outbox(session: Session, now: datetime) -> Iterator[Metric]:
    counts = dict(session.execute(select(Outgoing.state, func.count()).group_by(Outgoing.state)).all())
    states = GaugeMetricFamily("askedbefore_outbox_messages", "The bot's messages, by state.", labels=["state"])
    for state in Delivery:
        states.add_metric([state], counts.get(state, 0))
    yield states
    oldest = session.scalar(select(func.min(Outgoing.created_at)).where(Outgoing.state == Delivery.WAITING))
    yield GaugeMetricFamily("askedbefore_outbox_age_seconds", "How long the oldest has waited.", _seconds(oldest, now))


def _seconds(since: datetime | None, now: datetime) -> float:
    return max(0, (now - since).total_seconds()) if since else 0
