import pytest

from knowledge.audience import Audience
from knowledge.drafts import AnswerDraft, ThreadDraft
from knowledge.quizzes import Material
from knowledge.store import save_threads
from knowledge.tables.sources import SourceKind
from tests.knowledge.stocking import add_source, stock


@pytest.mark.databases("sqlite", "postgresql")
@pytest.mark.parametrize("topic", ["", "holiday"])
def test_only_the_best_answer_of_a_visible_thread_is_material(community, topic):
    stock(community, {"How much holiday do managers get?": "It is 40 days."}, "hidden")
    source = add_source(community, "help", SourceKind.CHAT)
    answers = (AnswerDraft("a", "It is 20 days."), AnswerDraft("b", "It is 25 days.", confirmed=True))
    save_threads(community, source, [ThreadDraft("q", "How much holiday do we get?", answers)])

    material = Material.find(community, topic, Audience(frozenset([source])))

    assert [(each.thread.key, each.text) for each in (*material.on_topic, *material.others)] == [
        ("q", "It is 25 days.")
    ]
