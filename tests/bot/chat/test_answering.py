from datetime import UTC, datetime, timedelta

import pytest

from bot.chat.phrases import Phrases
from bot.importing import import_paths
from knowledge.errors import InputError
from knowledge.importers.options import ImportOptions
from knowledge.tables.log import LoggedDecision, Verdict
from knowledge.tables.threads import Answer, Reuse, Thread
from tests.bot.chat.scene import ANSWER, QUESTION, REWORDED, UNRELATED, only


def test_a_repeat_question_gets_the_past_answer_with_its_question_author_date_and_link(scene):
    room = scene.group()
    _, answered = scene.talk(room)

    asking = room.say(scene.cat, REWORDED, mention=True)
    reply = only(scene.settle())

    assert reply.quote == ANSWER
    assert QUESTION in reply.text and "Bob" in reply.text
    assert str(scene.rows(Answer, Answer.text == ANSWER)[0].written_at.date()) in reply.text
    assert answered.key.replace(".", "") in reply.links[0].rsplit("/", 1)[1]
    assert (reply.reply_to, list(reply.buttons)) == (asking.key, ["Helpful", "Wrong"])


def test_an_old_version_bound_answer_shows_its_age_and_licence_and_pings_nobody(scene):
    room = scene.group()
    text = f"Ask {scene.ann.mention} or <!channel> *now* & <b>then</b> " + "and wait " * 900
    written = datetime.now(UTC) - timedelta(days=1100)
    scene.store("faq", answer=text, share="all", written_at=written, licence="CC BY-SA 4.0", reuse=Reuse.VERSION_BOUND)

    reply = scene.ask(room, scene.cat)

    assert f"Dora · {written.date()} (3 years ago) · CC BY-SA 4.0" in reply.text
    assert "as of then" in reply.text and "*now* & <b>then</b>" in reply.quote
    assert not reply.notifies


def test_it_is_honest_when_it_does_not_know_and_ignores_small_talk(scene):
    room = scene.group()
    scene.store("faq", share="all")

    assert "I don't know" in scene.ask(room, scene.cat, UNRELATED).text
    assert scene.ask(room, scene.cat, "Good morning everyone!") is None
    assert "as text" in scene.ask(room, scene.cat, "I get this error, how do I fix it?", files={"a.png": b"x"}).text
    assert "Write your question" in scene.command(room, scene.cat, "ask").text


def test_the_ask_command_gets_a_reply_even_to_what_does_not_read_as_a_question(scene):
    assert "I don't know" in scene.command(scene.group(), scene.cat, "ask Good morning everyone!").text


def test_a_message_past_the_limit_is_refused_and_not_cut(slack):
    room = slack.group()
    slack.store("faq", share="all")

    reply = slack.ask(room, slack.cat, f"{QUESTION}\n```{'a line of the log ' * 2500}```")

    assert "too long" in reply.text and not reply.buttons


def test_it_answers_the_ask_command_a_direct_message_and_a_question_that_it_is_pointed_at(scene):
    room = scene.group()
    scene.store("faq", share="all")

    assert scene.command(room, scene.cat, f"ask {REWORDED}").quote == ANSWER
    assert scene.ask(scene.fake.direct(scene.cat), scene.cat).quote == ANSWER
    question = room.say(scene.ann, REWORDED)
    reply = scene.command(room, scene.bob, "ask", on=question)
    assert (reply.quote, reply.reply_to) == (ANSWER, question.key)
    assert scene.command(room, scene.cat, "ask", on=question) is None


def test_it_answers_in_the_topic_that_it_was_asked_in(telegram):
    room = telegram.group(forum=True)
    telegram.store("faq", share="all")
    topic = room.topic(telegram.ann, "Accounts")

    assert telegram.ask(room, telegram.cat, topic=topic).thread == topic.key


def test_a_question_gets_one_reply_across_redeliveries_and_edits(scene):
    room = scene.group(mode="auto")
    scene.store("faq", share="all")
    scene.fake.repeat_events = True

    asking = room.say(scene.cat, REWORDED, mention=True)
    assert len(scene.settle()) == 1
    room.edit(asking, f"{scene.fake.bot.mention} {QUESTION}")
    room.edit(asking, QUESTION)

    assert scene.settle(minutes=3) == []
    assert [row.text for row in scene.rows(LoggedDecision)] == [QUESTION]


def test_direct_messages_are_never_learned_from_and_strangers_get_nothing(scene):
    scene.group()
    scene.store("faq", share="all")
    stranger = scene.fake.person("Sam", guest=True)

    assert "only answer members" in scene.ask(scene.fake.direct(stranger), stranger).text
    assert len(scene.rows(Thread)) == 1


