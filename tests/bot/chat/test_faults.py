import logging
from datetime import timedelta

import pytest
from sqlalchemy import event
from sqlalchemy.exc import OperationalError

from bot.chat import housekeeping, inbox
from bot.chat.backfill import Backfill
from bot.chat.presence import SERVE
from knowledge.tables.delivery import Delivery, Incoming, Outgoing, Purpose, Step
from knowledge.tables.log import LoggedDecision
from knowledge.tables.messages import Message
from tests.bot.chat.scene import ANSWER, QUESTION, REWORDED, UNRELATED, only


@pytest.fixture(autouse=True)
def log_everything(caplog):
    caplog.set_level(logging.INFO, "bot")


def answers(scene):
    return [row.state for row in scene.rows(Outgoing, Outgoing.purpose == Purpose.ANSWER)]


def test_only_what_surely_did_not_arrive_is_sent_again(scene):
    room = scene.group()
    scene.store("faq", share="all")

    for fault in (429, 500, "drop"):
        scene.fake.fail("send", fault)
        scene.ask(room, scene.cat)
        scene.settle(minutes=1)

    assert answers(scene) == [Delivery.SENT, Delivery.UNCONFIRMED, Delivery.UNCONFIRMED]
    assert [reply.quote for reply in room.replies if reply.quote] == [ANSWER, ANSWER]


def test_a_crash_loses_no_event_and_repeats_no_reply(telegram):
    room = telegram.group()
    telegram.store("faq", share="all")
    room.say(telegram.ann, REWORDED, mention=True)
    telegram.think()
    with telegram.database.write() as session:
        session.query(Outgoing).filter_by(purpose=Purpose.ANSWER).one().state = Delivery.SENDING
    second = room.say(telegram.bob, REWORDED, mention=True)
    telegram.fake.settle()
    assert inbox.claim(telegram.community, ["telegram"], SERVE)

    telegram.restart()

    assert only(telegram.settle()).reply_to == second.key
    assert answers(telegram) == [Delivery.UNCONFIRMED, Delivery.SENT]


def test_two_workers_never_hold_the_same_chat_and_questions_go_before_history(slack):
    old, busy = slack.group("old"), slack.group("busy")
    with slack.fake.losing_events():
        old.say(slack.ann, QUESTION, ago=timedelta(days=2))
    Backfill(slack.bot).step()
    first, _ = busy.say(slack.ann, "One"), busy.say(slack.ann, "Two")
    slack.fake.settle()

    claims = [inbox.claim(slack.community, ["slack"], f"worker-{n}") for n in range(3)]

    assert (claims[0].first.message_key, claims[1].first.step, claims[2]) == (first.key, Step.BACKFILL, None)


def test_a_message_that_always_fails_is_set_aside_and_blocks_nothing(slack, caplog):
    room = slack.group()
    slack.store("faq", share="all")
    room.say(slack.ann, "A quokka broke it", mention=True)
    slack.fake.settle()
    with slack.database.write() as session:
        row = session.query(Incoming).filter_by(step=Step.RESPOND).one()
        row.event = row.event | {"post": row.event["post"] | {"sent_at": "the quokka's birthday"}}

    assert slack.ask(room, slack.cat).quote == ANSWER
    assert len(slack.rows(Incoming, Incoming.step == Step.SET_ASIDE)) == 1
    assert "is set aside" in caplog.text and "quokka" not in caplog.text


def test_a_group_that_becomes_a_supergroup_keeps_its_answers_roles_and_waiting_replies(telegram, caplog):
    room = telegram.group(basic=True, mode="auto")
    telegram.talk(room)
    telegram.command(room, telegram.olga, "moderator", on=room.say(telegram.ann, "Hello"))
    room.say(telegram.cat, REWORDED, mention=True)
    telegram.think()

    room.migrate()
    assert only(telegram.settle(seconds=10)).quote == ANSWER
    telegram.talk(room, UNRELATED, "Put it in the yard behind the kitchen.")

    assert telegram.ask(room, telegram.cat).quote == ANSWER
    assert "yard" in telegram.ask(room, telegram.cat, UNRELATED).quote
    assert "is auto" in telegram.command(room, telegram.ann, "mode").text
    assert f"is now {room.key}" in caplog.text


def test_what_was_said_just_before_a_group_became_a_supergroup_is_answered_and_learned(telegram):
    room = telegram.group(basic=True)
    telegram.store("faq", share="all")
    for person in (telegram.ann, telegram.cat):
        room.say(person, REWORDED, mention=True)
    room.say(telegram.bob, "Good morning")
    room.migrate()

    assert [reply.quote for reply in telegram.settle(seconds=10)] == [ANSWER, ANSWER]
    assert len(telegram.rows(Message)) == 3


def test_a_slack_channel_with_a_new_id_gives_no_second_reply_to_an_edit(slack):
    room = slack.group()
    asked = room.say(slack.cat, REWORDED, mention=True)
    assert only(slack.settle())

    room.change_id()
    slack.settle()
    room.edit(asked, f"{slack.fake.bot.mention} {QUESTION}")

    assert slack.settle() == []


