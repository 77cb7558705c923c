import pytest

from knowledge.tables.messages import Message

WHERE = "Where is the projector?"


def tell(scene, room):
    took = room.say(scene.ann, "I took the projector.")
    room.say(scene.cat, "Lunch is at one today.")
    moved = room.say(scene.bob, "Ann moved to the library.")
    scene.settle(seconds=30)
    return took, moved


def delete(scene, room, person, message):
    if scene.fake.name == "telegram":
        room.command(person, "forget", on=message)
    room.delete(message)
    scene.settle()


def test_the_reply_cites_its_statements_and_follows_their_deletion(scene):
    room = scene.group()
    _, moved = tell(scene, room)

    reply = scene.ask(room, scene.cat, WHERE)
    assert scene.last_reason() == "statements"
    assert "I took the projector." in reply.text and "Ann moved to the library." in reply.text
    assert "Lunch" not in reply.text

    delete(scene, room, scene.bob, moved)
    assert "library" not in reply.text
    assert "library" not in scene.ask(room, scene.olga, WHERE).text


def test_the_author_of_a_message_can_be_the_answer(slack):
    room = slack.group()
    tell(slack, room)
    assert "Ann" in slack.ask(room, slack.cat, "Who has the projector?").text.splitlines()[0]
    assert slack.last_reason() == "statements"


@pytest.mark.parametrize("place", ["another chat", "a direct message", "days later"])
def test_only_the_chats_own_recent_messages_are_read(slack, place):
    room = slack.group()
    tell(slack, room)
    if place == "days later":
        slack.settle(days=4)
    else:
        room = slack.group("other") if place == "another chat" else slack.fake.direct(slack.cat)
    assert "library" not in slack.ask(room, slack.cat, WHERE).text


def test_a_retracted_answer_does_not_come_back_as_a_statement(telegram):
    scene, room = telegram, telegram.group()
    scene.talk(room, WHERE, "The projector is in the library.")
    reply = scene.ask(room, scene.cat, WHERE)
    assert "library" in reply.text

    scene.command(room, scene.olga, "retract", on=reply)
    assert "library" not in scene.ask(room, scene.cat, WHERE).text


def test_forget_on_the_reply_erases_the_messages_that_it_quotes(telegram):
    scene, room = telegram, telegram.group()
    tell(scene, room)
    reply = scene.ask(room, scene.cat, WHERE)

    scene.command(room, scene.cat, "forget", on=reply)
    assert "library" in reply.text

    scene.command(room, scene.olga, "forget", on=reply)
    kept = " ".join(each.text for each in scene.rows(Message))
    assert "withdrawn" in reply.text and "Lunch" in kept and "library" not in kept and "I took" not in kept
