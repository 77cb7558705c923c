"""What arrives, or is done by another process, while a batch of events is in hand."""

import pytest

from bot.chat import inbox
from bot.chat.answering import Turn
from bot.events import Joined
from knowledge.learning import messages
from knowledge.privacy import forget_person
from knowledge.tables.delivery import Incoming
from knowledge.tables.log import LoggedDecision
from knowledge.tables.messages import Message
from tests.bot.chat.scene import ANSWER, QUESTION, REWORDED, UNRELATED, only


def after_first_call(monkeypatch, owner, name, happen):
    real = getattr(owner, name)

    def once(*arguments):
        monkeypatch.setattr(owner, name, real)
        result = real(*arguments)
        happen()
        return result

    monkeypatch.setattr(owner, name, once)


@pytest.mark.parametrize("news", ["deletion", "edit", "answer", "reaction"])
def test_an_overheard_question_is_answered_only_if_it_still_stands_when_its_turn_comes(slack, monkeypatch, news):
    room = slack.group(mode="auto")
    slack.store("faq", share="all")
    room.say(slack.ann, UNRELATED)
    asked = room.say(slack.cat, QUESTION)
    slack.settle()

    def happen():
        {
            "deletion": lambda: room.delete(asked),
            "edit": lambda: room.edit(asked, "Never mind, I found it."),
            "answer": lambda: room.say(slack.bob, ANSWER, reply_to=asked),
            "reaction": lambda: room.react(slack.bob, asked),
        }[news]()
        slack.fake.settle()
        slack.ahead += inbox._TALK_WAITS * (news == "answer")

    after_first_call(monkeypatch, Turn, "take", happen)
    slack.ahead += 15 * inbox._TALK_WAITS
    # The sender has a thread of its own, so it may run after any step.
    while slack.worker.step():
        slack.sender.step()

    assert [reply.reply_to for reply in room.replies if reply.quote] == [asked.key] * (news == "reaction")


def test_someone_who_is_forgotten_while_their_message_is_being_learned_leaves_nothing(slack, monkeypatch):
    room = slack.group()
    room.say(slack.ann, "Good morning")
    room.say(slack.bob, "Mind the quokka")
    after_first_call(monkeypatch, messages, "place", lambda: forget_person(slack.community, slack.bob.key))

    slack.settle(seconds=30)

    assert {row.text for table in (Message, LoggedDecision) for row in slack.rows(table)} == {"Good morning", ""}


def test_an_overheard_question_is_answered_under_the_id_that_its_channel_has_by_then(slack):
    room = slack.group(mode="auto")
    slack.store("faq", share="all")
    room.say(slack.cat, QUESTION)
    slack.settle()
    room.change_id()

    assert only(slack.settle(seconds=30)).quote == ANSWER


def test_late_talk_under_an_old_id_is_not_answered_after_its_deletion(slack):
    room = slack.group(mode="auto")
    slack.store("faq", share="all")
    with slack.fake.losing_events() as deliver_late:
        room.say(slack.ann, "Good morning")
        asked = room.say(slack.cat, REWORDED)
    room.delete(asked)
    room.change_id()
    slack.settle()
    deliver_late()

    assert slack.settle(seconds=30) == []
    assert [row.text for row in slack.rows(LoggedDecision)] == ["Good morning"]


def test_events_that_enter_a_lobby_which_was_just_found_empty_are_all_let_in(slack, monkeypatch):
    lobby, keys = slack.bot.lobby, ["first", "second"]
    (slack.community.home / "lobby.jsonl").touch()
    after_first_call(
        monkeypatch, lobby, "_pass_on", lambda: [lobby.accept([(key, Joined("slack:C1"))]) for key in keys]
    )

    assert lobby.let_in()
    assert sorted(slack.rows(Incoming.key, Incoming.chat_key == "slack:C1")) == keys
