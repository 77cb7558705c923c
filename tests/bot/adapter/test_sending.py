"""What the core asks for happens once, in the right place, or fails in a way that says whether it happened."""

import traceback

import pytest

from bot.events import Spot
from bot.platform import NotDelivered, Refused, TokenRevoked, Unconfirmed
from bot.reply import Button, Reply, Span
from tests.fakes.listening import note


@pytest.fixture
def platform(fake):
    return fake.platform()


def test_an_answer_shows_as_a_lead_a_quote_and_a_footer(inbox, room, ann, bob):
    question = room.say(ann, "How do I build it?")
    reply = Reply(
        lead=((Span("Bob", bold=True), Span(" answered this:")),),
        quote=f"Run `make`, see https://example.com/a_(b).\n```sh\nmake all\n```\nOr ask {bob.mention} @here.",
        footer=((Span("Thread", url="https://example.com/t/1"), Span(" · "), Span(ann.mention)),),
        buttons=(Button("Helpful", "h:1"), Button("Wrong", "w:1")),
    )
    key = inbox.platform.send(inbox.last().spot, reply)
    seen = room.next_reply()
    assert (seen.key, seen.reply_to) == (key, question.key)
    assert seen.quote == f"Run make, see https://example.com/a_(b).\nmake all\nOr ask {bob.mention} @here."
    assert seen.text.startswith(f"Bob answered this:\n{seen.quote}\nThread · ")
    assert seen.code[:2] == ["make", "make all"]
    assert seen.links[-1] == "https://example.com/t/1"
    assert (seen.notifies, seen.buttons) == (set(), {"Helpful": "h:1", "Wrong": "w:1"})


def test_the_reply_to_a_deleted_question_still_goes_out(inbox, room, ann):
    question = room.say(ann, "How?")
    spot = inbox.last().spot
    room.delete(question)
    inbox.platform.send(spot, note("Like this."))
    assert room.next_reply().text == "Like this."


def test_only_the_person_who_pressed_sees_the_response(inbox, room, bob):
    inbox.platform.send(Spot(room.key), note("Well?", buttons=(Button("Yes", "y"),)))
    room.press(bob, room.next_reply(), "Yes")
    spot = inbox.last().spot
    assert inbox.platform.send(Spot(**vars(spot) | {"private_to": bob.key}), note("Thanks")) is None
    seen = room.next_reply()
    assert (seen.text, seen.only_for) == ("Thanks", bob)


def test_editing_replaces_text_and_buttons_and_may_be_repeated(platform, room):
    key = platform.send(Spot(room.key), note("Old", buttons=(Button("Yes", "y"),)))
    platform.edit(room.key, key, note("New"))
    platform.edit(room.key, key, note("New"))
    assert [(seen.text, seen.buttons) for seen in room.replies] == [("New", {})]


def test_a_message_that_is_gone_needs_no_deleting_or_editing(platform, room):
    key = platform.send(Spot(room.key), note("Old"))
    platform.delete(room.key, key)
    platform.delete(room.key, key)
    platform.edit(room.key, key, note("New"))
    assert [(seen.text, seen.is_deleted) for seen in room.replies] == [("Old", True)]


@pytest.mark.parametrize(
    ("fault", "error", "delivered"), [(429, NotDelivered, 0), (502, Unconfirmed, 0), ("drop", Unconfirmed, 1)]
)
def test_a_failed_send_is_never_retried_and_its_error_holds_no_token(fake, platform, room, fault, error, delivered):
    fake.fail("send", fault)
    with pytest.raises(error) as raised:
        platform.send(Spot(room.key), note("Hello"))
    assert (len(fake.calls), len(room.replies)) == (1, delivered)
    assert "secret" not in "".join(traceback.format_exception(raised.value))
    assert raised.value.__context__ is None


def test_a_send_that_times_out_is_unconfirmed(fake, room):
    fake.timeout = 0.5
    fake.fail("send", "timeout")
    with pytest.raises(Unconfirmed):
        fake.platform().send(Spot(room.key), note("Hello"))
    assert len(fake.calls) == 1


def test_a_flood_limit_says_how_long_to_wait(fake, platform, room):
    fake.flood, fake.retry_after = (1, 60.0), 17
    platform.send(Spot(room.key), note("One"))
    with pytest.raises(NotDelivered) as raised:
        platform.send(Spot(room.key), note("Two"))
    assert raised.value.retry_after == 17


def test_without_a_connection_a_send_surely_did_not_arrive(fake, platform, room):
    fake.refuse_connections()
    with pytest.raises(NotDelivered):
        platform.send(Spot(room.key), note("Hello"))


def test_a_revoked_token_is_named_but_not_shown(fake, platform, room):
    fake.revoke()
    with pytest.raises(TokenRevoked, match="askedbefore init") as raised:
        platform.send(Spot(room.key), note("Hello"))
    assert "secret" not in "".join(traceback.format_exception(raised.value))


def test_a_chat_that_removed_the_bot_refuses(platform, room):
    room.remove_bot()
    with pytest.raises(Refused):
        platform.send(Spot(room.key), note("Hello"))


def test_a_member_who_leaves_is_none_at_once(fake, inbox, room, ann, bob):
    assert inbox.platform.is_member(room.key, bob.key)
    assert not inbox.platform.is_member(room.key, fake.person("Stranger").key)
    room.leave(bob)
    fake.settle()
    assert not inbox.platform.is_member(room.key, bob.key)


@pytest.mark.parametrize("fault", [429, 500])
def test_a_failed_lookup_raises(fake, platform, room, ann, fault):
    fake.fail("membership", fault)
    fake.fail("describe", fault)
    with pytest.raises((NotDelivered, Unconfirmed)):
        platform.is_member(room.key, ann.key)
    with pytest.raises((NotDelivered, Unconfirmed)):
        platform.describe(room.key)


def test_a_deletion_is_found_without_anyone_seeing_it(fake, platform, room, ann, bob):
    question = room.say(ann, "How?")
    kept, deleted = (room.say(bob, text, reply_to=question) for text in ("Like this.", "Like that."))
    room.delete(deleted)
    room.delete(question)
    assert [platform.still_exists(room.key, each.key) for each in (question, kept, deleted)] == [False, True, False]
    assert not fake.sent


def test_in_doubt_a_message_still_exists(fake, platform, room, ann):
    message = room.say(ann, "Hello")
    room.delete(message)
    fake.fail("setMessageReaction" if fake.name == "telegram" else "conversations.replies", 500)
    assert platform.still_exists(room.key, message.key)
    room.remove_bot()
    assert platform.still_exists(room.key, message.key)
