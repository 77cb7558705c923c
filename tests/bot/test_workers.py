"""Several processes on one inbox."""

import errno
import itertools
import os
import random
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from sqlalchemy import select

from bot.chat import housekeeping, inbox
from bot.chat.context import Bot
from bot.chat.presence import SERVE, Lookout, count_workers, present
from bot.chat.settings import ChatSettings
from bot.chat.worker import Worker
from bot.cli import worker as worker_command
from knowledge.community import Community
from knowledge.errors import InputError
from knowledge.tables.delivery import Delivery, Incoming, Outgoing, Step
from knowledge.tables.log import LoggedDecision
from knowledge.tables.sources import Chat, Source
from tests.bot.chat.scene import ANSWER, REWORDED, only, staged
from tests.bot.test_serve import add_faq, approved_rooms, serving
from tests.fakes.slack import FakeSlack
from tests.fakes.telegram import FakeTelegram

pytestmark = pytest.mark.databases("postgresql")


@pytest.fixture
def slack(home, shelf):
    with staged(FakeSlack, home, shelf) as scene:
        yield scene


@pytest.fixture
def far_worker(slack, tmp_path, shelf, database_url):
    """A worker with a data folder and an adapter of its own, which hears no events."""
    with Community(tmp_path / "far", shelf, slack.now, database_url) as community:
        yield Worker(Bot(community, [slack.fake.platform()], ChatSettings()), "worker-far")


def hand_over(scene, worker):
    scene.fake.settle()
    while worker.step():
        pass


@pytest.mark.databases("sqlite")
def test_a_worker_needs_postgresql():
    with pytest.raises(InputError, match="Workers need PostgreSQL"):
        worker_command.command()


def test_a_claim_is_left_to_a_living_worker_and_taken_from_a_dead_one(slack):
    room, lookout = slack.group(), Lookout(slack.community)
    slack.store("faq", share="all")
    asked = room.say(slack.cat, REWORDED, mention=True)
    slack.fake.settle()

    def look_twice():
        lookout.step()
        assert slack.settle(seconds=4) == []
        return lookout.step()

    with present(slack.database, "worker-1", lambda: None):
        stale = inbox.claim(slack.community, ["slack"], "worker-1")
        slack.restart()
        assert count_workers(slack.database) == 1 and not look_twice()
    assert count_workers(slack.database) == 0 and look_twice()

    assert inbox.claim(slack.community, ["slack"], SERVE)
    with slack.database.write() as session:
        inbox.advance(session, stale, [Step.DONE], slack.ahead)
    slack.restart()
    assert only(slack.settle()).reply_to == asked.key


def test_a_commit_that_seems_to_fail_at_any_point_loses_and_repeats_no_reply(slack, monkeypatch):
    room, write = slack.group(), slack.database.write
    slack.store("faq", share="all")
    writes_left = [0]

    @contextmanager
    def write_and_lose_the_line():
        with write() as session:
            yield session
        writes_left[0] -= 1
        if writes_left[0] == 0:
            raise OSError(errno.ENOSPC, "as good as a lost connection")

    monkeypatch.setattr(slack.database, "write", write_and_lose_the_line)
    for failing in itertools.count(1):
        asked = room.say(slack.olga, REWORDED, mention=True)
        slack.fake.settle()
        writes_left[0] = failing
        try:
            slack.settle()
            break
        except OSError:
            slack.settle()
        assert [reply.quote for reply in room.replies if reply.reply_to == asked.key] == [ANSWER], failing
    assert failing > 8


def test_a_worker_learns_that_a_member_has_become_a_guest(slack, far_worker):
    public, room = slack.group("public"), slack.group("other")
    slack.talk(public)
    room.say(slack.cat, REWORDED, mention=True)
    hand_over(slack, far_worker)
    assert only(slack.settle()).quote == ANSWER

    slack.fake.make_guest(slack.ann)
    slack.settle()
    room.say(slack.cat, REWORDED, mention=True)
    hand_over(slack, far_worker)

    assert only(slack.rows(Chat, Chat.source.has(key=room.key))).has_outsiders
    assert max(slack.rows(LoggedDecision), key=lambda row: row.id).answer_id is None


