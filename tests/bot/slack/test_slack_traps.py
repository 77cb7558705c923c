"""What only Slack does."""

import json
from collections import Counter
from dataclasses import replace
from datetime import timedelta

import pytest

from bot.events import ChatChanged, Deleted, Moved, Pressed, Spot
from bot.platform import ChatInfo, NotDelivered
from tests.fakes.listening import listening, note
from tests.fakes.slack import TEAM, FakeSlack


@pytest.fixture
def fake():
    with FakeSlack() as fake:
        yield fake


@pytest.fixture
def room(fake, ann):
    return fake.group("help", ann)


def test_a_question_in_a_thread_is_answered_under_its_root(inbox, room, ann):
    root = room.say(ann, "Hello")
    room.say(ann, f"{ann.mention}, how?", reply_to=root, subtype="thread_broadcast")
    said = inbox.last()
    assert (said.post.text, said.post.mentions, said.post.thread_key) == ("@Ann, how?", (ann.key,), root.key)
    assert said.post.url.endswith(f"?thread_ts={root.key}&cid={room.id}")
    inbox.platform.send(said.spot, note("Like this."))
    assert room.next_reply().thread == root.key


def test_a_direct_message_is_answered_without_a_thread(fake, inbox, ann):
    fake.direct(ann).say(ann, "How?")
    inbox.platform.send(inbox.last().spot, note("Like this."))
    assert fake.direct(ann).next_reply().thread is None


def test_deletions_arrive_for_replies_for_roots_with_replies_and_for_the_bots_own(inbox, room, ann):
    root = room.say(ann, "How?")
    reply = room.say(ann, "Anyone?", reply_to=root)
    inbox.platform.send(inbox.last().spot, note("Like this."))
    messages = [root, reply, room.next_reply()]
    for message in messages:
        room.delete(message)
    assert inbox.take() == [Deleted(room.key, message.key) for message in messages]


def test_a_link_preview_is_no_edit(inbox, room, ann):
    message = room.say(ann, "See https://example.com")
    inbox.take()
    room.unfurl(message)
    assert inbox.take() == []


def test_removing_an_attached_log_is_an_edit(inbox, room, ann):
    message = room.say(ann, "Why?", files={"a.log": b"Error: oops"})
    room.change(message, files=[{"id": message.payload["files"][0]["id"], "mode": "tombstone"}])
    said = inbox.last()
    assert (said.is_edit, said.post.text) == (True, "Why?")


def test_the_token_is_never_sent_to_another_host_for_a_file(fake, inbox, room, ann):
    with FakeSlack() as elsewhere:
        room.record(ann, "", {"text": "Why?", "files": [elsewhere.upload("a.log", b"Error")]})
        assert inbox.last().post.has_attachment
        assert elsewhere.calls == []


def test_a_file_that_cannot_be_fetched_leaves_the_message_whole(fake, inbox, room, ann):
    fake.scopes.remove("files:read")
    room.say(ann, "Why?", files={"a.log": b"Error"})
    post = inbox.last().post
    assert (post.text, post.has_attachment) == ("Why?", True)


def test_another_bot_is_marked_and_goes_by_the_name_it_posts_under(fake, inbox, room):
    bridge = fake.person("Bridge", bot=True)
    room.say(bridge, "Hello", username="Zoe")
    author = inbox.last().post.author
    assert (author.key, author.name, author.is_bot) == (bridge.key, "Zoe", True)


def test_a_private_reply_to_a_message_without_replies_shows_in_the_channel(inbox, room, ann):
    room.say(ann, "privacy", mention=True)
    inbox.platform.send(replace(inbox.last().spot, private_to=ann.key), note("We store this"))
    seen = room.next_reply()
    assert (seen.only_for, seen.thread) == (ann, None)


def test_a_private_reply_to_a_command_works_without_the_bot_in_the_channel_and_after_expiry(fake, inbox, room, ann):
    room.remove_bot()
    room.command(ann, "")
    said = inbox.last()
    assert (said.command, said.is_visible) == ("help", False)
    inbox.platform.send(replace(said.spot, private_to=ann.key), note("One"))
    room.add_bot()
    fake.triggers.clear()
    inbox.platform.send(replace(said.spot, private_to=ann.key), note("Two"))
    assert [(seen.text, seen.only_for) for seen in room.replies] == [("One", ann), ("Two", ann)]


