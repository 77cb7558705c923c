import threading

import pytest

from bot.importing import import_paths
from knowledge import sources
from knowledge.importers.options import ImportOptions
from knowledge.tables.delivery import Citation
from knowledge.tables.log import Verdict
from knowledge.tables.sources import Source, SourceKind
from nlu.cache import SetupError
from nlu.loading import Loader, hurried
from tests.bot.chat.scene import ANSWER, only

ASKED = "How many days of paid holiday do employees get?"
PAGE = "# Handbook\n\n## Leave\n\nEmployees get {} days of paid holiday a year. Requests go through the planner.\n"


@pytest.fixture
def publish(tmp_path):
    def write(scene, days=26):
        (tmp_path / "handbook.md").write_text(PAGE.format(days))
        import_paths(
            scene.community, [tmp_path / "handbook.md"], ImportOptions(("all",), base_url="https://docs.example")
        )

    return write


def test_a_reply_has_the_short_answer_its_sentence_the_section_and_a_link(scene, publish):
    room = scene.group()
    publish(scene)

    reply = scene.ask(room, scene.cat, ASKED)
    scene.press(room, scene.cat, reply, "Wrong")

    assert reply.text.startswith("26") and "Handbook › Leave" in reply.text
    assert reply.quote == "Employees get 26 days of paid holiday a year."
    assert reply.links[0].startswith("https://docs.example/") and reply.links[0].endswith("#leave")
    assert [each.is_right for each in scene.rows(Verdict)] == [False]
    assert all(isinstance(item, list) for item in scene.rows(Citation)[0].excerpt["short"])


def test_a_reply_follows_an_edit_and_a_removal(telegram, publish):
    scene, room = telegram, telegram.group()
    publish(scene)
    reply = scene.ask(room, scene.cat, ASKED)

    publish(scene, days=30)
    scene.settle()
    assert "30 days" in reply.quote and "26" not in reply.text

    sources.remove_source(scene.community, scene.rows(Source, Source.kind == SourceKind.DOCUMENT)[0].id)
    scene.settle()
    assert "withdrawn" in reply.text and "holiday" not in reply.text


def test_a_question_waits_for_its_model_and_others_do_not(telegram, publish, shelf, monkeypatch):
    scene, room = telegram, telegram.group()
    publish(scene)
    scene.store("faq", share="all")
    fetched, real, loader = threading.Event(), shelf.load, Loader()

    class Download:
        def __init__(self):
            fetched.wait(60)

    monkeypatch.setattr(shelf, "load", lambda kind: loader.load(Download) and real(kind))
    with hurried():
        assert scene.ask(room, scene.cat, ASKED) is None
        assert scene.ask(room, scene.bob).quote == ANSWER
    fetched.set()
    assert "26 days" in only(scene.settle(seconds=5)).quote


def test_a_model_that_cannot_be_fetched_leaves_an_honest_reply(telegram, publish, shelf, monkeypatch):
    room = telegram.group()
    publish(telegram)

    def unreachable(kind):
        raise SetupError("Could not fetch the model.")

    monkeypatch.setattr(shelf, "load", unreachable)
    with hurried():
        assert "I don't know" in telegram.ask(room, telegram.cat, ASKED).text