def test_an_answer_to_what_it_did_not_know_can_be_accepted_by_the_asker(scene):
    room = scene.group()
    asking = room.say(scene.ann, QUESTION, mention=True)
    apology = only(scene.settle())
    assert "If someone here answers it" in apology.text
    assert "Nobody has answered" in scene.press(room, scene.ann, apology, "Accept their answer").text

    answered = room.say(scene.bob, ANSWER, reply_to=apology if scene.fake.name == "telegram" else asking)
    scene.settle()

    assert "Only the asker" in scene.command(room, scene.cat, "accept", on=answered).text
    assert "will get this answer" in scene.press(room, scene.ann, apology, "Accept their answer").text
    assert [answer.confirmed for answer in scene.rows(Answer)] == [True]
    assert scene.ask(room, scene.cat).quote == ANSWER


def test_accepting_an_answer_that_is_held_does_not_promise_to_repeat_it(telegram):
    room = telegram.group()
    asked = room.say(telegram.ann, QUESTION)
    answered = room.say(telegram.bob, "Reset it at https://example.com/reset with your email.", reply_to=asked)

    assert "unless a moderator" in telegram.command(room, telegram.ann, "accept", on=answered).text
    assert telegram.ask(room, telegram.cat).quote is None


def test_the_askers_reaction_confirms_an_answer(scene):
    room = scene.group()
    answered = room.say(scene.bob, ANSWER, reply_to=room.say(scene.ann, QUESTION))
    room.react(scene.ann, answered)
    scene.settle()

    assert [answer.confirmed for answer in scene.rows(Answer)] == [True]


def test_one_member_cannot_bury_an_answer_but_two_can(telegram):
    room = telegram.group()
    telegram.store("faq", share="all")
    reply = telegram.ask(room, telegram.cat)

    for _ in range(2):
        assert telegram.press(room, telegram.cat, reply, "Wrong").only_for is telegram.cat
    assert telegram.ask(room, telegram.ann).quote == ANSWER
    telegram.press(room, telegram.ann, reply, "Wrong")

    assert telegram.ask(room, telegram.bob).quote is None


def test_the_askers_thanks_to_the_bot_are_a_verdict_and_get_no_reply(telegram):
    room = telegram.group()
    telegram.store("faq", share="all")
    reply = telegram.ask(room, telegram.cat)

    assert telegram.ask(room, telegram.cat, "Thanks, that worked!", reply_to=reply) is None
    assert [(each.person_key, each.is_right) for each in telegram.rows(Verdict)] == [(telegram.cat.key, True)]


def test_thanks_in_a_slack_thread_are_the_bots_only_if_nobody_else_has_spoken(slack):
    room = slack.group()
    slack.store("faq", share="all")
    alone, helped = (room.say(person, REWORDED, mention=True) for person in (slack.cat, slack.ann))
    slack.settle()

    room.say(slack.bob, "That is out of date. Call the help desk.", reply_to=helped)
    for asked in (alone, helped):
        room.say(asked.author, "Thanks, that worked!", reply_to=asked)

    assert slack.settle(seconds=30) == []
    assert [(each.person_key, each.is_right) for each in slack.rows(Verdict)] == [(slack.cat.key, True)]


def test_an_operator_can_translate_the_phrases(tmp_path):
    (tmp_path / "phrases.toml").write_text('expert_off = "Из {chat} больше ничего."', "utf-8-sig")
    say = Phrases.load(tmp_path)
    assert (say("expert_off", chat="help"), say("wrong")) == ("Из help больше ничего.", "Wrong")


@pytest.mark.parametrize(
    ("line", "cause"),
    [('wrnog = "x"', "wrnog is not a phrase"), ('wrong = "{name}"', "no placeholder {name}"), ("wrong = x", "line 1")],
)
def test_a_broken_translation_is_refused_with_its_cause(tmp_path, line, cause):
    (tmp_path / "phrases.toml").write_text(line)
    with pytest.raises(InputError, match=cause):
        Phrases.load(tmp_path)


def test_faq_rows_that_share_an_answer_are_each_shown_with_their_own_question(scene):
    room = scene.group()
    faq = scene.community.home / "faq.csv"
    faq.write_text("question,answer\nIs parking free?,Ask the desk.\nCan I bring my dog?,Ask the desk.\n")
    import_paths(scene.community, [faq], ImportOptions(share=("all",)))

    assert "Asked before: Can I bring my dog?" in scene.ask(room, scene.cat, "can i bring my dog").text
