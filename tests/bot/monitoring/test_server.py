import socket
from contextlib import suppress
from datetime import timedelta

import pytest
from fastapi.testclient import TestClient
from prometheus_client.parser import text_string_to_metric_families

from bot.monitoring.server import build_app, monitored
from bot.monitoring.vitals import Vitals
from knowledge.errors import InputError
from nlu.rasa_process import RasaProcess
from tests.bot.chat.scene import REWORDED, UNRELATED, staged
from tests.fakes.telegram import FakeTelegram


@pytest.fixture
def scene(home, shelf):
    with staged(FakeTelegram, home, shelf) as scene:
        yield scene


def figures(client):
    families = text_string_to_metric_families(client.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    return {" ".join([s.name.removeprefix("askedbefore_"), *s.labels.values()]): s.value for s in samples}


def start(bot):
    with bot.vitals.working("worker", is_urgent=True):
        pass


@pytest.mark.databases("sqlite", "postgresql")
def test_metrics_follow_a_question_from_the_inbox_to_the_chat_and_name_nobody(scene):
    room = scene.group("quokkas")
    scene.store("faq", share="all")
    scene.ask(room, scene.bob)
    client = TestClient(build_app(scene.bot, is_main=True))
    before = figures(client)

    room.say(scene.ann, REWORDED, mention=True)
    room.say(scene.cat, UNRELATED, mention=True)
    scene.fake.settle()
    scene.ahead += timedelta(seconds=100)
    waiting = figures(client)
    scene.think()
    decided = figures(client)
    scene.settle()
    sent = figures(client)

    assert (waiting["inbox_events respond"], decided["inbox_events respond"]) == (2, 0)
    assert waiting["inbox_age_seconds respond"] >= 100 and decided["inbox_age_seconds respond"] == 0
    assert (decided["outbox_messages waiting"], sent["outbox_messages waiting"]) == (2, 0)
    for name, rise in {
        "received_events_total": 2,
        "outbox_messages sent": 2,
        "decisions_total answer same_question": 1,
        "decision_seconds_count": 2,
    }.items():
        assert sent[name] - before[name] == rise, name
    assert sum(value for name, value in sent.items() if name.startswith("decisions_total")) == 2
    assert not any(word in client.get("/metrics").text for word in ("quokkas", room.key, "Ann", "password"))


def test_a_worker_reports_only_on_itself(scene):
    own = figures(TestClient(build_app(scene.bot, is_main=False)))

    assert "decision_seconds_count" in own and "inbox_events respond" not in own


def test_it_is_ready_once_it_works_and_while_rasa_answers(scene, monkeypatch):
    client = TestClient(build_app(scene.bot, is_main=True))
    assert (client.get("/health").status_code, client.get("/ready").status_code) == (200, 503)

    start(scene.bot)
    assert client.get("/ready").json() == {"database": "ok", "rasa": "ok", "duties": "ok"}

    monkeypatch.setattr(RasaProcess, "_exchange", lambda *_: None)
    assert (client.get("/ready").status_code, client.get("/ready").json()["rasa"]) == (503, "failed: RasaError")


@pytest.mark.databases("postgresql")
def test_without_its_database_it_is_alive_but_not_ready(scene, postgresql):
    client = TestClient(build_app(scene.bot, is_main=True))
    start(scene.bot)

    postgresql.crash()
    try:
        assert client.get("/health").status_code == 200
        assert client.get("/ready").json()["database"] == "failed: OperationalError"
        assert figures(client)["database_up"] == 0
    finally:
        postgresql.start()
    assert client.get("/ready").status_code == 200


def test_a_duty_stalls_when_it_hangs_or_keeps_failing(scene):
    now = 0
    vitals = scene.bot.vitals = Vitals(lambda: now)
    client = TestClient(build_app(scene.bot, is_main=False))

    with vitals.working("housekeeping", is_urgent=False), vitals.working("sender", is_urgent=True):
        for now in (0, 100, 200):  # noqa: B007
            with suppress(OSError), vitals.working("worker", is_urgent=True):
                raise OSError
        assert client.get("/ready").json()["duties"] == "stalled: sender, worker"
        assert (figures(client)["stalled_duties"], figures(client)["duty_failures_total worker"]) == (2, 3)
    start(scene.bot)

    assert client.get("/ready").status_code == 200


def test_a_taken_port_is_named(scene, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setenv("ASKEDBEFORE_MONITOR_PORT", str(taken.getsockname()[1]))
        with pytest.raises(InputError, match="its own ASKEDBEFORE_MONITOR_PORT"):
            monitored(scene.bot, is_main=False).__enter__()
