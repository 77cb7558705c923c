import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlu.focus import focus, only_points
from nlu.language import is_english
from nlu.words import split_words, word_ids


@pytest.mark.parametrize(
    ("message", "asked"),
    [
        ("Hi all, quick question: how do I export? Thanks in advance!", "how do I export?"),
        ("@maria :wave: is https://example.org/a/b/c?d=1 down? cc @bo", "is example.org/b/c down?"),
        ("Hi @maria, what does @property do?", "what does @property do?"),
        ("why won't this compile?\n```c\nint x = \n  1\n```", "why won't this compile? int x = 1"),
        ("hello world program in C?", "hello world program in C?"),
        ("hi", "hi"),
        ("any idea?\n```\n10:00:01 INFO up\n10:00:02 ERROR disk full\n```", "ERROR disk full"),
        ("Sync stops.\nTraceback (most recent call last):\nKeyError: 'id'", "Sync stops. KeyError: 'id'"),
    ],
)
def test_a_message_is_cut_down_to_what_it_asks(message, asked):
    assert focus(message) == asked


def test_a_long_preamble_does_not_crowd_out_the_question():
    short = focus("We have run this cluster happily for many years. " * 40 + "How do I rotate the certificates?")
    assert short.endswith("How do I rotate the certificates?")
    assert len(short) < 500


@given(st.text())
def test_focus_gives_one_line_and_leaves_something_of_any_text(text):
    assert "\n" not in focus(text)
    assert bool(focus(text)) == bool(text.split())


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("I get this error, how do I fix it?", True),
        ("Anyone know what's wrong here? See the screenshot", True),
        ("I get error 403, how do I fix it?", False),
        ("How do I attach a screenshot?", False),
        ("Where are the logs?", False),
    ],
)
def test_pointing_at_an_attachment_is_told_from_asking(text, points):
    assert only_points(text) == points


def test_words_are_split_in_chinese_too_and_versions_stay_whole():
    assert split_words("重置密码 in v2.10, ERR_42") == ["重置", "置密", "密码", "in", "v2.10", "err_42"]
    assert word_ids("Installing invoices").tolist() == word_ids("invoice installed").tolist()


@pytest.mark.parametrize(
    ("text", "english"),
    [
        ("kubectl apply fails CrashLoopBackOff", True),
        ("Getting from Skövde to Jönköping?", True),
        ("Wie kann ich mein Passwort ändern?", False),
        ("¿Cómo cambio mi contraseña?", False),
        ("docker 怎么装", False),
    ],
)
def test_english_is_told_from_other_languages(text, english):
    assert is_english(text) == english
