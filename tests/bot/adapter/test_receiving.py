"""What members do reaches the core as the same events on both platforms, however they deliver."""

import logging
import threading

import pytest

from bot.adapter.attachments import KEPT_CHARACTERS, MAX_BYTES
from bot.events import ChatChanged, Joined, Left, Spot
from bot.reply import Button
from knowledge.posts import Author
from tests.fakes.listening import listening, note
from tests.fakes.slack import FakeSlack
from tests.fakes.telegram import FakeTelegram


@pytest.fixture(
    params=[(FakeTelegram, False), (FakeTelegram, True), (FakeSlack, False), (FakeSlack, True)],
    ids=["polling", "webhook", "socket", "http"],
)
def fake(request):
    kind, http = request.param
    with kind(http=http) as fake:
        yield fake


@pytest.fixture
def inbox(fake, inbox):
    """What waits at the start is polled for, so the tests begin once Telegram's webhook is set."""
    if fake.webhooks and fake.name == "telegram":
        fake.wait(lambda: fake.webhook)
    return inbox


def test_the_bot_hears_that_it_was_added_that_the_chat_changed_and_that_it_was_removed(inbox, room, ann):
    room.rename("support")
    room.remove_bot()
    assert inbox.take() == [Joined(room.key), ChatChanged(room.key), Left(room.key)]


def test_a_message_keeps_its_author_code_links_and_symbols(inbox, room, ann):
    text = "😀 Is a < b && `x > 1` in https://example.com/a?b=1&c=2 right?\n```\nmake <all>\n```"
    message = room.say(ann, text)
    said = inbox.last()
    assert (said.post.key, said.post.author, said.post.text) == (message.key, Author(ann.key, "Ann"), text)
    assert said.spot == Spot(room.key, message.key)
    assert said.post.url == inbox.platform.link(room.key, message.key, None)
    assert not (said.mentions_bot or said.is_direct or said.command or said.is_edit or said.post.has_attachment)


def test_a_mention_arrives_once_without_the_bots_name(inbox, room, ann):
    inbox.take()
    room.say(ann, "how do I log in?", mention=True)
    [said] = inbox.take()
    assert (said.post.text, said.mentions_bot, said.post.mentions) == ("how do I log in?", True, ())


def test_a_direct_message_is_marked(fake, inbox, ann):
    fake.direct(ann).say(ann, "hello")
    said = inbox.last()
    assert said.is_direct
    assert said.chat_key == inbox.platform.direct_chat(ann.key)


def test_a_reply_to_the_bot_is_marked_and_its_own_message_is_left_out(inbox, room, ann):
    inbox.take()
    inbox.platform.send(Spot(room.key), note("Welcome"))
    room.say(ann, "what can you do?", reply_to=room.next_reply())
    [said] = inbox.take()
    assert said.replies_to_bot


@pytest.mark.parametrize(("typed", "command", "text"), [("ask why?", "ask", "why?"), ("Mode auto", "mode", "auto")])
def test_a_command_is_cut_from_its_text(inbox, room, ann, typed, command, text):
    room.command(ann, typed)
    said = inbox.last()
    assert (said.command, said.post.text, said.post.author.key) == (command, text, ann.key)


@pytest.mark.parametrize("typed", ["teach Is a < b?", "teach", "correct Use `--force`.", "retract", "forget", "accept"])
def test_a_moderator_can_give_a_command_about_a_message_in_a_thread(inbox, room, ann, bob, typed):
    answer = room.say(bob, "Restart it.", reply_to=room.say(ann, "It hangs?"))
    room.command(ann, typed, on=answer)
    said = inbox.last()
    assert f"{said.command} {said.post.text}".strip() == typed
    assert (said.target.key, said.target.text, said.target.author.key) == (answer.key, "Restart it.", bob.key)


def test_each_edit_arrives_under_the_messages_key(inbox, room, ann):
    message = room.say(ann, "one")
    inbox.take()
    room.edit(message, "two")
    room.edit(message, "one")
    edits = [(said.post.key, said.post.text, said.is_edit) for said in inbox.take()]
    assert edits == [(message.key, "two", True), (message.key, "one", True)]


def test_reactions_come_and_go(inbox, room, ann, bob):
    message = room.say(ann, "Restart it.")
    room.react(bob, message)
    room.react(bob, message, remove=True)
    added, removed = inbox.take()[-2:]
    assert (added.message_key, added.added[0].author_key, added.removed) == (message.key, bob.key, ())
    assert (removed.added, removed.removed) == ((), added.added)


