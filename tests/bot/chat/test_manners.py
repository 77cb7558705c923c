from datetime import timedelta

from bot.chat.referrals import refer_unanswered
from knowledge.tables.log import LoggedDecision
from tests.bot.chat.scene import ANSWER, QUESTION, REWORDED, UNRELATED, only


def test_each_mode_speaks_only_when_it_should(telegram):
    room = telegram.group()
    telegram.store("faq", share="all")

    assert (telegram.overhear(room, telegram.ann), telegram.last_reason()) == (None, "not_asked")
    telegram.command(room, telegram.olga, "mode watch")
    assert (telegram.ask(room, telegram.bob), telegram.last_reason()) == (None, "watching")
    telegram.command(room, telegram.olga, "mode auto")
    telegram.settle(hours=1)
    assert telegram.overhear(room, telegram.cat).quote == ANSWER
    assert telegram.overhear(room, telegram.ann, UNRELATED) is None
    assert telegram.overhear(room, telegram.bob, "Good morning everyone!") is None


def test_it_does_not_butt_in(scene):
    room = scene.group(mode="auto")
    scene.store("faq", share="all")

    asked = room.say(scene.ann, QUESTION)
    room.say(scene.bob, "Go to your profile page and click Forgot password.", reply_to=asked)
    assert scene.settle(seconds=30) == []
    assert scene.rows(LoggedDecision, LoggedDecision.message_key == asked.key)[0].reason == "answered_by_person"

    scene.settle(hours=3)
    assert scene.overhear(room, scene.cat, f"{scene.bob.mention} {QUESTION}") is None
    assert scene.last_reason() == "for_someone_else"

    scene.settle(hours=3)
    assert (scene.overhear(room, scene.olga, ago=timedelta(hours=1)), scene.last_reason()) == (None, "stale")


def test_a_question_typed_as_three_messages_gets_one_reply(scene):
    room = scene.group(mode="auto")
    scene.store("faq", share="all")

    for part in ("Hi all", QUESTION, "Thanks in advance"):
        room.say(scene.ann, part)

    assert only(scene.settle(seconds=30)).quote == ANSWER


def test_it_never_floods(telegram):
    room = telegram.group(mode="auto")
    telegram.configure(auto_replies_per_hour=1, replies_per_minute=2)
    telegram.store("faq", share="all")
    telegram.store("faq", UNRELATED, "In the yard.")

    assert telegram.overhear(room, telegram.ann).quote == ANSWER
    assert (telegram.overhear(room, telegram.bob), telegram.last_reason()) == (None, "just_said")
    assert (telegram.overhear(room, telegram.olga, UNRELATED), telegram.last_reason()) == (None, "flood")

    for _ in range(6):
        room.say(telegram.cat, REWORDED, mention=True)
    assert [reply.quote or reply.text[:21] for reply in telegram.settle()] == [ANSWER, ANSWER, "That is a lot at once"]


def test_replies_to_one_chat_are_spaced(telegram):
    room = telegram.group()
    telegram.settle(minutes=5)
    telegram.bot.platforms["telegram"].send_interval = 60
    room.say(telegram.ann, QUESTION, mention=True)
    room.say(telegram.bob, UNRELATED, mention=True)

    assert len(telegram.settle()) == 1
    assert len(telegram.settle(seconds=61)) == 1


def test_an_unanswered_question_goes_to_a_willing_member_who_answered_similar_ones(scene):
    room = scene.group()
    scene.configure(expert_questions_per_day=1)
    scene.talk(room)
    inbox = scene.fake.direct(scene.bob)

    def goes_unanswered(question):
        room.say(scene.cat, question)
        scene.settle(minutes=61)
        refer_unanswered(scene.bot)
        return only(scene.settle())

    assert goes_unanswered("How do I change the password of my account?") is None
    scene.command(room, scene.bob, "expert on")
    scene.command(room, scene.olga, "expert on")
    assert goes_unanswered(UNRELATED) is None
    referral = goes_unanswered("Why does the password reset link not arrive?")
    assert (referral.room, referral.quote) == (inbox, "Why does the password reset link not arrive?")
    assert goes_unanswered("How often can I reset a password?") is None

    scene.settle(days=1)
    room.leave(scene.bob)
    assert goes_unanswered("Can an admin reset my password for me?") is None