def test_a_command_typed_between_two_people_arrives_in_the_bots_own_conversation(fake, inbox, ann):
    theirs = fake.direct(fake.person("Bob"))
    theirs.has_bot = False
    theirs.command(ann, "ask how?")
    said = inbox.last()
    assert (said.chat_key, said.spot.chat_key, said.is_direct) == (fake.direct(ann).key, fake.direct(ann).key, True)


def test_turning_private_or_shared_is_announced_and_described_at_once(inbox, room):
    describe = inbox.platform.describe
    public = ChatInfo("#help", workspace=TEAM, open_to_workspace=True, has_outsiders=False, approved_by_invitation=True)
    assert describe(room.key) == public
    inbox.take()
    room.make_private()
    assert describe(room.key) == replace(public, open_to_workspace=False)
    room.share()
    assert describe(room.key) == ChatInfo("#help", workspace=TEAM)
    assert inbox.take() == [ChatChanged(room.key)] * 2


def test_a_new_channel_id_keeps_the_messages_keys(inbox, room):
    old = room.key
    room.change_id()
    assert inbox.last() == Moved(old, room.key, keeps_message_keys=True)


@pytest.mark.parametrize("trait", ["guest", "outsider"])
def test_a_guest_or_an_outsider_counts_in_a_channel_and_in_a_direct_message(fake, room, ann, trait):
    platform, visitor = fake.platform(), fake.person("Vic", **{trait: True})
    assert not platform.describe(room.key).has_outsiders
    room.join(visitor)
    assert platform.describe(room.key).has_outsiders
    assert platform.describe(fake.direct(visitor).key).has_outsiders
    assert not platform.describe(fake.direct(ann).key).has_outsiders


def test_a_member_who_is_made_a_guest_counts_at_once(fake, inbox, room, ann):
    inbox.take()
    assert not inbox.platform.describe(room.key).has_outsiders
    fake.make_guest(ann)
    inbox.take()
    assert inbox.platform.describe(room.key).has_outsiders


def test_after_a_lost_connection_the_bot_listens_again_and_trusts_nothing_it_remembered(fake, inbox, room, ann):
    inbox.take()
    assert not inbox.platform.describe(room.key).has_outsiders
    with fake.losing_events():
        fake.make_guest(ann)
    fake.disconnect()
    room.say(ann, "Hello")
    assert inbox.last().post.text == "Hello"
    assert inbox.platform.describe(room.key).has_outsiders


def test_a_refreshed_connection_replaces_the_old_one(fake, inbox, room, ann):
    inbox.take()
    [old] = fake.sockets
    fake.refresh()
    fake.wait(lambda: old not in fake.sockets)
    room.say(ann, "Hello")
    assert inbox.last().post.text == "Hello"
    fake.wait(lambda: len(fake.sockets) == 1)


def test_a_large_channel_costs_a_few_calls_and_a_rate_limit_loses_no_page(fake):
    people = [fake.person(f"Member {number}") for number in range(2500)]
    room, platform = fake.group("all", *people), fake.platform()
    fake.fail("users.list", 429)
    with pytest.raises(NotDelivered):
        platform.describe(room.key)
    assert not platform.describe(room.key).has_outsiders
    assert Counter(fake.calls)["users.list"] == 4
    fake.calls.clear()
    room.members.append(fake.person("Vic", guest=True))
    assert platform.describe(room.key).has_outsiders
    assert Counter(fake.calls) == {"conversations.info": 1, "conversations.members": 3, "users.info": 1}


def test_one_lookup_serves_a_question_and_the_next_question_gets_a_new_one(fake, inbox, ann):
    rooms = [fake.group(f"team-{number}", ann, private=True) for number in range(5)]
    inbox.take()
    assert all(inbox.platform.is_member(room.key, ann.key) for room in rooms)
    assert fake.calls.count("users.conversations") == 1
    with fake.losing_events():
        rooms[0].leave(ann)
    fake.direct(ann).say(ann, "How?")
    inbox.take()
    assert not inbox.platform.is_member(rooms[0].key, ann.key)


