"""What only Telegram does."""

import json
from dataclasses import replace

import pytest

from bot.events import Moved, Reacted, Said, Spot
from bot.platform import ChatInfo, ChatMoved, Refused
from bot.reply import Button
from bot.telegram import platform, polling
from knowledge.posts import Author
from tests.fakes.listening import listening, note
from tests.fakes.telegram import FakeTelegram, user


@pytest.fixture
def fake():
    with FakeTelegram() as fake:
        yield fake


@pytest.fixture
def room(fake, ann):
    return fake.group("help", ann)


def test_a_plain_message_in_a_topic_is_no_reply_and_is_answered_there(fake, inbox, ann):
    room = fake.group("help", ann, forum=True, private=True)
    topic = room.topic(ann, "Billing")
    question = room.say(ann, "How do I pay?", topic=topic)
    said = inbox.last()
    assert (said.post.reply_to, said.target, said.post.topic) == (None, None, topic.key)
    assert said.post.url == f"https://t.me/c/{-room.id - 10**12}/{topic.key}/{question.key}"
    assert inbox.platform.link(room.key, question.key, topic.key) == said.post.url
    inbox.platform.send(said.spot, note("By card."))
    assert room.next_reply().thread == topic.key


def test_a_reply_chain_is_not_a_topic(inbox, room, ann):
    first = room.say(ann, "Hello")
    second = room.say(ann, "How do I pay?", reply_to=first)
    said = inbox.last()
    assert (said.post.reply_to, said.post.topic, said.post.url) == (
        first.key,
        None,
        f"https://t.me/help_chat/{second.key}",
    )
    inbox.platform.send(said.spot, note("By card."))
    assert room.next_reply().reply_to == second.key


def test_the_general_topic_takes_no_thread_id(fake, ann):
    room = fake.group("help", ann, forum=True)
    fake.platform().send(Spot(room.key, thread_key="1"), note("Hello"))
    assert room.next_reply().thread is None


def test_entities_are_read_in_utf_16_units(fake, inbox, room, ann):
    entities = [
        {"type": "text_link", "offset": 5, "length": 4, "url": "https://example.com/d"},
        {"type": "bold", "offset": 5, "length": 8},
        {"type": "text_mention", "offset": 10, "length": 3, "user": user(ann)},
        {"type": "mention", "offset": 14, "length": 6},
    ]
    room.say(ann, "😀😀 docs Ann @Bobby", entities=entities)
    post = inbox.last().post
    assert (post.text, post.mentions) == ("😀😀 docs (https://example.com/d) @Ann @Bobby", (ann.key, "@bobby"))


def test_a_caption_can_mention_the_bot(inbox, room, ann):
    room.say(ann, "what is `this`?", mention=True, files={"screen.png": b"png"})
    said = inbox.last()
    assert (said.post.text, said.mentions_bot, said.post.has_attachment) == ("what is `this`?", True, True)


def test_an_album_is_one_message(inbox, room, ann):
    inbox.take()
    for caption in ("What is this?", "", ""):
        room.say(ann, caption, files={"screen.png": b"png"}, media_group_id="7")
    assert [said.post.text for said in inbox.take()] == ["What is this?"]


def test_a_command_for_another_bot_or_a_forwarded_one_is_not_obeyed(inbox, room, ann):
    inbox.take()
    room.say(ann, "/ask@other_bot one")
    room.say(ann, "/forgetme", forward_origin={"type": "hidden_user", "date": 1, "sender_user_name": "Someone"})
    room.say(ann, "/ask@AskedBefore_bot three")
    assert [(said.command, said.post.text) for said in inbox.take()] == [(None, "/forgetme"), ("ask", "three")]


def test_a_bots_forwarded_words_stay_a_bots(fake, inbox, room, ann):
    room.say(ann, "Bob answered this", forward_origin={"type": "user", "date": 1, "sender_user": user(fake.bot)})
    assert inbox.last().post.author.is_bot


def test_what_is_private_to_an_anonymous_admin_never_goes_to_the_group(inbox, room, ann):
    room.say(ann, "/console", anonymous=True)
    said = inbox.last()
    assert said.post.author == Author(room.key, "help", is_bot=False)
    with pytest.raises(Refused):
        inbox.platform.send(replace(said.spot, private_to=room.key), note("A sign-in link"))
    assert not room.replies
    assert not inbox.platform.is_member(room.key, room.key)


def test_a_private_reply_is_a_direct_message_once_the_person_has_started_the_bot(fake, room, ann):
    spot = Spot(room.key, room.say(ann, "/privacy").key, private_to=ann.key)
    with pytest.raises(Refused):
        fake.platform().send(spot, note("We store this"))
    direct = fake.direct(ann)
    assert fake.platform().send(spot, note("We store this")) is None
    assert (direct.next_reply().text, room.replies) == ("We store this", [])


def test_a_buttons_spinner_stops_though_nothing_is_sent(fake, inbox, room, ann, monkeypatch):
    monkeypatch.setattr(platform, "SPINNER_SECONDS", 0)
    inbox.platform.send(Spot(room.key), note("Well?", buttons=(Button("Yes", "y"),)))
    message = room.next_reply()
    message.payload = {"chat": room.chat, "message_id": int(message.key), "date": 0}
    room.press(ann, message, "Yes")
    assert inbox.last().spot.message_key == message.key
    fake.wait(lambda: not fake.open_queries)


