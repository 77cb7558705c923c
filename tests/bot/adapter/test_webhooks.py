"""The webhook port lets in only what the platform sent, and switching to or from it loses nothing."""

import json
import threading
from types import SimpleNamespace

import pytest

from bot.adapter import webhooks
from bot.adapter.webhooks import MAX_BODY_BYTES, Webhooks, WebhookSettings
from bot.cli.platforms import configured_platforms
from bot.events import Reacted, Said
from bot.service import receiving
from bot.slack import directory
from bot.telegram import webhook
from bot.telegram.settings import TelegramSettings
from knowledge.errors import InputError
from tests.fakes.listening import listening
from tests.fakes.slack import FORM, FakeSlack
from tests.fakes.telegram import FakeTelegram

SECRET = "X-Telegram-Bot-Api-Secret-Token"

only_telegram = pytest.mark.parametrize("fake", [FakeTelegram], indirect=True)
only_slack = pytest.mark.parametrize("fake", [FakeSlack], indirect=True)


@pytest.fixture(params=[FakeTelegram, FakeSlack])
def fake(request):
    with request.param(http=True) as fake:
        fake.redelivery_delay = 0.05
        yield fake


@pytest.fixture
def inbox(fake, inbox, room):
    fake.wait(lambda: fake.name == "slack" or fake.webhook)
    inbox.take()
    return inbox


def undelivered(fake, room, person):
    """Return the body of a message's request."""
    with fake.losing_events():
        room.say(person, "Hello")
        body = fake._held[0][1]
    return json.dumps(body.get("payload", body))


def authentic(fake, body):
    return fake.signed(body) if fake.name == "slack" else {SECRET: fake.secret}


def texts(inbox):
    return [event.post.text for event in inbox.take() if isinstance(event, Said)]


@only_telegram
def test_an_update_without_the_secret_is_refused_and_logged_once(fake, inbox, room, ann, caplog):
    body = undelivered(fake, room, ann)
    wrong = [{}, *({SECRET: each} for each in ("", fake.secret[:-1], fake.secret + "0", fake.token, "sécret"))]
    assert {fake.request(body, headers)[0] for headers in wrong} == {401}
    assert (texts(inbox), caplog.text.count("Refused a request")) == ([], 1)
    assert fake.request(body, authentic(fake, body)) == (200, "")
    assert texts(inbox) == ["Hello"]


@only_slack
def test_an_unsigned_altered_or_old_request_is_refused_and_a_replay_repeats_its_key(fake, inbox, room, ann):
    body = undelivered(fake, room, ann)
    right = fake.signed(body)
    wrong = [
        {"Content-Type": "application/json"},
        fake.signed(body.replace("Hello", "Bye")),
        fake.signed(body, ago=310),
        fake.signed(body, ago=-310),
        fake.signed(body, ago=310) | {"X-Slack-Request-Timestamp": right["X-Slack-Request-Timestamp"]},
        right | {"X-Slack-Request-Timestamp": "soon"},
        right | {"X-Slack-Request-Timestamp": "9" * 400},
        right | {"X-Slack-Signature": "v0=é"},
    ]
    assert [fake.request(body, headers)[0] for headers in wrong] == [401] * len(wrong)
    assert texts(inbox) == []
    assert fake.request(body, right) == fake.request(body, right | {"X-Slack-Retry-Num": "1"}) == (200, "")
    assert texts(inbox) == ["Hello"]


@only_slack
def test_the_challenge_is_echoed_only_to_slack_and_a_certificate_check_does_nothing(fake, inbox):
    body = json.dumps({"type": "url_verification", "challenge": "abc", "token": "old"})
    assert fake.request(body, fake.signed(body)) == (200, '{"challenge": "abc"}')
    assert fake.request(body, {"Content-Type": "application/json"})[0] == 401
    command = "ssl_check=1&command=/ask&text=hi&user_id=U1&channel_id=C1&channel_name=a&trigger_id=1&response_url=x"
    assert fake.request(command, {"Content-Type": FORM}) == (200, "")
    assert inbox.take() == []


@pytest.mark.parametrize("body", ["", "{", "[1]", "null"])
def test_a_body_that_is_no_event_is_a_bad_request(fake, inbox, body):
    assert fake.request(body, authentic(fake, body))[0] == 400


def test_a_huge_or_endless_body_is_refused(fake, inbox, monkeypatch):
    async def chunks(size, then_stall=False):
        yield b" " * size
        await fake.loop.create_future() if then_stall else None

    headers = authentic(fake, "") | {"Connection": "close"}
    assert fake.request(chunks(1), headers | {"Content-Length": str(MAX_BODY_BYTES + 1)})[0] == 413
    assert fake.request(chunks(MAX_BODY_BYTES + 1), headers)[0] == 413
    monkeypatch.setattr(webhooks, "BODY_SECONDS", 0.05)
    assert fake.request(chunks(1, then_stall=True), headers)[0] == 408


def test_the_port_serves_nothing_else(fake, inbox):
    root, other = fake.webhook_url.partition("/hooks")[0], "slack" if fake.name == "telegram" else "telegram"
    assert {fake.request("{}", {}, root + path)[0] for path in ("/", "/sign-in", "/metrics", f"/{other}")} == {404}


