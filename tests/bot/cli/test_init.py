import json

import jsonschema
import pytest
from typer.testing import CliRunner

from bot.cli.main import build_app
from bot.settings import settings_file
from bot.slack.manifest import EVENTS, SCOPES
from bot.slack.settings import SlackSettings
from bot.telegram.settings import TelegramSettings
from tests.fakes.slack import FakeSlack
from tests.fakes.telegram import FakeTelegram


def init(*lines, options=()):
    result = CliRunner().invoke(build_app(["init"]), ["init", *options], input="\n".join(lines) + "\n")
    assert result.exit_code == 0, result.output
    assert "secret" not in result.output and FakeSlack.signing_secret not in result.output
    return result.output


@pytest.fixture(autouse=True)
def fakes(monkeypatch):
    with FakeTelegram() as telegram, FakeSlack() as slack:
        for name, value in (telegram.env | slack.env).items():
            if not name.endswith("TOKEN"):
                monkeypatch.setenv(name, value)
        yield telegram, slack


def test_checked_tokens_are_saved_for_the_owner_alone_beside_other_settings(fakes, home):
    telegram, slack = fakes
    home.mkdir()
    settings_file().write_text("# mine\nASKEDBEFORE_ENCODER=english\nASKEDBEFORE_TELEGRAM_TOKEN=broken")
    settings_file().chmod(0o644)
    output = init("y", f" {telegram.token} ", "y", slack.token, slack.app_token)
    assert all(each in output for each in ("@askedbefore_bot", "Example Team", '"socket_mode_enabled": true'))
    assert settings_file().read_text().startswith("# mine\nASKEDBEFORE_ENCODER=english\n")
    assert settings_file().stat().st_mode & 0o777 == 0o600
    saved = (TelegramSettings.load().token, SlackSettings.load().bot_token, SlackSettings.load().app_token)
    assert [token.get_secret_value() for token in saved] == [telegram.token, slack.token, slack.app_token]


def test_a_wrong_token_is_asked_for_again_and_never_saved(fakes):
    _, slack = fakes
    output = init("y", "a secret word", "1:wrong-secret", "", "y", slack.app_token, "xoxb-wrong-secret", "")
    assert "should look like 123456:ABC" in output
    assert "should look like xoxb-" in output
    assert output.count("was rejected") == 2
    assert not settings_file().exists()


def test_enter_keeps_a_token_and_goes_on_to_the_next(fakes):
    _, slack = fakes
    init("n", "y", slack.token, "")
    assert "keeps the current one" in init("n", "y", "", slack.app_token)
    assert SlackSettings.load().bot_token.get_secret_value() == slack.token
    assert SlackSettings.load().app_token.get_secret_value() == slack.app_token


def test_a_token_that_cannot_be_checked_is_saved_with_a_warning(fakes):
    telegram, _ = fakes
    telegram.refuse_connections()
    assert "could not be checked" in init("y", telegram.token, "n")
    assert TelegramSettings.load().token


def test_a_webhook_is_set_up_kept_and_taken_back(fakes):
    telegram, slack = fakes
    url = "https://bot.example.com"
    output = init("y", telegram.token, "y", slack.token, slack.signing_secret, options=["--webhook-url", url])
    assert output.count(f'url": "{url}/slack"') == 5
    assert f"pass {url}/telegram on to 127.0.0.1:8471" in output
    assert '"socket_mode_enabled": false' in init("y", "", "y", "", "")
    assert str(TelegramSettings.load().webhook_url) == f"{url}/telegram"
    assert SlackSettings.load().signing_secret.get_secret_value() == slack.signing_secret

    init("y", "", "y", "", slack.app_token, options=["--webhook-url", "none"])
    assert TelegramSettings.load().webhook_url is SlackSettings.load().webhook_url is None


def test_a_webhook_without_https_is_refused(monkeypatch):
    monkeypatch.delenv("ASKEDBEFORE_SLACK_API_URL")
    arguments = ["init", "--slack-manifest", "--webhook-url", "http://bot.example.com"]
    assert "must start with https://" in str(CliRunner().invoke(build_app(["init"]), arguments).exception)


@pytest.mark.parametrize("address", ["none", "https://bot.example.com"])
def test_the_manifest_fits_slacks_schema_and_has_the_scopes_for_its_events(shared, address):
    printed = json.loads(init(options=["--slack-manifest", "--webhook-url", address]))
    jsonschema.validate(printed, json.loads(shared("samples/api-specs/slack-manifest.schema.1.0.0.json").read_text()))
    events = {each["name"]: each for each in json.loads(shared("samples/api-specs/slack-events-2026.json").read_text())}
    for event in map(events.__getitem__, EVENTS.split()):
        assert "Events" in event["APIs"]
        assert not event["scopes"] or SCOPES.keys() & event["scopes"]
