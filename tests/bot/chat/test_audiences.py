import random

import pytest

from bot.chat.lifecycle import describe_all
from knowledge import sources
from knowledge.tables.sources import SourceKind
from tests.bot.chat.scene import ANSWER, QUESTION, REWORDED, only

TOPICS = [QUESTION, "Where can I park my bicycle?", "When does the canteen open?", "Who approves travel expenses?"]


def test_a_member_who_leaves_gets_no_more_answers_in_direct_messages(scene):
    room, direct = scene.group(private=True), scene.fake.direct(scene.cat)
    scene.talk(room)
    assert scene.ask(direct, scene.cat).quote == ANSWER

    room.leave(scene.cat)

    assert "password" not in scene.ask(direct, scene.cat).text


def test_a_failed_membership_lookup_denies(scene):
    scene.talk(scene.group(private=True))
    scene.fake.fail("membership", 500, times=5)

    assert "password" not in scene.ask(scene.fake.direct(scene.cat), scene.cat).text


@pytest.mark.parametrize("change", ["private", "shared", "guest", "lookup fails"])
def test_a_change_of_privacy_takes_effect_at_the_next_reply_even_if_its_event_is_lost(slack, change):
    source, reading = slack.group("source"), slack.group("reading")
    slack.store(source.key)
    assert slack.ask(reading, slack.cat).quote == ANSWER

    with slack.fake.losing_events():
        match change:
            case "private":
                source.make_private()
            case "shared":
                reading.share()
            case "guest":
                reading.join(slack.fake.person("Gus", guest=True))
            case _:
                slack.fake.fail("describe", 500, times=5)

    assert ANSWER not in slack.ask(reading, slack.cat).text


def test_a_reply_that_waited_in_the_outbox_does_not_leak(scene):
    source, reading = scene.group("source", private=True), scene.group("reading")
    scene.store(source.key, share=reading.key)
    scene.fake.fail("send", 429)
    assert scene.ask(reading, scene.cat) is None

    with scene.database.write() as session:
        sources.unshare(session, sources.find_source(session, source.key), reading.key)

    assert "I don't know" in only(scene.settle(seconds=5)).text


def test_an_edit_does_not_reach_a_quote_in_a_chat_that_may_no_longer_see_it(slack):
    source, reading = slack.group("source"), slack.group("reading")
    _, answered = slack.talk(source)
    reply = slack.ask(reading, slack.cat)

    source.make_private()
    source.edit(answered, f"{ANSWER} Choose the blue button.")
    slack.settle()

    assert "withdrawn" in reply.text and "blue" not in reply.text


def test_an_exported_channel_is_quoted_in_its_workspace_once_slack_confirms_that_it_is_public(slack):
    with slack.fake.losing_events():
        public, private = (slack.fake.group(name, slack.ann, private=name == "hr") for name in ("general", "hr"))
    public.has_bot = private.has_bot = False
    slack.store(public.key, kind=SourceKind.CHAT)
    slack.store(private.key, TOPICS[1], "Secret.", kind=SourceKind.CHAT)
    reading = slack.group()
    assert slack.ask(reading, slack.cat).quote is None

    describe_all(slack.bot)

    assert slack.ask(reading, slack.cat, REWORDED).quote == ANSWER
    assert slack.ask(reading, slack.cat, TOPICS[1]).quote is None


@pytest.mark.parametrize("seed", range(2))
def test_over_random_chats_replies_draw_on_exactly_what_their_readers_may_see(scene, seed):
    """A hidden source with a better answer to the same question changes nothing either."""
    chance, fake, on_slack = random.Random(seed), scene.fake, scene.fake.name == "slack"
    people = [scene.ann, scene.bob, fake.person("Gus", guest=on_slack)]
    rooms = [
        scene.group(f"room{n}", scene.olga, *chance.sample(people, chance.randint(1, 2)), private=chance.random() < 0.3)
        for n in range(3)
    ]
    keys, shares = [room.key for room in rooms] + ["faq"], set()
    for key, topic in zip(keys, TOPICS, strict=True):
        scene.store(key, topic, f"The answer of {key}.")

    def may_see(place, reader, key):
        groups = [room for room in rooms if reader in room.members] if place.is_direct else [place]
        internal = on_slack and not place.shared and not any(member.guest for member in place.members)
        is_public = any(room.key == key and not room.private for room in rooms)
        return (internal and is_public) or any(key == room.key or (key, room.key) in shares for room in groups)

    were_quoted = set()
    for turn in range(8):
        room, person, key = chance.choice(rooms), chance.choice(people), chance.choice(keys)
        match chance.randrange(5 if on_slack else 3):
            case 0 | 1:
                room.leave(person) if person in room.members else room.join(person)
            case 2:
                shares ^= {(key, room.key)}
                with scene.database.write() as session:
                    change = sources.share if (key, room.key) in shares else sources.unshare
                    change(session, sources.find_source(session, key), room.key)
            case 3:
                room.make_private()
            case 4:
                room.share()

        place = chance.choice([chance.choice(rooms), fake.direct(person)])
        reader, number = person if place.is_direct else scene.olga, chance.randrange(len(keys))
        # A command leaves no question behind on Slack, and on Telegram only in the chat that asked.
        reply = scene.command(place, reader, f"ask {TOPICS[number]}")
        assert reply.quote == (f"The answer of {keys[number]}." if may_see(place, reader, keys[number]) else None)
        were_quoted.add(bool(reply.quote))
        assert reply.quote or not reply.links or not on_slack

        if reply.quote or place.is_direct or on_slack:
            hidden = scene.store(f"hidden{turn}", TOPICS[number], "Hidden.", confirmed=True, written_at=scene.now())
            scene.bot.pipeline.group_duplicates(hidden)
            assert scene.command(place, reader, f"ask {TOPICS[number]}").text == reply.text
    assert were_quoted == {True, False}