def test_a_slack_channel_with_a_new_id_still_follows_deletions(slack):
    room = slack.group(private=True)
    _, answered = slack.talk(room)
    room.change_id()
    reply = slack.ask(room, slack.cat)
    assert reply.quote == ANSWER

    room.delete(answered)
    slack.settle()

    assert "withdrawn" in reply.text


def test_removal_from_a_chat_is_logged_and_loses_nothing(scene, caplog):
    room = scene.group(private=True)
    scene.talk(room)

    room.remove_bot()
    assert scene.ask(scene.fake.direct(scene.cat), scene.cat).quote is None
    assert f"removed from {room.key}" in caplog.text

    room.add_bot()
    room.command(scene.olga, "approve")
    assert scene.ask(room, scene.cat).quote == ANSWER


def test_a_revoked_token_is_logged_without_the_token_and_replies_wait(scene, caplog):
    room = scene.group()
    scene.store("faq", share="all")
    room.say(scene.cat, REWORDED, mention=True)
    scene.fake.settle()

    scene.fake.revoke()
    assert scene.settle() == []
    assert any(each.levelname == "ERROR" and "token" in each.message for each in caplog.records)
    assert scene.fake.token not in caplog.text

    scene.fake.restore()
    assert only(scene.settle(minutes=6)).quote == ANSWER


@pytest.mark.databases("sqlite")
def test_a_full_disk_is_logged_and_loses_nothing(scene, caplog):
    room, pages = scene.group(), [1]
    scene.store("faq", share="all")
    padding = "\n```\n" + "a line of the log\n" * 200 + "```"
    for _ in range(4):
        room.say(scene.ann, UNRELATED + padding, mention=True)
    scene.fake.settle()

    @event.listens_for(scene.database.engine, "checkout")
    def keep_the_file_from_growing(connection, *_):
        connection.execute(f"PRAGMA max_page_count = {pages[0]}")

    with pytest.raises(OperationalError, match="full"):
        scene.think()
    for _ in range(8):
        room.say(scene.bob, "Here is my log" + padding)
    room.say(scene.cat, REWORDED, mention=True)
    scene.fake.wait(lambda: "Check the disk's free space" in caplog.text)
    assert scene.fake.unacknowledged

    pages[0] = 10**6
    replies = scene.settle(minutes=1)

    assert len(replies) == 5 and [reply.quote for reply in replies].count(ANSWER) == 1
    assert len(scene.rows(LoggedDecision)) == len(scene.rows(Message)) == 13


@pytest.mark.databases("sqlite")
def test_events_are_acknowledged_while_the_database_is_rewritten(scene, monkeypatch):
    room = scene.group()
    scene.store("faq", share="all")

    def slow_scrub(scrub=scene.database.scrub):
        with scene.database.write() as session:
            session.connection()
            room.say(scene.cat, REWORDED, mention=True)
            room.command(scene.ann, f"ask {REWORDED}")
            scene.fake.settle()
        return scrub()

    monkeypatch.setattr(scene.database, "scrub", slow_scrub)
    housekeeping.tidy(scene.bot)
    scene.settle(hours=21)
    housekeeping.tidy(scene.bot)

    assert [reply.quote for reply in scene.settle()] == [ANSWER, ANSWER]
    assert not (scene.community.home / "lobby.jsonl").exists()


def test_a_crash_while_the_database_is_rewritten_loses_no_event(slack):
    room, secret, path = slack.group(), "ghp_" + "a1B2c3D4e5F6" * 3, slack.community.home / "lobby.jsonl"
    with slack.bot.lobby.holding():
        asked = room.say(slack.cat, f"Why is my token {secret} refused?", mention=True)
        slack.fake.settle()
        left_by_crash = path.read_text() + '\n[["slack:cut sho'
        path.unlink()
    path.write_text(left_by_crash)

    slack.restart()

    assert only(slack.settle()).reply_to == asked.key
    assert secret not in left_by_crash


def test_slack_history_is_read_on_joining_and_after_a_gap(slack, caplog):
    room = slack.group(mode="auto")
    with slack.fake.losing_events():
        asked = room.say(slack.ann, QUESTION, ago=timedelta(days=30))
        room.say(slack.bob, ANSWER, reply_to=asked, ago=timedelta(days=29))
        room.say(slack.cat, UNRELATED, mention=True, ago=timedelta(days=28))
    backfill = Backfill(slack.bot)
    backfill.step()
    assert slack.settle() == []
    assert slack.ask(room, slack.cat).quote == ANSWER

    with slack.fake.losing_events():
        missed = room.say(slack.olga, REWORDED, mention=True)
    slack.settle(minutes=20)
    backfill.step()

    assert only(slack.settle()).reply_to == missed.key
    assert f"A gap in {room.key}: 1 messages" in caplog.text
