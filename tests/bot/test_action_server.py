import json
import zlib

import pytest
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st
from rasa_sdk import Tracker
from rasa_sdk.executor import ActionExecutorRunResult

from actions.pipeline import Pipeline
from bot.action_server import MAX_BYTES, PATH
from bot.console.app import build_app
from knowledge.errors import InputError
from knowledge.store import save_threads
from knowledge.tables.sources import SourceKind
from tests.knowledge.stocking import add_source, stock, thread

TOKEN = "a-token-of-twenty-characters"
QUESTION, ANSWER, URL = "How do I reset my password?", "Use the {link}.", "https://example.invalid/reset"
HIDDEN = {"What is the door code?": "It is 1234."}


def call(text, action="action_answer", slots=None, **more):
    """What Rasa 3.6 posts. Without `slots` it is as with `enable_selective_domain`."""
    message = {"text": text, "intent": {"name": "nlu_fallback", "confidence": 0.4}, "entities": []}
    events = [{"event": "user", "timestamp": 1.0, "text": text, "parse_data": message}]
    tracker = Tracker("ann", more, message, events, False, None, {}, "action_listen").current_state()
    domain = {} if slots is None else {"domain": {"slots": {name: {"type": "any"} for name in slots}}}
    return {"next_action": action, "sender_id": "ann", "tracker": tracker, "version": "3.6.21", **domain}


def result(client, *arguments, **options):
    response = client.post(PATH, content=json.dumps(call(*arguments, **options)))
    parsed = ActionExecutorRunResult.model_validate(response.json())
    slots = {event["name"].removeprefix("askedbefore_"): event["value"] for event in parsed.events}
    return [each["text"] for each in parsed.responses], slots


@pytest.fixture
def client(community, monkeypatch):
    public = add_source(community, "Help")
    save_threads(community, public, [thread(QUESTION, ANSWER, url=URL)])
    stock(community, HIDDEN, "staff")
    direct = stock(community, HIDDEN, "direct", SourceKind.DIRECT)
    monkeypatch.setenv("ASKEDBEFORE_ACTION_TOKEN", TOKEN)
    monkeypatch.setenv("ASKEDBEFORE_ACTION_SOURCES", f"{public}, {direct},99")
    return TestClient(build_app(community, Pipeline(community)), headers={"Authorization": f"Bearer {TOKEN}"})


def test_it_answers_with_the_source_and_sets_slots(client):
    responses, slots = result(client, "How can I reset my password?")

    assert responses == [f"Asked before: {QUESTION}\n{ANSWER}\nHelp ({URL})"]
    assert (slots["decision"], slots["answer"], slots["source"]["url"]) == ("answer", ANSWER, URL)
    assert result(client, QUESTION, slots=["askedbefore_decision", "other"])[1] == {"decision": "answer"}
    responses, slots = result(client, QUESTION, "action_find_duplicates")
    assert (responses, [each["question"] for each in slots["similar"]]) == ([], [QUESTION])


def test_only_the_named_sources_are_seen_whatever_the_caller_says(client):
    [question], wishes = HIDDEN, {"audience": [1, 2, 3], "question": {"audience": {"source_ids": [2]}}}

    responses, slots = result(client, question, **wishes)

    assert (responses, slots["decision"], slots["answer"], slots["source"]) == ([], "silent", None, None)
    assert "door" not in str(result(client, question, "action_find_duplicates", **wishes))


def test_it_takes_the_token_as_rasa_sends_it_and_nothing_else(client):
    stranger, body = TestClient(client.app), call(QUESTION)

    assert stranger.post(PATH, json=body, params={"token": TOKEN}).status_code == 200
    for options in ({}, {"params": {"token": "é"}}, {"headers": {"Authorization": f"Bearer {TOKEN[:-1]}"}}):
        assert stranger.post(PATH, json=body, **options).status_code == 401
    assert client.get("/log").status_code == 401


def test_a_packed_call_is_read_and_a_huge_or_odd_one_is_refused(client):
    def status(body, **headers):
        return client.post(PATH, content=body, headers=headers).status_code

    packed = {"Content-Encoding": "deflate"}
    assert status(zlib.compress(json.dumps(call(QUESTION)).encode()), **packed) == 200
    assert status(zlib.compress(bytes(2 * MAX_BYTES)), **packed) == status(bytes(MAX_BYTES + 1)) == 413
    assert status(b"plain", **packed) == status(b"[" * 100_000) == status(b"\xff") == 400
    assert client.post(PATH, json=call(QUESTION, "action_record_feedback")).status_code == 404
    for text in (None, "", "/greet", "\ud800", "word " * 10_000):
        assert result(client, text)[1]["decision"] == "silent"

    values = st.recursive(st.none() | st.integers() | st.text(), lambda inner: st.lists(inner, max_size=2))

    @given(st.sampled_from(["next_action", "tracker", "domain"]), values | st.fixed_dictionaries({"slots": values}))
    def check(key, value):
        assert status(json.dumps(call("") | {key: value})) in (200, 400, 404)

    check()


def test_it_is_off_until_both_settings_are_given(community, monkeypatch):
    def start(**settings):
        for name, value in settings.items():
            monkeypatch.setenv(f"ASKEDBEFORE_ACTION_{name}", value)
        return TestClient(build_app(community, Pipeline(community)))

    assert start().post(PATH, json=call(QUESTION)).status_code == 404
    with pytest.raises(InputError, match="needs both"):
        start(TOKEN=TOKEN)
    with pytest.raises(InputError, match="ASKEDBEFORE_ACTION_SOURCES"):
        start(SOURCES="all")
    with pytest.raises(InputError, match="at least 20"):
        start(TOKEN="short", SOURCES="1")
