"""Count what was asked in a period, and what became of it."""

import statistics
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum

from sqlalchemy import ColumnElement, case, extract, select
from sqlalchemy.orm import Session

from bot.console.scope import Scope, imported
from knowledge.decision import Reason
from knowledge.ranking import LIKELY, offerable
from knowledge.tables.log import LoggedDecision as Logged
from knowledge.tables.log import Outcome, Verdict
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Origin, Reuse, Review, Thread

_TOP = 7
_DAY = 86_400


class By(StrEnum):
    BOT = "bot"
    PEOPLE = "people"
    NOBODY = "nobody"


@dataclass(slots=True)
class _Asking:
    at: int
    entry_id: int | None
    thread_id: int | None = None
    decision_id: int | None = None
    by: By = By.NOBODY
    wait: int | None = None


@dataclass(frozen=True)
class Topic:
    """A question in the words of the latest member who asked it."""

    text: str
    times: int
    entry_id: int | None
    decision_id: int | None


@dataclass(frozen=True)
class Figures:
    days: Sequence[date]
    daily: dict[By, list[int]]
    helpful: int
    wrong: int
    waits: dict[By, list[int]]
    """The seconds from each question to its first answer."""
    repeats: Sequence[Topic]
    gaps: Sequence[Topic]
    experts: Sequence[tuple[str, int]]

    @property
    def asked(self) -> int:
        return sum(map(self.total, By))

    @property
    def unrated(self) -> int:
        return self.total(By.BOT) - self.helpful - self.wrong

    def total(self, by: By) -> int:
        return sum(self.daily[by])

    def median_wait(self, by: By) -> float | None:
        return statistics.median(self.waits[by]) if self.waits[by] else None


def is_a_response() -> ColumnElement[bool]:
    """The condition that an answer served its asker, whether or not it can be used again."""
    unreviewed = Answer.review.is_(None) & (Answer.score >= LIKELY) & (Answer.reuse != Reuse.NO_ANSWER)
    return unreviewed | Answer.review.in_([Review.PICKED, Review.APPROVED])