def test_a_press_names_the_person_the_value_and_the_message(inbox, room, bob):
    key = inbox.platform.send(Spot(room.key), note("Did it help?", buttons=(Button("Yes", "y:1"), Button("No", "n:1"))))
    room.press(bob, room.next_reply(), "No")
    pressed = inbox.last()
    assert (pressed.person, pressed.value, pressed.spot.message_key) == (Author(bob.key, "Bob"), "n:1", key)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_an_attached_log_counts_as_text(inbox, room, ann, encoding):
    room.say(ann, "Why?", files={"run.log": "starting\r\nError: the café’s closed\r\n".encode(encoding)})
    post = inbox.last().post
    assert (post.text, post.has_attachment) == ("Why?\n```\nstarting\nError: the café’s closed\n```", False)


def test_of_a_long_log_the_last_whole_lines_are_kept(inbox, room, ann):
    room.say(ann, "", files={"run.log": b"all is well so far\n" * 5000 + b"Error: disk full"})
    text = inbox.last().post.text
    assert text.startswith("```\nall is well so far\n")
    assert text.endswith("Error: disk full\n```")
    assert len(text) < KEPT_CHARACTERS + 10


@pytest.mark.parametrize(("name", "size"), [("screen.png", 10), ("dump.zip", 10), ("huge.log", MAX_BYTES + 1)])
def test_other_files_are_noted_and_never_fetched(fake, inbox, room, ann, name, size):
    room.say(ann, "I get this", files={name: b"x" * size})
    post = inbox.last().post
    assert (post.text, post.has_attachment) == ("I get this", True)
    assert "download" not in fake.calls


def test_nothing_is_acknowledged_before_it_is_committed(fake, inbox, room, ann):
    inbox.take()
    entered, release = threading.Event(), threading.Event()
    inbox.before_commit = lambda: (entered.set(), release.wait(30))
    room.say(ann, "hello")
    assert entered.wait(30)
    inbox.platform.describe(room.key)
    assert len(fake.unacknowledged) == 1
    release.set()
    assert inbox.last().post.text == "hello"


def test_an_event_that_could_not_be_stored_comes_again(fake, inbox, room, ann, caplog):
    fake.redelivery_delay = 0.1
    failures = [OSError("No space left on device\n[parameters: hello]")]

    def fail_once():
        if failures:
            raise failures.pop()

    inbox.take()
    inbox.before_commit = fail_once
    room.say(ann, "hello")
    assert inbox.last().post.text == "hello"
    assert "No space left on device" in caplog.text
    assert "hello" not in caplog.text


def test_a_redelivery_repeats_its_key(fake, inbox, room, ann):
    inbox.take()
    inbox.keys.clear()
    fake.repeat_events = True
    message = room.say(ann, "hello")
    room.edit(message, "hello all")
    room.react(ann, message)
    assert len(inbox.take()) == 3
    assert len(inbox.keys) == 6


def test_a_burst_arrives_whole_and_in_order(fake, room, ann):
    texts = [f"message {number}" for number in range(150)]
    for text in texts:
        room.say(ann, text)
    with listening(fake) as inbox:
        assert [said.post.text for said in inbox.take()[1:]] == texts


def test_a_revoked_token_is_logged_with_the_fix_and_loses_nothing(fake, room, ann, caplog):
    fake.redelivery_delay = 0.1
    fake.revoke()
    room.say(ann, "hello")
    with listening(fake) as inbox:
        fake.wait(lambda: "askedbefore init" in caplog.text)
        fake.restore()
        assert [event.post.text for event in inbox.take() if event.kind == "said"] == ["hello"]


def test_no_token_and_no_members_text_is_logged_at_any_level(fake, room, ann, caplog):
    for name in ["", *logging.root.manager.loggerDict]:
        caplog.set_level(logging.DEBUG, name)
    fake.redelivery_delay = 0.1
    fake.fail("getUpdates" if fake.name == "telegram" else "auth.test", 502)
    fake.fail("apps.connections.open", 502)
    with listening(fake) as inbox:
        room.say(ann, "confidential", files={"a.log": b"confidential"})
        [said] = [event for event in inbox.take() if event.kind == "said"]
        inbox.platform.send(said.spot, note("confidential"))
    assert "will try again" in caplog.text or "not acknowledged" in caplog.text
    assert "secret" not in caplog.text
    assert "confidential" not in caplog.text