def test_a_response_too_long_for_a_toast_is_a_direct_message(fake, inbox, room, ann):
    direct = fake.direct(ann)
    inbox.platform.send(Spot(room.key), note("Well?", buttons=(Button("Yes", "y"),)))
    room.press(ann, room.next_reply(), "Yes")
    inbox.platform.send(replace(inbox.last().spot, private_to=ann.key), note("😀" * 101))
    assert direct.next_reply().text == "😀" * 101
    fake.wait(lambda: not fake.open_queries)


def test_a_migration_is_one_event_and_the_old_id_points_to_the_new(fake, inbox, ann):
    room = fake.group("help", ann, basic=True)
    room.say(ann, "Hello")
    assert inbox.last().post.url is None
    old = room.key
    room.migrate()
    assert inbox.take() == [Moved(old, room.key)]
    with pytest.raises(ChatMoved) as raised:
        inbox.platform.send(Spot(old), note("Hello"))
    assert raised.value.new_chat_key == room.key


def test_chats_are_described(fake, room, ann):
    describe = fake.platform().describe
    assert describe(room.key) == ChatInfo("help", anyone_can_join=True)
    assert describe(fake.group("staff", ann, private=True).key) == ChatInfo("staff")
    assert describe(fake.direct(ann).key) == ChatInfo(ann.key, is_direct=True)


def test_a_muted_person_is_a_member_until_they_leave(fake, room, ann):
    room.muted.append(ann)
    assert fake.platform().is_member(room.key, ann.key)
    room.leave(ann)
    assert not fake.platform().is_member(room.key, ann.key)
    assert not fake.platform().is_member(room.key, "telegram:99")


@pytest.mark.parametrize("traits", [{"basic": True}, {"admin": False}])
def test_where_the_bot_may_not_see_everything_nothing_counts_as_deleted(fake, ann, traits):
    room = fake.group("help", ann, **traits)
    room.delete(message := room.say(ann, "Hello"))
    assert fake.platform().still_exists(room.key, message.key)


def test_a_message_from_before_the_bot_joined_does_not_count_as_deleted(fake, room, ann):
    old = [room.say(ann, "Hello") for _ in range(3)]
    room.hidden_before = int(room.say(ann, "Welcome, bot").key)
    assert all(fake.platform().still_exists(room.key, key) for key in (old[-1].key, "-999999990", "before:7"))


def test_the_bot_asks_for_reactions_sets_its_menu_and_leaves_a_webhook_alone(fake, room, caplog):
    fake.webhook = "https://hooks.example.com/bot"
    with listening(fake, menu={"ask": "Ask a question"}) as inbox:
        fake.wait(lambda: "a webhook or a second poller" in caplog.text)
        fake.webhook = ""
        inbox.take()
    assert "message_reaction" in fake.allowed_updates
    assert fake.menu == {"ask": "Ask a question"}


def test_a_gap_is_reported(fake, inbox, room, ann, caplog):
    inbox.take()
    with fake.losing_events():
        room.say(ann, "one")
        room.say(ann, "two")
    room.say(ann, "three")
    inbox.take()
    assert "2 Telegram updates have not arrived" in caplog.text


def test_a_lower_update_id_after_an_idle_week_is_not_discarded(fake, room, ann, monkeypatch):
    monkeypatch.setattr(polling, "POLL_SECONDS", 0)
    with listening(fake) as inbox:
        inbox.take()
        polls = len(fake.calls)
        fake.wait(lambda: len(fake.calls) > polls + 1)
        fake.next_update_id = 5
        room.say(ann, "Back again")
        assert inbox.last().post.text == "Back again"


def test_an_unreadable_update_blocks_no_other(fake, room, ann, caplog):
    fake.deliver({"message": {"message_id": 9, "date": 1, "chat": room.chat, "from": {"id": 5}, "text": "odd"}})
    room.say(ann, "Hello")
    with listening(fake) as inbox:
        assert inbox.last().post.text == "Hello"
    assert "cannot be read" in caplog.text


def test_every_sample_payload_is_translated(fake, inbox, shared, caplog):
    events = {}
    for path in sorted(shared("samples/telegram-payloads").glob("*.json")):
        payload = json.loads(path.read_text())
        for update in payload.get("result") or [{"message": payload} if "message_id" in payload else payload]:
            fake.deliver({name: value for name, value in update.items() if name != "update_id"})
        events[path.stem.partition("-")[2]] = inbox.take()

    assert {name for name, found in events.items() if not found} == {
        *("issue_475", "issue_874", "topic_created", "pinned_message_works"),  # service messages
        *("issue_481", "issue_1107"),  # a venue and a story
        *("issue_523", "message_reaction_count_updated"),  # a private block, and a channel's counts
        "de_media_group_forwarded",  # part of an album
        "response",  # from before users had `is_bot`
    }
    assert caplog.text.count("cannot be read") == 3
    assert events["issue_427"] == events["issue_427-2"] == [Moved("telegram:-599075523", "telegram:-1001555296434")]
    assert events["issue_419"][0].post.author == Author("telegram:-1001160242915", "a")
    assert (events["topic_message"][0].post.topic, events["topic_message"][0].post.reply_to) == ("4", None)
    assert events["de_text"][0].post.text == "Лол кек 😂"
    assert events["de_image"][0].post.has_attachment
    assert isinstance(events["parse_caption_entities"][0], Said)
    assert isinstance(events["message_reaction_updated"][0], Reacted)
    assert events["message_reaction_updated-2"][0].removed[0].author_key == "telegram:-1002199793788"