def count_figures(session: Session, scope: Scope, last_day: date, days: int, chat_id: int | None = None) -> Figures:
    """Count the questions in the log and in the chats' threads, so that an imported history shows too. Days are UTC."""
    end = datetime.combine(last_day + timedelta(days=1), time(), UTC)
    start = end - timedelta(days=days)
    chats = select(Source.id).where(Source.kind == SourceKind.CHAT)
    threads = [scope.owns(Thread.source_id), (Thread.source_id + 0).in_(chats), Thread.origin == Origin.SOURCE]
    threads += [Thread.asked_at >= start, Thread.asked_at < end, imported()]
    logged = [scope.owns(Logged.chat_id), Logged.chat_id + 0 > 0, Logged.reason != Reason.NOT_A_QUESTION]
    logged += [Logged.decided_at >= start, Logged.decided_at < end]
    if chat_id:
        threads.append(Thread.source_id + 0 == chat_id)
        logged.append(Logged.chat_id + 0 == chat_id)

    askings, experts = _from_threads(session, threads)
    _add_decisions(session, logged, askings)
    daily = {by: [0] * days for by in By}
    waits: dict[By, list[int]] = {By.BOT: [], By.PEOPLE: []}
    first = int(start.timestamp())
    for asking in askings.values():
        daily[asking.by][(asking.at - first) // _DAY] += 1
        if asking.wait is not None:
            waits[asking.by].append(max(asking.wait, 0))
    ratings = _ratings(session, logged)
    latest_first = sorted(askings.values(), key=lambda asking: -asking.at)
    return Figures(
        days=[start.date() + timedelta(days=day) for day in range(days)],
        daily=daily,
        helpful=ratings[True],
        wrong=ratings[False],
        waits=waits,
        repeats=[topic for topic in _topics(session, latest_first, _TOP) if topic.times > 1],
        gaps=_gaps(session, scope, latest_first, end),
        experts=experts,
    )


def _from_threads(
    session: Session, conditions: list[ColumnElement[bool]]
) -> tuple[dict[object, _Asking], list[tuple[str, int]]]:
    asked, written = extract("epoch", Thread.asked_at), extract("epoch", Answer.written_at)
    rows = session.connection().execute(
        select(
            Thread.source_id,
            Thread.key,
            asked,
            Thread.entry_id,
            Thread.id,
            Answer.id,
            written,
            Answer.author_key,
            Answer.author_name,
        )
        .outerjoin(Answer, (Answer.thread_id == Thread.id) & is_a_response())
        .where(*conditions)
    )
    askings: dict[object, _Asking] = {}
    helped, names = set(), {}
    for source_id, key, at, entry_id, thread_id, answer_id, written_at, author_key, name in rows:
        asking = askings.setdefault((source_id, key), _Asking(int(at), entry_id, thread_id))
        if answer_id:
            asking.by = By.PEOPLE
            if written_at and (asking.wait is None or written_at - at < asking.wait):
                asking.wait = int(written_at - at)
            if name:
                helped.add((author_key, thread_id))
                names[author_key] = name
    load = Counter(author_key for author_key, _ in helped)
    return askings, [(names[key], times) for key, times in load.most_common(_TOP)]


def _add_decisions(session: Session, conditions: list[ColumnElement[bool]], askings: dict[object, _Asking]) -> None:
    spoke = Logged.outcome == Outcome.ANSWER
    quoted = select(Thread.entry_id).where(Thread.id == Logged.thread_id).scalar_subquery()
    columns = (
        Logged.chat_id,
        Logged.message_key,
        extract("epoch", Logged.decided_at),
        Logged.id,
        spoke,
        case((spoke, quoted)),
    )
    rows = session.connection().execute(select(*columns).where(*conditions))
    for chat_id, key, at, decision_id, answered, entry_id in rows:
        asking = askings.get((chat_id, key)) or askings.setdefault(decision_id, _Asking(int(at), None))
        asking.decision_id = decision_id
        if answered:
            asking.by, asking.entry_id = By.BOT, entry_id or asking.entry_id
            asking.wait = int(at) - asking.at if asking.thread_id else None


def _ratings(session: Session, conditions: list[ColumnElement[bool]]) -> Counter[bool]:
    """A moderator's verdict settles it. Otherwise one report is enough to keep a reply from counting as helpful."""
    verdicts = (
        select(Verdict.decision_id, Verdict.is_right).join(Logged).where(Logged.outcome == Outcome.ANSWER, *conditions)
    )
    last_word = dict(session.execute(verdicts.order_by(Verdict.by_moderator, Verdict.is_right.desc())).all())
    return Counter(last_word.values())


def _gaps(session: Session, scope: Scope, askings: Sequence[_Asking], now: datetime) -> list[Topic]:
    topics = _topics(session, [asking for asking in askings if asking.by is By.NOBODY], 4 * _TOP)
    in_topics = Thread.entry_id.in_([topic.entry_id for topic in topics])
    filled = select(Thread.entry_id).join(Answer).where(in_topics, scope.may_quote(Thread.source_id), offerable(now))
    answered = set(session.scalars(filled))
    return [topic for topic in topics if topic.entry_id not in answered][:_TOP]


def _topics(session: Session, latest_first: Sequence[_Asking], count: int) -> list[Topic]:
    keys = [asking.entry_id or -(asking.decision_id or 0) for asking in latest_first]
    latest = dict(zip(reversed(keys), reversed(latest_first), strict=True))
    top = [(latest[key], times) for key, times in Counter(keys).most_common(count)]
    threads = select(Thread).where(Thread.id.in_([asking.thread_id for asking, _ in top]))
    decisions = select(Logged.id, Logged.text).where(Logged.id.in_([asking.decision_id for asking, _ in top]))
    asked = {thread.id: thread for thread in session.scalars(threads)}
    texts = dict(session.execute(decisions).all())
    return [
        Topic(thread.question, times, thread.entry_id, asking.decision_id)
        if (thread := asked.get(asking.thread_id or 0))
        else Topic(texts[asking.decision_id or 0], times, None, asking.decision_id)
        for asking, times in top
    ]
