from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sqlalchemy import delete, select

from knowledge.learning import threads
from knowledge.learning.chat import forget_author, forget_posts
from knowledge.posts import Reaction
from knowledge.store import delete_threads
from knowledge.tables.base import Base
from knowledge.tables.imports import Import
from knowledge.tables.messages import Message
from knowledge.tables.people import Person
from knowledge.tables.threads import Thread

QUESTION = "What time does the swimming pool open on weekdays?"
ANSWER, EDITED = "The pool opens at seven on weekdays.", "The pool opens at eight on weekdays."


def everything_stored(room):
    with room.community.database.read() as session:
        return repr([session.execute(select(table)).all() for table in Base.metadata.sorted_tables])


@pytest.fixture
def import_id(room):
    with room.community.database.write() as session:
        session.add(run := Import(source_id=room.id, digest="digest", started_at=room.now))
    return run.id


@pytest.fixture
def thread(room):
    question = room.say("ann", QUESTION)
    return question, room.say("bob", ANSWER, to=question)


def test_learning_posts_again_changes_nothing_and_runs_no_model(room, thread, monkeypatch):
    before = everything_stored(room)
    monkeypatch.setattr(room.community.models.encoder, "encode", None)
    assert room.learn(*thread, *thread) == []
    assert everything_stored(room) == before


@settings(max_examples=8)
@given(st.permutations(range(5)), st.integers(1, 5))
def test_linked_posts_give_the_same_threads_in_any_order_and_batch_size(room, order, size):
    with room.community.database.write() as session:
        delete_threads(session, session.scalars(select(Thread.id)).all())
        session.execute(delete(Message))
    posts = [room.post("ann", QUESTION)]
    for name, text in [
        ("bob", "Which pool do you mean?"),
        ("ann", "The indoor one"),
        ("bob", ANSWER),
        ("ann", "Thanks!"),
    ]:
        posts.append(room.post(name, text, to=posts[-1]))
    for start in range(0, 5, size):
        room.learn(*(posts[number] for number in order[start : start + size]))
    assert room.offered() == {QUESTION: [ANSWER]}
    assert room.answer(posts[3]).confirmed


def test_an_edit_takes_effect_and_neither_a_redelivery_nor_an_export_undoes_it(room, thread, import_id):
    answer = thread[1]
    room.learn(replace(answer, text=EDITED, edited_at=room.now + timedelta(hours=2)))
    room.learn(answer)
    room.learn(*thread, replace(answer, edited_at=room.now + timedelta(hours=1)), import_id=import_id)
    assert room.offered() == {QUESTION: [EDITED]}
    assert "seven" not in everything_stored(room)


def test_an_export_brings_an_edit_that_the_bot_missed(room, thread, import_id):
    room.learn(replace(thread[1], text=EDITED, edited_at=room.now + timedelta(hours=1)), import_id=import_id)
    assert room.offered() == {QUESTION: [EDITED]}


def test_an_edit_does_not_inherit_the_trust_that_the_old_words_earned(room):
    room.settle("ann")
    answer = room.say("eve", ANSWER, to=room.say("ann", QUESTION))
    room.say("ann", "Thanks!", to=answer)
    room.learn(replace(answer, text=f"{ANSWER} Book at https://pool.example", edited_at=room.now + timedelta(hours=1)))
    assert room.offered() == {QUESTION: []}


def test_a_question_that_is_edited_away_loses_its_thread(room, thread):
    room.learn(replace(thread[0], text="Have a nice weekend, everyone!", edited_at=room.now))
    assert room.offered() == {}


def test_deleted_messages_are_gone_and_no_export_brings_them_back(room, thread, import_id):
    question, answer = thread
    unseen = room.post("carol", EDITED, to=question)
    forget_posts(room.community, room.id, [answer.key, unseen.key])
    room.learn(*thread, unseen, import_id=import_id)
    assert room.offered() == {QUESTION: []}
    forget_posts(room.community, room.id, [question.key])
    room.learn(*thread, import_id=import_id)
    assert room.offered() == {}
    assert not any(word in everything_stored(room) for word in ("pool", "ann'", "bob", "carol"))


def test_a_message_deleted_while_its_thread_is_being_learned_does_not_stay(room, monkeypatch):
    question = room.post("ann", QUESTION)
    answer, save = room.post("bob", ANSWER, to=question), threads.save_threads

    def delete_then_save(*arguments):
        monkeypatch.setattr(threads, "save_threads", save)
        forget_posts(room.community, room.id, [answer.key])
        return save(*arguments)

    monkeypatch.setattr(threads, "save_threads", delete_then_save)
    room.learn(question, answer)
    assert "seven" not in everything_stored(room)


def test_someone_who_is_forgotten_stays_forgotten(room):
    question = room.say("ann", QUESTION, reactions=(Reaction("+1", "test:bob"),))
    answer = room.say("bob", ANSWER, to=question)
    with room.community.database.write() as session:
        session.add(Person(key="test:bob", forgotten_at=room.now))
    forget_author(room.community, "test:bob")
    room.learn(question, answer, room.post("bob", EDITED, to=question))
    assert room.offered() == {QUESTION: []}
    assert everything_stored(room).count("bob") == 1


def test_bots_are_not_learned_from_but_replies_to_them_are(room):
    question = room.say("ann", QUESTION)
    guess = room.say("helper", EDITED, to=question, is_bot=True)
    room.say("bob", ANSWER, to=guess)
    assert room.offered() == {QUESTION: [ANSWER]}


@pytest.mark.parametrize("form", ["<{}> {}", "[{}] {}", "{}:\n{}", "**{}**: {}", "[irc] <{}> {}"])
def test_a_declared_bridge_speaks_for_its_real_authors(room, form):
    room.appoint("relay", is_bridge=True, is_staff=True)
    question = room.say("relay", form.format("Ann Lee", QUESTION), is_bot=True)
    post = room.say("relay", form.format("Bob", ANSWER), to=question, is_bot=True)
    assert room.offered() == {QUESTION: [ANSWER]}
    assert (room.answer(post).author_name, room.answer(post).by_staff) == ("Bob", False)


def test_secrets_are_masked_before_they_are_stored(room):
    room.say("ann", "Why can't I connect with postgres://ann:hunter2@db.example.org/shop ?")
    assert "hunter2" not in everything_stored(room)
    assert list(room.offered()) == ["Why can't I connect with postgres://ann:[secret]@db.example.org/shop ?"]


@settings(max_examples=15)
@given(st.lists(st.tuples(st.text(st.characters(), max_size=30), st.integers(0, 3), st.integers(0, 3)), max_size=4))
def test_any_text_and_any_links_are_taken(room, drawn):
    posts = [room.post("ann" if link else "bob", f"{text}?" * link) for text, link, _ in drawn]
    keys = [post.key for post in posts] + [None] * 4
    room.learn(
        *(replace(post, reply_to=keys[a], thread_key=keys[b]) for post, (_, a, b) in zip(posts, drawn, strict=True))
    )
    with room.community.database.read() as session:
        assert set(session.scalars(select(Message.key))) >= {post.key for post in posts}