def test_whoever_a_worker_forgets_is_listed_in_the_data_folder_of_serve(slack, far_worker, home):
    slack.group().command(slack.bob, "forgetme confirm")
    hand_over(slack, far_worker)

    housekeeping.tidy(slack.bot)

    assert (home / "forgotten.txt").read_text().split() == [slack.bob.key]


@contextmanager
def working(log, env):
    command = [Path(sys.executable).with_name("askedbefore"), "worker"]
    with (
        log.open("a") as errors,
        subprocess.Popen(command, env=os.environ | env, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
    ):
        try:
            yield process
        finally:
            process.kill()


def test_three_workers_with_one_killed_and_the_database_restarted_lose_and_repeat_nothing(
    community, postgresql, tmp_path
):
    chance, log, said, asked, seen_working = random.Random(1), tmp_path / "log", [], [], set()
    settings = {"ASKEDBEFORE_AUTO_DELAY_SECONDS": "0", "ASKEDBEFORE_REPLIES_PER_MINUTE": "1000"}
    add_faq(community)

    def read(query):
        with community.database.read() as session:
            return session.execute(query).all()

    def claimants():
        names = {name for (name,) in read(select(Incoming.claimed_by).where(Incoming.claimed_by.is_not(None)))}
        seen_working.update(names)
        return names

    def talk(count):
        for _ in range(count):
            person, is_question = chance.choice((room := chance.choice(rooms)).members), chance.random() < 0.3
            said.append(room.say(person, REWORDED if is_question else f"Good morning {len(said)}", mention=is_question))
            asked.extend(said[-1:] * is_question)

    def is_caught_working(name):
        talk(not claimants())
        workers[name].send_signal(signal.SIGSTOP)
        is_caught = name in claimants()
        workers[name].send_signal(signal.SIGKILL if is_caught else signal.SIGCONT)
        return is_caught

    def have_all_worked(names):
        talk(not claimants() - {victim})
        return seen_working >= set(names)

    def work_left():
        unsent = select(Outgoing.id, Outgoing.state).where(Outgoing.state.in_([Delivery.WAITING, Delivery.SENDING]))
        undone = select(Incoming.id, Incoming.step).where(Incoming.step != Step.DONE)
        time.sleep(0.05)
        return [*community.home.glob("lobby.jsonl"), *sorted(claimants()), *sorted(read(undone)), *sorted(read(unsent))]

    with FakeTelegram() as telegram, FakeSlack() as slack, ExitStack() as stack:
        rooms = approved_rooms(community, telegram, slack, rooms=6, people=5)
        env = settings | telegram.env | slack.env
        started = [stack.enter_context(working(log, env | {"ASKEDBEFORE_HOME": f"{tmp_path}/{n}"})) for n in range(3)]
        server = stack.enter_context(serving(log, telegram, slack, **settings))
        workers = {re.search(r"worker-\w+", process.stdout.readline())[0]: process for process in started}
        victim, *survivors = workers

        talk(40)
        telegram.wait(lambda: is_caught_working(victim), "a worker to be killed at work")
        talk(60)
        telegram.wait(lambda: claimants() - {victim} and len(telegram.sent + slack.sent) > 10, "work to go on")
        with postgresql.down():
            talk(30)
            telegram.settle()
            slack.settle()
        seen_working.clear()
        talk(70)
        telegram.wait(lambda: have_all_worked(survivors), "both survivors to work again")
        for fake in (telegram, slack):
            fake.settle()
        while left := work_left():
            telegram.wait(lambda left=left: work_left() != left, f"progress on {left}")

        assert count_workers(community.database) == 2
        assert community.database.is_locked(SERVE)
        for process in (running := [server, *map(workers.get, survivors)]):
            process.terminate()
        assert [process.wait(60) for process in running] == [0, 0, 0]

    decided = read(select(Source.key, LoggedDecision.message_key).join_from(LoggedDecision, Source))
    assert sorted(map(tuple, decided)) == sorted((message.room.key, message.key) for message in said)
    for room in rooms:
        answered = [reply.reply_to for reply in room.replies if reply.quote == ANSWER]
        assert answered == [message.key for message in asked if message.room is room]
    assert f"{victim} is gone" in (written := log.read_text())
    assert not re.search(f"{postgresql.password}|Good morning|reset my|Traceback", written), written
