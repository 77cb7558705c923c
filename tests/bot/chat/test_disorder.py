"""Events that come late, or before the ones that they follow from."""

import pytest

from bot.chat.backfill import Backfill
from knowledge.tables.log import LoggedDecision
from knowledge.tables.messages import Message
from knowledge.tables.sources import Chat, Mode, Source, SourceKind
from tests.bot.chat.scene import ANSWER, QUESTION, REWORDED, UNRELATED, only


def stored_texts(scene):
    return " ".join(row.text for table in (Message, LoggedDecision) for row in scene.rows(table))


def test_a_channel_that_is_heard_from_under_its_new_id_first_stays_one_chat(slack):
    room = slack.group(private=True, mode="auto")
    _, answered = slack.talk(room)
    [before] = slack.rows(Source, Source.kind == SourceKind.CHAT)
    with slack.fake.losing_events() as deliver_late:
        room.change_id()
    room.say(slack.bob, "Good morning")
    slack.settle()
    deliver_late()
    reply = slack.ask(room, slack.cat)
    assert reply.quote == ANSWER

    room.delete(answered)
    slack.settle()

    assert ANSWER not in stored_texts(slack)
    assert "withdrawn" in reply.text
    assert "Good morning" in stored_texts(slack)
    assert [source.id for source in slack.rows(Source, Source.kind == SourceKind.CHAT)] == [before.id]
    assert only(slack.rows(Chat, Chat.id == before.id)).mode is Mode.AUTO


@pytest.mark.parametrize("change", ["delete", "edit"])
@pytest.mark.parametrize("late", ["move", "change"])
def test_a_change_that_crosses_the_move_takes_effect(slack, change, late):
    room = slack.group(private=True)
    _, answered = slack.talk(room)
    steps = {
        "move": room.change_id,
        "change": lambda: getattr(room, change)(answered, *["Ask IT."][: change == "edit"]),
    }
    with slack.fake.losing_events() as deliver_late:
        steps.pop(late)()
    steps.popitem()[1]()
    slack.settle()
    deliver_late()
    slack.settle()
    assert ANSWER not in stored_texts(slack)
    assert ("Ask IT." in stored_texts(slack)) == (change == "edit")


def test_what_a_newly_shared_channel_said_before_the_move_was_known_is_read_back(slack):
    room = slack.group(private=True)
    with slack.fake.losing_events() as deliver_late:
        room.change_id()
    room.share()
    room.say(slack.bob, "Good morning")
    slack.settle()
    assert "Good morning" not in stored_texts(slack)
    deliver_late()
    slack.settle()
    Backfill(slack.bot).step()
    slack.settle()
    assert "Good morning" in stored_texts(slack)


def test_a_question_whose_deletion_came_first_is_neither_answered_nor_kept(slack):
    room = slack.group()
    with slack.fake.losing_events() as deliver_late:
        asked = room.say(slack.cat, QUESTION, mention=True)
    room.delete(asked)
    slack.settle()
    deliver_late()
    assert slack.settle(seconds=30) == []
    assert QUESTION not in stored_texts(slack)


@pytest.mark.parametrize("late", ["original", "edit"])
def test_older_words_do_not_come_back_after_an_edit(slack, late):
    room = slack.group()
    first = None if late == "original" else room.say(slack.cat, QUESTION)
    with slack.fake.losing_events() as deliver_late:
        asked = first or room.say(slack.cat, REWORDED, mention=True)
        if first:
            room.edit(asked, f"{slack.fake.bot.mention} {REWORDED}")
    slack.settle(seconds=1)
    room.edit(asked, UNRELATED)
    slack.settle()
    deliver_late()
    assert slack.settle(seconds=30) == []
    assert REWORDED not in stored_texts(slack)
    assert UNRELATED in stored_texts(slack)
