"""`serve` and `chats`, as processes."""

import os
import random
import re
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import pytest
from sqlalchemy import func, select
from typer.testing import CliRunner

from bot.cli import chats
from knowledge import sources
from knowledge.drafts import AnswerDraft, ThreadDraft
from knowledge.errors import InputError
from knowledge.store import save_threads
from knowledge.tables.delivery import Delivery, Incoming, Outgoing, Step
from knowledge.tables.log import LoggedDecision
from knowledge.tables.sources import Chat, ChatState, Source, SourceKind
from tests.bot.chat.scene import ANSWER, QUESTION, REWORDED
from tests.fakes.slack import FakeSlack
from tests.fakes.telegram import FakeTelegram


@contextmanager
def serving(log, *fakes, **settings):
    env = os.environ | settings | {name: value for fake in fakes for name, value in fake.env.items()}
    command = [Path(sys.executable).with_name("askedbefore"), "serve", "--port", "0"]
    with (
        log.open("a") as errors,
        subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=errors, text=True) as process,
    ):
        try:
            process.greeting = ""
            while "Serving" not in process.greeting:
                line = process.stdout.readline()
                assert line, log.read_text()
                process.greeting += line
            yield process
        finally:
            process.kill()


def add_faq(community):
    with community.database.write() as session:
        session.add(source := Source(key="faq", kind=SourceKind.FAQ, title="FAQ", shared_with_all=True))
    save_threads(community, source.id, [ThreadDraft("1", QUESTION, (AnswerDraft("1", ANSWER),))])


def approved_rooms(community, *fakes, rooms, people):
    """Make that many on each platform, which from now on delivers every event twice."""
    made = []
    for fake in fakes:
        fake.repeat_events, members = True, [fake.person(f"Member{n}") for n in range(people)]
        made += [fake.group(f"room{n}", *members) for n in range(rooms)]
    with community.database.write() as session:
        for room in made:
            session.add(Chat(source=sources.chat_source(session, room.key), state=ChatState.APPROVED))
    return made


def test_one_serve_runs_both_platforms_refuses_a_second_and_stops_cleanly(community, cli, tmp_path):
    add_faq(community)
    with FakeTelegram() as telegram, FakeSlack() as slack, serving(tmp_path / "log", telegram, slack) as process:
        for fake, code in zip((telegram, slack), re.findall(r"claim (\S+)", process.greeting), strict=True):
            olga = fake.person("Olga")
            fake.direct(olga).command(olga, f"claim {code}")
            assert "now an owner" in fake.direct(olga).next_reply().text
            room = fake.group("help", olga)
            room.command(olga, "approve")
            room.say(olga, REWORDED, mention=True)
            fake.wait(lambda room=room: any(reply.quote == ANSWER for reply in room.replies))

        assert "Another `askedbefore serve` is running" in cli("serve", "--port", "0").stderr
        process.terminate()
        assert process.wait(60) == 0
    log = (tmp_path / "log").read_text()
    assert not re.search("ERROR|Traceback|secret|password", log), log


def test_the_operator_approves_sets_the_mode_and_appoints(community):
    def run(*arguments):
        return CliRunner().invoke(chats.command, arguments, catch_exceptions=False).output

    with community.database.write() as session:
        session.add(Source(key="faq", kind=SourceKind.FAQ, title="FAQ"))

    assert "askedbefore sources share 1 2  # FAQ" in run("approve", "telegram:-100123")
    run("mode", "2", "auto")
    run("appoint", "2", "telegram:7")
    run("owner", "telegram:8")

    assert all(part in run() for part in ("approved, mode auto", "moderator: telegram:7", "Owners: telegram:8"))
    with pytest.raises(InputError, match="not a person's key"):
        run("appoint", "2", "Ann")


def children_of(pid):
    return [int(child) for path in Path(f"/proc/{pid}/task").glob("*/children") for child in path.read_text().split()]


@pytest.mark.skipif(sys.platform != "linux", reason="finds the Rasa worker through /proc")
def test_two_thousand_events_survive_kills_redeliveries_and_a_failing_platform(community, tmp_path):
    chance, log, lives, said, asked = random.Random(1), tmp_path / "log", 4, [], []
    settings = {"ASKEDBEFORE_AUTO_DELAY_SECONDS": "0", "ASKEDBEFORE_REPLIES_PER_MINUTE": "1000"}
    add_faq(community)

    def count(table, *conditions):
        with community.database.read() as session:
            return session.scalar(select(func.count(table.id)).where(*conditions))

    def backlog():
        """Count the steps that are left to take."""
        unacknowledged = len(telegram.unacknowledged) + len(slack.unacknowledged)
        with community.database.read() as session:
            at = Counter(dict(session.execute(select(Incoming.step, func.count()).group_by(Incoming.step)).all()))
        steps = 3 * at[Step.RESPOND] + 2 * at[Step.LEARN] + at[Step.OVERHEAR] + at[Step.BACKFILL]
        unsent = count(Outgoing, Outgoing.state.in_([Delivery.WAITING, Delivery.SENDING]))
        return 4 * unacknowledged + steps + unsent

    def work_until(left):
        """Patience runs out only when nothing moves."""
        while (before := backlog()) > left:
            telegram.wait(lambda before=before: time.sleep(0.1) or backlog() != before, "progress")

    def happen(room):
        person, roll = chance.choice(room.members), chance.random()
        earlier = [message for message in said[-100:] if message.room is room]
        if roll < 0.05:
            asked.append(room.say(person, REWORDED, mention=True))
            said.append(asked[-1])
        elif roll < 0.5 or not earlier:
            said.append(room.say(person, f"{chance.choice(['Good morning', 'Nice one', 'See you'])} {len(said)}"))
        elif roll < 0.55:
            room.edit(message := chance.choice(earlier), f"{message.text} :)")
        else:
            room.react(person, chance.choice(earlier))
        if chance.random() < 0.02:
            room.fake.fail(
                chance.choice(["send", "send", "describe"]), chance.choice([429, 500, 502, "drop", "timeout"])
            )

    with FakeTelegram(timeout=2) as telegram, FakeSlack(timeout=2) as slack:
        rooms = approved_rooms(community, telegram, slack, rooms=10, people=10)

        for life in range(lives):
            with serving(log, telegram, slack, **settings) as process:
                for _ in range(2000 // lives):
                    happen(chance.choice(rooms))
                work_until(left=chance.randint(500, 1200))
                for pid in children_of(process.pid):
                    os.kill(pid, signal.SIGKILL)
                work_until(left=0 if life == lives - 1 else chance.randint(50, 450))

    with community.database.read() as session:
        decided = session.execute(
            select(Source.key, LoggedDecision.message_key).join_from(LoggedDecision, Source)
        ).all()
        states = dict(session.execute(select(Outgoing.key, Outgoing.state)).all())
    replies = Counter((reply.room.key, reply.reply_to) for reply in telegram.sent + slack.sent if reply.quote)
    assert sorted(map(tuple, decided)) == sorted((message.room.key, message.key) for message in said)
    assert count(Incoming, Incoming.step == Step.SET_ASIDE) == 0
    assert set(replies.values()) == {1}
    for message in asked:
        state = states[f"reply:{message.room.key}:{message.key}"]
        assert state is Delivery.UNCONFIRMED or (state is Delivery.SENT and replies[message.room.key, message.key])
    assert Delivery.UNCONFIRMED in states.values()
    assert not re.search("secret|password|Good morning", log.read_text())
