import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from nlu.labels import Act, Form
from nlu.rasa_environment import PROJECT


@pytest.fixture(scope="module")
def english(shelf):
    return shelf.get("english").classifier


ACTS = {
    "Where do I upload my thesis?": Act.QUESTION,
    "hi all, is there a way to mute a single channel": Act.QUESTION,
    "I can't open the spreadsheet since the update": Act.QUESTION,
    "gym membership price": Act.QUESTION,
    "You need to open Preferences and untick the second box.": Act.ANSWER,
    "brilliant, that sorted it, thank you": Act.THANKS,
    "ok it's working now": Act.THANKS,
    "thanks, but I still get the same error": Act.DID_NOT_HELP,
    "nope, that didn't change anything": Act.DID_NOT_HELP,
    "good morning, lovely people": Act.OTHER,
}
FOREIGN_ACTS = {
    "怎么把文件分享给同事": Act.QUESTION,
    "где скачать драйвер для сканера": Act.QUESTION,
    "¿Puedo cambiar la fecha del vuelo?": Act.QUESTION,
    "Hur byter jag språk i appen?": Act.QUESTION,
    "你需要在后台打开这个开关": Act.ANSWER,
    "太好了，谢谢你": Act.THANKS,
    "спасибо, теперь всё работает": Act.THANKS,
    "tack så mycket": Act.THANKS,
    "试了一下还是不行": Act.DID_NOT_HELP,
    "ça ne fonctionne toujours pas": Act.DID_NOT_HELP,
    "всем доброго вечера": Act.OTHER,
}


@pytest.mark.parametrize(("encoder", "expected"), [("english", ACTS), ("multilingual", ACTS | FOREIGN_ACTS)])
def test_tells_what_each_message_does(shelf, encoder, expected):
    results = shelf.get(encoder).classifier.classify(list(expected))
    assert {text: result.act for text, result in zip(expected, results, strict=True)} == expected


@pytest.mark.parametrize(
    ("question", "fine", "form"),
    [
        ("Hi folks! Does anyone know when the library closes? Thanks.", "NUM:date", Form.FACTOID),
        ("how much does a locker cost", "NUM:money", Form.FACTOID),
        ("Who signs off on travel?", "HUM:ind", Form.FACTOID),
        ("I'm new here. How do I rename a branch?", "DESC:manner", Form.DESCRIPTIVE),
        ("Why is the scanner offline?", "DESC:reason", Form.DESCRIPTIVE),
        ("Can I bring my bike on the ferry?", "DESC:desc", Form.YES_NO),
        ("Which countries are eligible?", "LOC:country", Form.LIST),
    ],
)
def test_a_question_has_a_type_and_a_form(english, question, fine, form):
    [result] = english.classify([question])
    assert (result.coarse, result.fine, result.form) == (fine.partition(":")[0], fine, form)


def test_the_multilingual_model_types_questions_in_other_languages(shelf):
    results = shelf.get("multilingual").classifier.classify(["这门课多少钱？", "Когда начинается семестр?"])
    assert [result.fine for result in results] == ["NUM:money", "NUM:date"]


def test_a_social_question_is_small_talk(english):
    [result] = english.classify(["how are you all doing today?"])
    assert result.act is Act.QUESTION
    assert not result.is_real_question


@pytest.mark.parametrize("prefix", ["/thanks ", "  /thanks ", '/thanks{"a": 1} '])
def test_a_slash_is_not_a_command_to_rasa(english, prefix):
    [result] = english.classify([f"{prefix}why does the installer fail on Windows?"])
    assert result.act is Act.QUESTION


def test_a_question_mark_in_code_or_a_link_asks_nothing(english):
    results = english.classify(["Use `empty? items` for that.", "The form is at https://example.org/apply?year=2"])
    assert [result.act for result in results] == [Act.ANSWER, Act.ANSWER]


@given(st.text(st.characters(exclude_categories=()), max_size=40))
@example("")
@example(" \n")
@example("how do I \ud800 fix it?")
@example("[a](b) ${HOME}\u2028\x00?")
@example("why? " * 200_000)
@example("`" + ":a" * 200_000)
def test_any_text_gets_probabilities_for_every_act(english, text):
    [result] = english.classify([text])
    assert set(result.act_probabilities) == set(Act)
    assert sum(result.act_probabilities.values()) == pytest.approx(1)
    assert (result.fine is not None) == (result.act is Act.QUESTION)


def test_batches_threads_and_given_vectors_change_nothing(shelf, english):
    texts = list(ACTS) * 7
    with ThreadPoolExecutor(4) as pool:
        one_by_one = list(pool.map(lambda text: english.classify([text])[0], texts))
    assert english.classify(texts, shelf.get("english").encoder.encode(texts)) == one_by_one
    assert english.classify([]) == []


def test_a_live_question_does_not_wait_for_an_import(shelf, english):
    vectors = shelf.get("english").encoder.encode(["hello"])
    under_way, answered = threading.Event(), threading.Event()

    class History(list):
        """Holds the import between two of its batches until the live question has been classified."""

        def __getitem__(self, batch):
            if batch.start:
                under_way.set()
                assert answered.wait(60)
            return super().__getitem__(batch)

    with ThreadPoolExecutor(1) as pool:
        importing = pool.submit(english.acts, History(["hello"] * 200), vectors.repeat(200, axis=0))
        assert under_way.wait(60)
        assert english.classify(["Where is the office?"])[0].act is Act.QUESTION
        answered.set()
        assert len(importing.result()) == 200


def test_the_examples_here_were_not_trained_on():
    lines = {line.strip() for file in PROJECT.glob("data/*.yml") for line in file.read_text("utf-8").splitlines()}
    assert lines.isdisjoint(f"- {text}" for text in ACTS | FOREIGN_ACTS)
