"""However odd or long the words, a reply is within the limits, pings nobody and reads well."""

import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.adapter.layout import QUOTE_CHARACTERS, QUOTE_LINES
from bot.reply import Reply, Span
from bot.slack.rendering import content_of
from bot.telegram.rendering import formatted
from knowledge.importers.slack_text import slack_text
from tests.fakes import slack_rules, telegram_rules
from tests.fakes.listening import note


def on_telegram(reply):
    message = formatted(reply)
    entities = json.dumps([entity.to_dict() for entity in message.entities])
    content = {"text": message.text, "entities": entities, "link_preview_options": '{"is_disabled": true}'}
    return telegram_rules.read_message(content, {})


def on_slack(reply):
    return slack_rules.read_message(content_of(reply))


pytestmark = pytest.mark.parametrize("seen", [on_telegram, on_slack])

TRAPS = """` ``` @ @admin_team @here <!channel> <@U123> <!subteam^S1> /forgetme * _ < > & &lt; </b>
😀 é 字 :tada: ) . word https://example.com/@handle http://@someone <https://example.com|click> \x00 \ud83d \r"""
fragments = st.sampled_from([*TRAPS.split(" "), " ", " ", "\n", "\n\n"]) | st.text(max_size=3)
texts = st.builds(
    lambda parts, times: "".join(parts) * times, st.lists(fragments, max_size=14), st.sampled_from([1, 1, 3, 300])
)
urls = st.sampled_from(
    [None, None, "https://example.com/a", "tg://user?id=5", "javascript:x", "http://localhost:80/a b"]
)
lines = st.lists(st.lists(st.builds(Span, texts, urls, st.booleans()), max_size=3).map(tuple), max_size=3).map(tuple)


@settings(max_examples=150)
@given(lead=lines, quote=st.none() | texts, footer=lines)
@example(lead=(), quote="@someone " * 400, footer=())
@example(lead=(), quote="`a` " * 400, footer=())
@example(lead=((Span("@"), Span("someone")),), quote="😀" * 5000, footer=())
def test_any_reply_is_valid_and_pings_nobody(seen, lead, quote, footer):
    assert seen(Reply(((Span("Answer:"),), *lead), quote, footer))["notifies"] == set()


@given(quote=st.text(st.sampled_from("ab *_~<>&|[]()#@!\\/:😀\n"), max_size=28).map(str.strip).filter(bool))
def test_a_short_quote_is_shown_letter_for_letter(seen, quote):
    assert seen(note("Answer:", quote=quote))["quote"] == quote


def test_a_long_quote_ends_with_a_sentence_and_the_footer_stays(seen):
    footer = ((Span("Thread", url="https://example.com/t"),),)
    message = seen(note("Answer:", quote="Open the panel and press the switch. " * 200, footer=footer))
    assert message["quote"].endswith("switch. …")
    assert QUOTE_CHARACTERS - 50 < len(message["quote"]) <= QUOTE_CHARACTERS + 2
    assert message["links"] == ["https://example.com/t"]


def test_long_code_is_cut_between_lines_and_stays_code(seen):
    code = [f"step({number})" for number in range(100)]
    message = seen(note("Answer:", quote="```python\n" + "\n".join(code) + "\n```"))
    assert message["code"] == ["\n".join(code[:QUOTE_LINES])]
    assert message["quote"].endswith("…")


def test_a_blocks_first_word_is_not_mistaken_for_its_language(seen):
    assert seen(note("Answer:", quote="```make\nmake install```"))["code"] == ["make\nmake install"]


def test_half_a_command_is_never_shown(seen):
    message = seen(note("Answer:", quote="x" * (QUOTE_CHARACTERS - 12) + " `rm -rf / tmp/old-files-of-ours`"))
    assert "rm" not in message["text"]


def test_an_address_that_cannot_be_a_link_is_spelled_out(seen):
    message = seen(Reply(((Span("Sign in", url="http://localhost:8000/x"),),)))
    assert message["text"] == "Sign in (http://localhost:8000/x)"


def test_real_answers_are_shown_within_the_limits(seen, shared):
    days = shared("samples/slack-export/olake-help-2026").glob("*/*.json")
    answers = [slack_text(each.get("text", ""), str) for day in days for each in json.loads(day.read_text())]
    assert len(answers) > 200
    assert not any(seen(note("Answer:", quote=answer))["notifies"] for answer in answers)
