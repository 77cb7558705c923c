import logging
import sqlite3
import subprocess
from contextlib import closing

import pytest

from bot.chat.housekeeping import tidy
from knowledge.curation import Curator
from knowledge.learning.chat import learn_posts
from knowledge.posts import Author, Post
from knowledge.tables.base import Base
from knowledge.tables.log import LoggedDecision
from knowledge.tables.messages import Message
from knowledge.tables.threads import Answer, Entry, Thread
from tests.bot.chat.scene import ANSWER, QUESTION, only

MARKED = f"{ANSWER} Mind the quokka."


def files_with(scene, text):
    if scene.database.is_postgresql:
        # Its files keep erased bytes, so its rows stand in for them.
        with scene.database.read() as session:
            rows = {table: session.execute(table.select()).all() for table in Base.metadata.sorted_tables}
        return [table for table in rows if text in str([tuple(row) for row in rows[table]]).lower()]
    files = [path for path in scene.community.home.rglob("*") if path.is_file()]
    # Closing any descriptor of the database would drop this process's locks on it, so another process reads.
    return subprocess.run(["grep", "-lia", text, *files], capture_output=True, text=True).stdout.split()


def a_day_passes(scene):
    for _ in range(2):
        tidy(scene.bot)
        scene.settle(hours=21)


def test_an_edit_reaches_the_bots_quote_at_once_and_the_old_words_leave_the_disk(scene):
    room = scene.group()
    _, answered = scene.talk(room, answer=MARKED)
    reply = scene.ask(room, scene.cat)

    room.edit(answered, ANSWER)
    scene.settle()
    assert reply.quote == ANSWER

    a_day_passes(scene)
    assert files_with(scene, "quokka") == []


def test_deleted_text_leaves_the_bots_quotes_and_every_byte_of_the_data_folder(scene, caplog):
    caplog.set_level(logging.INFO, "bot")
    room = scene.group()
    asked, answered = scene.talk(room, f"{QUESTION} I am a numbat.", MARKED)
    scene.command(room, scene.olga, "teach", on=answered)
    reply = scene.ask(room, scene.cat, QUESTION)
    assert "quokka" in reply.text and files_with(scene, "quokka") and files_with(scene, "numbat")

    for message, author in ((answered, scene.bob), (asked, scene.ann)):
        if scene.fake.name == "telegram":
            room.command(author, "forget", on=message)
        room.delete(message)
    scene.settle()
    assert "withdrawn" in reply.text and reply.quote is None

    a_day_passes(scene)
    assert files_with(scene, "quokka") == files_with(scene, "numbat") == []
    assert "quokka" not in caplog.text


@pytest.mark.parametrize("new_text", ["", "/tmp has it"], ids=["caption removed", "now a command"])
def test_an_edit_that_leaves_nothing_to_learn_still_takes_the_old_words(telegram, new_text):
    room = telegram.group()
    message = room.say(telegram.bob, MARKED, files={"a.png": b"x"}, media_group_id="1")
    telegram.settle(minutes=1)
    assert files_with(telegram, "quokka")

    room.edit(message, new_text)
    telegram.settle()

    a_day_passes(telegram)
    assert files_with(telegram, "quokka") == []


@pytest.mark.parametrize("is_edited", [True, False], ids=["edited", "deleted"])
def test_a_logged_question_that_a_moderator_made_an_entry_of_follows_its_message(slack, is_edited):
    room = slack.group()
    asked = room.say(slack.cat, "Where does the quokka sleep?", mention=True)
    slack.settle()
    [logged] = slack.rows(LoggedDecision)
    curator = Curator(slack.community, Author(slack.olga.key, "Olga"), {logged.chat_id})
    curator.teach(logged.chat_id, logged.text, "In the shed.", asker_key=logged.asker_key)
    curator.teach(logged.chat_id, QUESTION, ANSWER, asker_key=logged.asker_key)

    room.edit(asked, "Never mind") if is_edited else room.delete(asked)
    slack.settle()

    a_day_passes(slack)
    assert files_with(slack, "quokka") == []
    assert [answer.text for answer in slack.rows(Answer)] == [ANSWER]


def test_a_direct_message_does_not_keep_the_name_of_someone_who_is_forgotten(scene):
    member = scene.fake.person("Wombat")
    direct = scene.fake.direct(member)
    scene.command(direct, member, "forgetme confirm")
    scene.ask(direct, member)

    a_day_passes(scene)
    assert files_with(scene, "wombat") == []


def test_a_deletion_that_the_platform_never_reported_is_found_before_quoting(scene):
    room = scene.group()
    _, answered = scene.talk(room)
    with scene.fake.losing_events():
        room.delete(answered)

    assert scene.ask(room, scene.cat).quote is None
    assert scene.rows(Answer, Answer.text == ANSWER) == []


def test_an_answer_that_is_deleted_while_its_quote_waits_is_not_sent(slack):
    room = slack.group()
    _, answered = slack.talk(room)
    slack.fake.fail("send", 429)
    slack.ask(room, slack.cat)

    room.delete(answered)

    assert "I don't know" in only(slack.settle(seconds=5)).text


def test_a_pasted_secret_never_reaches_the_disk(slack):
    room, secret = slack.group(), "ghp_" + "a1B2c3D4e5F6" * 3
    slack.ask(room, slack.ann, f"Why is my token {secret} refused?")

    assert files_with(slack, "is my token") and files_with(slack, secret) == []


@pytest.mark.databases("sqlite")
def test_forgetme_lasts_over_new_messages_a_reimport_and_a_restore(telegram, tmp_path):
    room = telegram.group()
    _, answered = telegram.talk(room, answer=MARKED)
    reply = telegram.ask(room, telegram.cat)
    taught = Thread(entry=Entry(), source_id=1, key="taught", question="Is a quokka?", asker_key=telegram.bob.key)
    with telegram.database.write() as session:
        session.add(taught)
    with closing(sqlite3.connect(telegram.database.path)) as live, closing(sqlite3.connect(tmp_path / "old")) as old:
        live.backup(old)

        assert "To go ahead" in telegram.command(room, telegram.bob, "forgetme").text
        assert reply.quote == MARKED
        telegram.command(room, telegram.bob, "forgetme confirm")
        assert "withdrawn" in reply.text
        old.backup(live)
    assert telegram.rows(Answer, Answer.text == MARKED)
    telegram.restart()

    assert "I don't know" in telegram.ask(room, telegram.bob, "Where does the quokka sleep?").text
    exported = [Post(key, Author(telegram.bob.key, "Bob"), MARKED, telegram.now()) for key in (answered.key, "99")]
    learn_posts(telegram.community, telegram.rows(Thread)[0].source_id, exported)
    a_day_passes(telegram)
    assert files_with(telegram, "quokka") == []
    assert telegram.rows(Message, Message.author_name == "Bob") == []


def test_retention_erases_old_messages_and_questions_but_not_a_faq(telegram):
    room = telegram.group()
    telegram.configure(retention_days=30)
    telegram.store("faq", "When does the canteen open?", "At noon.")
    telegram.talk(room, answer=MARKED)
    telegram.settle(days=29)
    tidy(telegram.bot)
    assert len(telegram.rows(Thread)) == 2

    telegram.settle(days=2)
    a_day_passes(telegram)

    assert [answer.text for answer in telegram.rows(Answer)] == ["At noon."]
    assert {row.text for row in telegram.rows(LoggedDecision)} == {""}
    assert files_with(telegram, "quokka") == []
