from bot.chat.commands.owners import issue_code
from bot.chat.relearning import learn_again
from knowledge.tables.messages import Message
from knowledge.tables.people import Person
from knowledge.tables.threads import Answer
from tests.bot.chat.scene import ANSWER, QUESTION, UNRELATED, only


def test_the_code_makes_one_owner_and_expires(telegram):
    assert issue_code(telegram.bot, telegram.fake.name) is None
    with telegram.database.write() as session:
        session.get_one(Person, telegram.olga.key).is_owner = False
    anns, bobs = telegram.fake.direct(telegram.ann), telegram.fake.direct(telegram.bob)

    expired = issue_code(telegram.bot, telegram.fake.name)
    telegram.settle(hours=2)
    assert "expired" in telegram.command(anns, telegram.ann, f"claim {expired}").text
    code = issue_code(telegram.bot, telegram.fake.name)
    assert "wrong" in telegram.command(anns, telegram.ann, "claim AAAA-AAAA-AAAA").text
    assert "now an owner" in telegram.command(anns, telegram.ann, f"claim {code}").text
    assert "used" in telegram.command(bobs, telegram.bob, f"claim {code}").text
    assert [person.key for person in telegram.rows(Person, Person.is_owner)] == [telegram.ann.key]


def test_a_telegram_group_is_inert_until_an_owner_approves_it_and_is_then_offered_sources(telegram):
    telegram.store("Handbook")
    room, owners = telegram.fake.group("help", telegram.ann, telegram.bob), telegram.fake.direct(telegram.olga)
    request = only(telegram.settle())
    assert request.room is owners
    assert telegram.ask(room, telegram.ann) is None
    assert telegram.command(room, telegram.ann, "approve") is None
    assert telegram.rows(Message) == []

    owners.press(telegram.olga, request, "Approve")
    telegram.settle()
    assert "I store the messages" in only(room.replies).text
    assert telegram.ask(room, telegram.ann).quote is None

    offer = next(reply for reply in owners.replies if "Share Handbook" in reply.buttons)
    assert "publishes" in offer.text
    telegram.press(owners, telegram.olga, offer, "Share Handbook")
    assert telegram.ask(room, telegram.ann).quote == ANSWER


def test_a_forged_button_value_does_nothing(telegram):
    room, other = telegram.group(), telegram.group("other")
    telegram.store("faq", share=room.key)
    theirs, reply = telegram.ask(room, telegram.ann), telegram.ask(other, telegram.ann)

    reply.buttons |= {"Share": "share 1 2", "Wrong": theirs.buttons["Wrong"], "Junk": "wrong " + "9" * 40}
    assert "Only an owner" in telegram.press(other, telegram.ann, reply, "Share").text
    assert telegram.press(other, telegram.ann, reply, "Wrong") is None
    assert telegram.press(other, telegram.ann, reply, "Junk") is None


def test_an_invitation_approves_an_internal_slack_channel_but_not_a_shared_one(slack):
    internal, shared = slack.fake.group("help", slack.ann), slack.fake.group("partners", slack.ann, shared=True)
    slack.settle()

    assert "I store the messages" in only(internal.replies).text
    assert slack.ask(shared, slack.ann) is None and shared.replies == []


def test_a_moderator_teaches_corrects_and_retracts_without_noise(scene):
    room, other = scene.group(), scene.group("other", private=True)
    scene.fake.direct(scene.ann)
    assert "Only this chat's moderators" in scene.command(room, scene.ann, f"teach {QUESTION} | No.").text
    scene.command(room, scene.olga, "moderator", on=room.say(scene.ann, "Hello"))
    assert "Only this chat's moderators" in scene.command(other, scene.ann, "mode auto").text

    scene.command(room, scene.ann, f"teach {QUESTION} | {ANSWER}")
    reply = scene.ask(room, scene.cat)
    assert reply.quote == ANSWER

    scene.command(room, scene.ann, "correct Call the help desk.", on=reply)
    second = scene.ask(room, scene.cat)
    assert reply.quote == second.quote == "Call the help desk."

    scene.command(room, scene.ann, "retract", on=reply)
    assert "withdrawn" in reply.text and "withdrawn" in second.text
    last = scene.ask(room, scene.cat)
    assert last.quote is None
    assert [each for each in room.replies[1:] if not each.only_for] == [reply, second, last]


