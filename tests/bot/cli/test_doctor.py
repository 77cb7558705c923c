import pytest
from typer.testing import CliRunner

from bot.cli.main import build_app
from bot.settings import settings_file
from knowledge.tables.sources import Chat, ChatState, Source, SourceKind
from tests.fakes.listening import listening
from tests.fakes.slack import FakeSlack
from tests.fakes.telegram import FakeTelegram


def doctor():
    result = CliRunner().invoke(build_app(["doctor"]), ["doctor"], catch_exceptions=False)
    assert "secret" not in result.output
    problems = [line.removeprefix("  problem ") for line in result.output.splitlines() if line.startswith("  problem")]
    assert result.exit_code == bool(problems)
    return [each for each in problems if "fetched" not in each], result.output


def configured(fake, monkeypatch):
    with fake:
        for name, value in fake.env.items():
            monkeypatch.setenv(name, value)
        yield fake


@pytest.fixture
def telegram(monkeypatch):
    yield from configured(FakeTelegram(), monkeypatch)


@pytest.fixture
def slack(monkeypatch):
    yield from configured(FakeSlack(), monkeypatch)


def approved(community, fake, **traits):
    room = fake.group("help", fake.person("Ann"), **traits)
    with community.database.write() as session:
        session.add(Chat(source=Source(key=room.key, kind=SourceKind.CHAT, title="help"), state=ChatState.APPROVED))
    return room


def test_a_sound_set_up_has_no_problem_and_keeps_its_waiting_updates(community, telegram, slack):
    approved(community, telegram)
    approved(community, slack)
    waiting = len(telegram.unacknowledged)
    problems, output = doctor()
    assert problems == []
    assert "The bot sees all of help." in output
    assert len(telegram.unacknowledged) == waiting > 0
    assert telegram.allowed_updates is None
    assert not slack.ack_times


def test_a_fresh_install_is_told_of_tokens_and_models(tmp_path, monkeypatch):
    monkeypatch.setenv("ASKEDBEFORE_CACHE", str(tmp_path / "cache"))
    problems, output = doctor()
    assert problems == ["There is no token for Telegram or Slack."]
    assert output.count("has not been fetched yet") == 3
    assert all(f"askedbefore {each}" in output for each in ("init", "setup", "import"))
    assert not (tmp_path / "cache").exists()


def test_privacy_mode_is_a_problem_only_where_the_bot_is_no_admin(community, telegram):
    approved(community, telegram, admin=False)
    problems, output = doctor()
    assert problems == ["Privacy mode hides all but commands and replies to the bot in help."]
    assert "/setprivacy" in output
    telegram.privacy_mode = False
    assert doctor()[0] == []


def test_a_webhook_is_named_and_left_in_place(telegram):
    telegram.webhook = f"https://hooks.example.com/{telegram.token}"
    assert doctor()[0] == ["A webhook at hooks.example.com takes the bot's updates."]
    assert telegram.webhook


def test_a_second_poller_is_found_but_our_own_is_left_alone(community, telegram):
    approved(community, telegram)
    with listening(telegram) as inbox:
        inbox.take()
        with community.database.locked("serve"):
            assert doctor()[0] == []
        assert doctor()[0] == ["A second poller takes the bot's updates."]


@pytest.mark.parametrize("kind", [FakeTelegram, FakeSlack])
def test_a_webhook_is_checked_while_serving(community, monkeypatch, kind):
    with kind(http=True) as fake, listening(fake):
        for name, value in fake.settings.items():
            monkeypatch.setenv(f"ASKEDBEFORE_{fake.name}_{name}".upper(), str(value))
        fake.wait(lambda: kind is FakeSlack or fake.webhook)
        problems, output = doctor()
        assert (problems, "Check again while it runs." in output) == ([], True)
        with community.database.locked("serve"):
            assert doctor()[0] == []
            monkeypatch.setenv(f"ASKEDBEFORE_{fake.name}_WEBHOOK_URL".upper(), fake.url)
            [problem] = doctor()[0]
        assert problem.endswith("does not lead to the bot (status 404)." if kind is FakeSlack else "is not set.")


def test_a_missing_scope_and_a_wrong_app_token_are_both_named(slack, monkeypatch):
    slack.scopes.remove("reactions:read")
    monkeypatch.setenv("ASKEDBEFORE_SLACK_APP_TOKEN", "xapp-other-secret")
    scope, token = doctor()[0]
    assert "lacks the scope reactions:read" in scope
    assert token == "The app-level token is missing or rejected."


def test_removal_from_an_approved_chat_is_named(community, telegram, slack):
    approved(community, telegram).remove_bot()
    approved(community, slack).remove_bot()
    assert [each[:22] for each in doctor()[0]] == ["The bot is not in help"] * 2


def test_one_platforms_failure_does_not_hide_the_others(telegram, slack, monkeypatch):
    monkeypatch.setenv("ASKEDBEFORE_TELEGRAM_TOKEN", "a secret")
    slack.revoke()
    malformed, revoked = doctor()[0]
    assert "ASKEDBEFORE_TELEGRAM_TOKEN" in malformed
    assert "token_revoked" in revoked


def test_a_source_that_nobody_sees_comes_with_the_command_that_shares_it(community, slack):
    with community.database.write() as session:
        session.add(Source(key="file:faq.csv", kind=SourceKind.FAQ, title="faq.csv"))
    problems, output = doctor()
    assert problems == []
    assert "faq.csv (source 1) is seen by: no chat yet" in output
    assert "askedbefore sources share 1 CHAT" in output


def test_a_settings_file_that_others_can_read_is_a_problem(community, slack):
    settings_file().touch()
    settings_file().chmod(0o644)
    assert "chmod 600" in doctor()[1]


def test_the_action_server_is_named_as_a_reader_and_needs_both_settings(community, slack, monkeypatch):
    with community.database.write() as session:
        session.add_all(Source(key=name, kind=SourceKind.FAQ, title=name) for name in ("public", "private"))
    monkeypatch.setenv("ASKEDBEFORE_ACTION_SOURCES", "1")

    [problem], output = doctor()
    listed = CliRunner().invoke(build_app(["sources"]), ["sources"], catch_exceptions=False).output

    assert "needs both" in problem
    for said in (output, listed):
        public, private = (line for line in said.splitlines() if "seen by" in line)
        assert "calls the action server" in public and private.endswith("no chat yet")


def test_a_setting_that_would_stop_serve_is_a_problem(slack, monkeypatch):
    monkeypatch.setenv("ASKEDBEFORE_RETENTION_DAYS", "a year")
    [problem] = doctor()[0]
    assert "ASKEDBEFORE_RETENTION_DAYS" in problem
