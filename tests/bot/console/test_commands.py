from datetime import UTC, datetime

from fastapi.testclient import TestClient

from tests.bot.console.world import KILN, KILN_ANSWER, STUDIO


def test_console_prints_a_link_that_signs_the_operator_in(world, cli):
    address, _, token = cli("console").stdout.strip().partition("?token=")
    world.now = datetime.now(UTC)

    assert address == "http://127.0.0.1:8470/sign-in"
    assert 'title="The operator"' in TestClient(world.app).post("/sign-in", data={"token": token}).text


def test_replay_prints_what_the_bot_would_have_said(world, cli):
    world.thread(STUDIO, KILN.lower())

    printed = cli("replay", "studio").stdout

    assert KILN_ANSWER in printed and "1  (as set now)" in printed