def test_a_moderator_cannot_change_a_source_that_is_only_shared_with_their_chat(telegram):
    room = telegram.group()
    telegram.store("faq", share="all")
    telegram.command(room, telegram.olga, "moderator", on=room.say(telegram.ann, "Hello"))
    reply = telegram.ask(room, telegram.cat)

    assert "do not moderate" in telegram.command(room, telegram.ann, "retract", on=reply).text
    telegram.press(room, telegram.ann, reply, "Wrong")

    assert "withdrawn" in reply.text
    assert telegram.ask(room, telegram.cat).quote == ANSWER


def test_a_taught_message_keeps_its_author_and_goes_when_they_take_it_back(scene):
    room = scene.group()
    notice = room.say(scene.bob, "Bicycles go in the yard behind the kitchen.")
    scene.command(room, scene.olga, f"teach {UNRELATED}", on=notice)
    reply = scene.ask(room, scene.cat, UNRELATED)
    assert reply.quote == notice.text and "Bob" in reply.text

    assert "Only this chat's moderators" in scene.command(room, scene.cat, "forget", on=notice).text
    scene.command(room, scene.bob, "forget", on=notice)

    assert "withdrawn" in reply.text and scene.rows(Answer) == []


def test_a_status_answer_and_a_pause_both_run_out(telegram):
    room = telegram.group()
    telegram.command(room, telegram.olga, "status 2h Is the site down? | Yes, we are on it.")
    telegram.command(room, telegram.olga, "pause 30m")

    assert telegram.ask(room, telegram.cat, "Is the site down?") is None
    telegram.settle(minutes=31)
    assert telegram.ask(room, telegram.cat, "Is the site down?").quote == "Yes, we are on it."
    telegram.settle(hours=2)
    assert telegram.ask(room, telegram.cat, "Is the site down?").quote is None


def test_the_sign_in_link_goes_only_to_a_moderator_in_a_direct_message(scene):
    room = scene.group()
    room.command(scene.olga, "console")
    room.command(scene.ann, "console")

    assert [each.room for each in scene.settle() if "token=" in each.text] == [scene.fake.direct(scene.olga)]


def test_help_shows_moderators_their_commands_as_the_platform_spells_them(scene):
    room, slash = scene.group(), scene.bot.platforms[scene.fake.name].command_prefix

    assert f"{slash}teach" in scene.command(room, scene.olga, "help").text
    assert "teach" not in scene.command(room, scene.ann, "help").text
    assert f"{slash}forgetme" in scene.command(room, scene.ann, "privacy").text


def test_marking_staff_weighs_their_past_answers_again(slack):
    room = slack.group()
    _, answered = slack.talk(room)

    slack.command(room, slack.olga, "staff", on=answered)
    learn_again(slack.bot)

    assert slack.rows(Answer, Answer.text == ANSWER)[0].by_staff


def test_a_bot_is_learned_from_only_once_it_is_marked_as_a_bridge(slack):
    relay = slack.fake.person("Relay", bot=True)
    room = slack.group("help", *slack.everyone, relay)
    first = room.say(relay, ANSWER, reply_to=room.say(slack.ann, QUESTION))
    slack.settle(hours=1)
    assert slack.rows(Answer) == []

    slack.command(room, slack.olga, "bridge", on=first)
    room.say(relay, "<erik> Put it in the yard behind the kitchen.", reply_to=room.say(slack.ann, UNRELATED))
    slack.settle()

    assert [answer.author_name for answer in slack.rows(Answer)] == ["erik"]
