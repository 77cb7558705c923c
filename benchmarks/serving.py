"""A real `serve` on SQLite, with one fake Telegram group in `auto` mode to talk in."""

import itertools
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import func, select

from benchmarks.irc import logs
from benchmarks.stock import large_community, unseen_titles
from knowledge.database import Database
from knowledge.sources import chat_source
from knowledge.tables.delivery import Incoming, Step
from knowledge.tables.sources import Chat, ChatState, Mode
from tests.fakes.telegram import FakeTelegram, TelegramRoom

_PROGRAM = Path(sys.executable).with_name("askedbefore")
_MEMBERS = 500


@dataclass(frozen=True)
class Served:
    room: TelegramRoom
    database: Database
    pid: int

    def talk(self, per_second: int, seconds: int) -> Iterator[int]:
        """Post at an even pace, and yield the number of each second as it ends."""
        posting, started = chatter(self.room), time.monotonic()
        for number in range(1, per_second * seconds + 1):
            next(posting)
            time.sleep(max(0, started + number / per_second - time.monotonic()))
            if number % per_second == 0:
                yield number // per_second

    def backlog(self) -> int:
        """Count the events that are due and not yet handled, those that Telegram still holds included."""
        steps = Incoming.step.in_([Step.RESPOND, Step.LEARN, Step.OVERHEAR])
        with self.database.read() as session:
            due = session.scalar(select(func.count()).where(steps, Incoming.due_at <= datetime.now(UTC)))
        return due + len(self.room.fake.unacknowledged)

    def megabytes(self) -> float:
        """The resident memory of `serve` and Rasa together."""
        return sum(int(_stat(pid)[21]) for pid in self._pids()) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def cpu_seconds(self) -> float:
        return sum(int(ticks) for pid in self._pids() for ticks in _stat(pid)[11:13]) / os.sysconf("SC_CLK_TCK")

    def _pids(self) -> list[int]:
        numbers = (int(path.name) for path in Path("/proc").glob("[0-9]*"))
        return [pid for pid in numbers if str(self.pid) in (str(pid), *_stat(pid)[1:2])]


def chatter(room: TelegramRoom) -> Iterator[None]:
    """Post one message a turn. Every tenth is an unseen question, and half of those are put to the bot.

    The rest are lines of Ubuntu's IRC channel that have no question mark, a third of them as replies.
    """
    lines = (post.text for log in logs("test") for post in log.posts)
    lines = itertools.chain(lines, (post.text for part in ("dev", "train") for log in logs(part) for post in log.posts))
    remarks = itertools.cycle(list(dict.fromkeys(text for text in lines if text.strip() and not {"?", "/"} & {*text})))
    questions, chance, recent = itertools.cycle(unseen_titles()), random.Random(1), deque(maxlen=100)
    for number in itertools.count():
        person = chance.choice(room.members)
        if number % 10 == 0:
            recent.append(room.say(person, next(questions), mention=number % 20 == 0))
        else:
            reply_to = chance.choice(recent) if chance.random() < 1 / 3 else None
            recent.append(room.say(person, next(remarks), reply_to=reply_to))
        yield


def open_room(fake: FakeTelegram, database: Database) -> TelegramRoom:
    room = fake.group("help", *(fake.person(f"Member{n}") for n in range(_MEMBERS)))
    with database.write() as session:
        session.add(Chat(source=chat_source(session, room.key), state=ChatState.APPROVED, mode=Mode.AUTO))
    return room


@contextmanager
def served(threads: int) -> Iterator[Served]:
    with tempfile.TemporaryDirectory() as folder, FakeTelegram() as fake:
        home = shutil.copytree(large_community(threads), Path(folder, "home"))
        env = os.environ | fake.env | {"ASKEDBEFORE_HOME": str(home), "ASKEDBEFORE_DATABASE_URL": ""}
        with closing(Database(home / "askedbefore.db")) as database:
            room = open_room(fake, database)
            with subprocess.Popen([_PROGRAM, "serve", "--port", "0"], env=env, stdout=subprocess.DEVNULL) as server:
                try:
                    room.say(room.members[0], "Do I need a visa for a stopover?", mention=True)
                    room.next_reply()
                    yield Served(room, database, server.pid)
                finally:
                    server.terminate()


def _stat(pid: int) -> list[str]:
    """The fields of /proc/PID/stat after the name, or none if the process has ended."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return []
