from datetime import timedelta

from bot.chat import outbox
from knowledge.merging import record_duplicate
from knowledge.tables.delivery import Delivery, Outgoing, Purpose
from knowledge.tables.log import Verdict
from knowledge.tables.threads import DuplicateState, Thread
from tests.bot.console.world import KILN, KILN_ANSWER, PARKING, PARKING_ANSWER, STUDIO, found

GLAZE = "Which glazes are safe for food?"


def relate(world, thread_id, original_id, state):
    with world.database.write() as session:
        record_duplicate(session, session.get(Thread, thread_id), session.get(Thread, original_id), 0.8, state)


def one_of_each(world):
    unconfirmed = world.log(STUDIO, "Kiln, anyone?", "same_question", world.kiln)
    with world.database.write() as session:
        outbox.enqueue(session, "reply", Purpose.ANSWER, None, world.now, decision_id=unconfirmed)
        session.flush()
        session.get(Outgoing, 1).state = Delivery.UNCONFIRMED
    world.log(STUDIO, "Fee?", "same_question", world.thread(STUDIO, "What is the fee?", "Ten pounds.", days_ago=500))
    relate(world, world.thread(STUDIO, "Kiln booking?", "Use the website."), world.kiln, DuplicateState.MERGED)
    relate(world, world.thread(STUDIO, "Is there parking?"), world.parking, DuplicateState.PROPOSED)
    world.log(STUDIO, "Do you sell clay?", "nothing_similar")
    world.log(STUDIO, "Can I reserve a firing?", "unsure", world.kiln)
    world.thread(STUDIO, GLAZE, "The blue ones, I think.", held_for="hedged")
    world.log(STUDIO, "How hot is the kiln?", "same_question", world.kiln, members_say=False)


def test_the_queue_lists_every_kind_with_the_most_useful_first(world, mia):
    one_of_each(world)

    kinds = [item.split("-")[0] for item in mia.queue()]

    assert kinds == ["reported", "held", "unsure", "unanswered", "duplicates", "conflicting", "ageing", "unconfirmed"]


def test_every_choice_takes_its_item_out_of_the_queue_and_undo_brings_it_back(world, mia):
    one_of_each(world)

    for item in mia.queue():
        choices = mia.read(f"/review?item={item}", "//section[@class='pane']//button[@name='choice']/@value")
        assert "e" in choices
        # An undone merge counts as a judgement that the two differ, so it has a test of its own.
        for choice in [each for each in choices if (item.split("-")[0], each) != ("duplicates", "y")]:
            done = mia.send_form("/review", item=item, choice=choice, text="Ask at the desk.")
            assert item not in found(done, "//li[@class='row']/input/@value"), (item, choice)
            assert item in found(mia.undo(done), "//li[@class='row']/input/@value"), (item, choice)


def test_agreeing_with_an_unsure_match_teaches_its_wording_and_feeds_tuning(world, mia):
    wording = "Who looks after the firing rota?"
    world.thread(STUDIO, wording)
    decision_id = world.log(STUDIO, wording, "unsure", world.kiln)
    assert world.bot_says(wording) is None

    mia.send_form("/review", item=f"unsure-{decision_id}", choice="y")

    assert world.bot_says(wording) == KILN_ANSWER
    assert [(v.decision_id, v.by_moderator, v.is_right) for v in world.rows(Verdict)] == [(decision_id, True, True)]


def test_answering_an_unanswered_question_serves_the_next_asker(world, mia):
    world.thread(STUDIO, GLAZE)
    item = f"unanswered-{world.log(STUDIO, GLAZE, 'nothing_similar')}"

    assert "answer is empty" in mia.send_form("/review", item=item, choice="r", text=" ").text
    mia.send_form("/review", item=item, choice="r", text="Those on the top shelf.")

    assert (world.bot_says(GLAZE), mia.queue()) == ("Those on the top shelf.", [])


def test_a_question_that_came_by_command_is_taught_and_stays_its_askers(world, mia):
    decision_id = world.log(STUDIO, GLAZE, "nothing_similar")

    mia.send_form("/review", item=f"unanswered-{decision_id}", choice="r", text="Those on the top shelf.")

    assert (world.bot_says(GLAZE), mia.queue()) == ("Those on the top shelf.", [])
    assert world.rows(Thread.asker_key, Thread.question == GLAZE) == ["slack:UANN"]


def test_a_bulk_choice_skips_what_it_does_not_fit_and_is_undone_as_one(world, mia):
    for text, best in ((KILN, world.kiln), (PARKING, world.parking)):
        world.log(STUDIO, text, "same_question", best, members_say=False)

    done = mia.send_form("/review", item=mia.queue(), choice="d")

    assert "1 item could not be changed" in found(done, "//*[@id='news']")[0]
    assert (world.bot_says(KILN), world.bot_says(PARKING)) == (None, PARKING_ANSWER)
    mia.undo(done)
    assert world.bot_says(KILN) == KILN_ANSWER


def test_old_unanswered_questions_leave_the_queue(world, mia):
    world.log(STUDIO, GLAZE, "nothing_similar", days_ago=29.9)
    assert len(mia.queue()) == 1
    world.now += timedelta(hours=3)
    assert mia.queue() == []
