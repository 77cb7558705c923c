import pytest

from nlu.rasa_worker.cues import question_cues
from nlu.rasa_worker.prose import asking_clause, has_question_order, words


@pytest.mark.parametrize(
    ("message", "clause"),
    [
        ("Hi all! Does anyone know when the pool opens? Thanks.", "when the pool opens?"),
        ("If I cancel today, do I keep access?", "do I keep access?"),
        ("@Ana what does `nil?` return", "what does CODE return"),
        ("Who was the clerk, when it opened?", "Who was the clerk, when it opened?"),
        ("Hello there. The printer is jammed again.", "The printer is jammed again."),
    ],
)
def test_finds_the_clause_that_asks(message, clause):
    assert asking_clause(message) == clause


def test_word_order_shows_a_question_without_a_mark():
    assert has_question_order("it builds locally - is there a flag for CI")
    assert not has_question_order("when it builds, there is a flag")


def test_chinese_has_words():
    assert words("VPN怎么用?") == ["VPN", "怎", "么", "用", "?"]


@pytest.mark.parametrize(
    "question", ["What is Peru's largest river?", "What kind of river flooded Lima?", "Which rivers are in Peru?"]
)
def test_finds_the_word_that_names_what_is_sought(question):
    assert "head subject 9 river" in question_cues(question)