@only_slack
def test_a_taken_port_is_named_with_its_setting(fake):
    with pytest.raises(InputError, match="ASKEDBEFORE_WEBHOOK_PORT"):
        Webhooks(WebhookSettings(webhook_port=fake.webhooks.port))


@pytest.mark.parametrize("path", ["", "/", "/telegram", "/telegram/"])
def test_the_address_is_completed(path):
    settings = TelegramSettings(webhook_url=f"https://bot.example.com{path}")
    assert str(settings.webhook_url) == "https://bot.example.com/telegram"


@only_telegram
def test_updates_that_overtake_others_are_committed_in_order(fake, inbox, room, ann):
    entered, release = threading.Event(), threading.Event()
    room.say(ann, "Good morning")
    inbox.take()
    with fake.losing_events() as deliver_late:
        message = room.say(ann, "Restart it.")
    room.react(ann, message)
    inbox.before_commit = lambda: (entered.set(), release.wait(30))
    assert not entered.wait(0.2)
    release.set()
    deliver_late()
    assert [type(event) for event in inbox.take()] == [Said, Reacted]


@only_telegram
def test_a_missing_update_is_reported_blocks_nothing_and_is_taken_late(fake, inbox, room, ann, caplog, monkeypatch):
    monkeypatch.setattr(webhook, "TURN_SECONDS", 0.05)
    with fake.losing_events() as deliver_late:
        room.say(ann, "one")
    room.say(ann, "two")
    assert texts(inbox) == ["two"]
    deliver_late()
    room.say(ann, "three")
    assert texts(inbox) == ["one", "three"]
    assert caplog.text.count("have not arrived") == 1


@only_telegram
def test_switching_between_polling_and_the_webhook_loses_no_update(fake, room, ann):
    url, heard = fake.webhook_url, []
    for number, fake.webhook_url in enumerate([None, url, None, url]):
        room.say(ann, f"before {number}")
        with listening(fake) as inbox:
            fake.wait(lambda: bool(fake.webhook) == bool(fake.webhook_url) and not fake.unacknowledged)
            room.say(ann, f"during {number}")
            heard += texts(inbox)
    assert list(dict.fromkeys(heard)) == [f"{when} {number}" for number in range(4) for when in ("before", "during")]


@only_telegram
def test_behind_a_broken_proxy_updates_are_fetched_and_the_cause_is_logged(fake, room, ann, caplog, monkeypatch):
    monkeypatch.setattr(webhook, "CHECK_SECONDS", 0.05)
    fake.webhook_url = f"{fake.url}/no-proxy/telegram"
    with listening(fake) as inbox:
        fake.wait(lambda: fake.webhook)
        room.say(ann, "Hello")
        assert texts(inbox) == ["Hello"]
    assert "Wrong response from the webhook: 404" in caplog.text


@only_slack
def test_with_both_set_up_the_app_can_be_switched_over_while_the_bot_runs(fake, room, ann):
    with listening(fake, app_token=fake.app_token) as inbox:
        for fake.socket_mode in (True, False, True):
            room.say(ann, "Hello")
            assert texts(inbox) == ["Hello"]


@only_slack
def test_a_process_that_only_sends_forgets_people_when_told_and_in_time(fake, inbox, room, ann, bob, monkeypatch):
    worker = fake.platform(signing_secret=None)
    assert worker.is_member(room.key, ann.key)
    assert not worker.describe(room.key).has_outsiders

    room.leave(ann)
    fake.make_guest(ann)
    worker.forget(inbox.last().person_key)
    assert worker.describe(fake.direct(ann).key).has_outsiders
    assert not worker.is_member(room.key, ann.key)

    fake.make_guest(bob)
    monkeypatch.setattr(directory, "TRUST_SECONDS", 0)
    assert worker.describe(room.key).has_outsiders


def test_both_platforms_share_the_port_and_a_process_that_only_sends_opens_none(monkeypatch):
    with FakeSlack(http=True) as slack, FakeTelegram(http=True) as telegram:
        slack.webhook_url = telegram.webhook_url.replace("/telegram", "/slack")
        for name, value in (slack.env | telegram.env).items():
            monkeypatch.setenv(name, value)
        with configured_platforms(receiving=True) as platforms, configured_platforms(receiving=False) as senders:
            assert [each.name for each in senders] == ["telegram", "slack"]
            events = []
            lobby = SimpleNamespace(accept=events.extend)
            with receiving(SimpleNamespace(platforms={each.name: each for each in platforms}, lobby=lobby)):
                telegram.wait(lambda: telegram.webhook)
                for fake in (telegram, slack):
                    fake.direct(ann := fake.person("Ann")).say(ann, fake.name)
                    fake.settle()
        assert [said.post.text for _, said in events] == ["telegram", "slack"]

        monkeypatch.delenv("ASKEDBEFORE_SLACK_SIGNING_SECRET")
        with pytest.raises(InputError, match="signing secret"), configured_platforms(receiving=True):
            pass
