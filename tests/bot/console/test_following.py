import pytest

from knowledge.privacy import erase_messages, forget_person
from knowledge.sources import remove_source
from knowledge.store import delete_threads
from knowledge.tables.threads import Thread
from tests.bot.console.world import BOARD, KILN, KILN_ANSWER, OLGA, STUDIO


def delete_the_thread(world):
    with world.database.write() as session:
        delete_threads(session, [world.kiln])


@pytest.mark.parametrize(
    "take_back",
    [
        delete_the_thread,
        lambda world: forget_person(world.community, "slack:Bob"),
        lambda world: remove_source(world.community, STUDIO),
        lambda world: world.thread(STUDIO, KILN, "Ask at the desk.", days_ago=9),
        lambda world: world.visitor(OLGA).send_form(f"/answers/{world.answer_id(world.kiln)}/retract"),
    ],
)
def test_a_shared_entry_goes_with_its_original(world, take_back):
    world.visitor(OLGA).send_form(f"/answers/{world.answer_id(world.kiln)}/share", chat=BOARD)
    assert world.bot_says(KILN, BOARD) == KILN_ANSWER

    take_back(world)

    assert (world.bot_says(KILN, BOARD), world.rows(Thread, Thread.source_id == BOARD)) == (None, [])


def test_a_question_that_was_taught_from_the_log_goes_with_its_message(world, mia):
    question = "Which glazes are food safe?"
    item = f"unanswered-{world.log(STUDIO, question, 'nothing_similar')}"
    mia.send_form("/review", item=item, choice="r", text="Those on the top shelf.")
    assert world.bot_says(question) == "Those on the top shelf."

    erase_messages(world.community, STUDIO, [question])

    assert world.rows(Thread, Thread.question == question) == []
