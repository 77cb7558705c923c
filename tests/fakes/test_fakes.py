"""A fake that accepted everything would prove nothing."""

import json

import httpx
import pytest

from tests.fakes.slack import FakeSlack
from tests.fakes.telegram import FakeTelegram

LONG_VALUE = {"inline_keyboard": [[{"text": "Yes", "callback_data": "é" * 33}]]}
PING = {"type": "rich_text_section", "elements": [{"type": "broadcast", "range": "here"}]}


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"text": "😀" * 2049}, "too long"),
        ({"entities": json.dumps([{"type": "bold", "offset": 3, "length": 9}])}, "outside the text"),
        ({"reply_markup": json.dumps(LONG_VALUE)}, "BUTTON_DATA_INVALID"),
        ({"message_thread_id": 1}, "thread not found"),
        ({"link_preview_options": "{}"}, "previews"),
        ({"entities": json.dumps([{"type": "bold", "offset": "0", "length": 1}])}, "specification"),
    ],
)
def test_telegram_rejects_what_breaks_its_rules(shared, arguments, complaint):
    if complaint == "specification":
        shared("samples/api-specs")
    with pytest.raises(AssertionError, match=complaint), FakeTelegram() as fake:
        room = fake.group("help", fake.person("Ann"))
        message = {"chat_id": room.id, "text": "Hello", "link_preview_options": '{"is_disabled": true}'}
        httpx.post(f"{fake.url}/bot{fake.token}/sendMessage", data=message | arguments)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"blocks": [{"type": "rich_text", "elements": [PING]}]}, "invalid_blocks"),
        ({"blocks": [{"type": "rich_text"}] * 51}, "msg_blocks_too_long"),
        ({"colour": "red"}, "unknown argument"),
    ],
)
def test_slack_rejects_what_breaks_its_rules(shared, arguments, complaint):
    if complaint == "unknown argument":
        shared("samples/api-specs")
    with pytest.raises(AssertionError, match=complaint), FakeSlack() as fake:
        message = {"token": fake.token, "channel": fake.group("help", fake.person("Ann")).id, "text": "Hello"}
        httpx.post(f"{fake.url}/api/chat.postMessage", json=message | arguments)