def test_a_message_is_acknowledged_though_names_cannot_be_looked_up(fake, room, ann):
    fake.fail("users.info", 429)
    fake.retry_after = 60
    room.say(ann, "Hello")
    with listening(fake) as inbox:
        assert inbox.last().post.author.name is None
    assert fake.calls.count("users.info") == 1


def test_history_has_every_page_and_thread_once_and_waits_out_a_rate_limit(fake, room, ann):
    fake.page_size, fake.retry_after = 2, 0
    platform, root = fake.platform(), room.say(ann, "root")
    room.say(ann, "reply", reply_to=root)
    room.say(ann, "broadcast", reply_to=root, subtype="thread_broadcast")
    room.react(ann, room.say(ann, "last"))
    platform.send(Spot(room.key, root.key), note("the bot's own"))
    fake.fail("conversations.replies", 429)
    history = list(platform.history(room.key, None))
    assert [said.post.text for said in history] == ["root", "reply", "broadcast", "last"]
    assert all(said.is_backfill for said in history)
    assert history[-1].post.reactions[0].author_key == ann.key


def test_history_since_a_time_finds_a_new_reply_to_an_old_root(fake, room, ann):
    old, quiet = (room.say(ann, text, ago=timedelta(days=9)) for text in ("old", "quiet"))
    room.say(ann, "old reply", reply_to=quiet, ago=timedelta(days=8))
    room.say(ann, "new reply", reply_to=old)
    since = fake.clock() - timedelta(days=1)
    assert [said.post.text for said in fake.platform().history(room.key, since)] == ["new reply"]
    assert fake.calls.count("conversations.replies") == 1


def test_a_message_that_a_free_plan_hides_does_not_count_as_deleted(fake, room, ann):
    old = room.say(ann, "Like this.", ago=timedelta(days=100))
    room.say(ann, "Hello")
    fake.hidden_before = fake.now(timedelta(days=90))
    assert fake.platform().still_exists(room.key, old.key)


def test_a_command_left_no_message_that_could_be_deleted(fake, room):
    assert fake.platform().still_exists(room.key, "command:trigger.1")
    assert fake.calls == []


def test_dropped_events_and_a_second_connection_are_reported(fake, inbox, caplog):
    fake.interact({"type": "app_rate_limited", "team_id": TEAM, "minute_rate_limited": 1}, "events_api")
    fake.settle()
    assert "Slack is dropping events" in caplog.text
    with listening(fake):
        fake.wait(lambda: "over 2 connections" in caplog.text)


def test_every_sample_payload_is_acknowledged_and_translated(fake, inbox, shared, caplog):
    events = {}
    for path in sorted(shared("samples/slack-payloads").glob("*.json")):
        payload = json.loads(path.read_text())
        if "envelope_id" in payload:
            fake.interact(payload["payload"], payload["type"])
        elif path.name.startswith("inner"):
            fake.interact(
                {"type": "event_callback", "team_id": TEAM, "event_id": "Ev1", "event": payload}, "events_api"
            )
        else:
            # The files' host is the real one, but none of them is text, so none is fetched.
            fake.interact(payload, "events_api" if "event" in payload else "interactive")
        events[path.stem] = inbox.take()

    def one(name):
        [[event]] = [found for stem, found in events.items() if stem.endswith(name)]
        return event

    unused = ("app_mention", "uninstalled", "revoked", "shortcut", "view_submission", "envelope-interactive")
    assert {name for name, found in events.items() if not found} == {
        name for name in events if any(each in name for each in unused)
    }
    assert "cannot be read" not in caplog.text
    assert one("deleteParentMe") == Deleted("slack:C03E94MKU", "1626775604.004900")
    assert one("MessageChanged--with_tombstone") == Deleted("slack:C111", "1626774922.004400")
    assert one("message_deleted-1") == Deleted("slack:C111", "1665368619.804829")
    assert (one("message_changed-1").post.key, one("message_changed-1").is_edit) == ("1665102338.901939", True)
    assert one("deserialize_simple").post.thread_key == "1626342092.008500"
    assert one("thread_broadcast-1").post.thread_key == "1633663824.000500"
    assert one("bot_message-1").post.author.is_bot
    assert one("message_bot--message-2").post.author.is_bot
    assert one("message_file_share--file_share-1").post.has_attachment
    assert isinstance(one("block_actions-1"), Pressed)
