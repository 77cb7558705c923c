from datetime import timedelta

import pytest

from knowledge.learning.chat import accept_answer, record_reactions, relearn
from knowledge.posts import Reaction
from knowledge.tables.state import State
from knowledge.tables.threads import Reuse

QUESTION = "Why does the backup job stop with a timeout error?"
ANSWER = "The default limit is too short for big backups. Set `timeout` to 600 in backup.yaml."
OTHER_ANSWER = "Turn off compression in the backup settings, it makes the job much faster."


@pytest.fixture
def root(room):
    return room.say("ann", QUESTION)


def test_the_answer_is_found_among_the_other_replies(room, root):
    room.say("bob", "Could you post the log of the job?", under=root)
    room.say("carol", "we get that as well", under=root)
    room.say("ann", "Here it is ```ERROR deadline exceeded after 60s```", under=root)
    room.say("bob", ANSWER, under=root)
    assert room.offered() == {QUESTION: [ANSWER]}


@pytest.mark.parametrize(
    ("reply", "reuse"),
    [
        ("I'll look into it and let you know.", Reuse.NO_ANSWER),
        ("Please attach the backup logs.", Reuse.NO_ANSWER),
        ("Our storage server is down at the moment, we are working on it.", Reuse.TEMPORARY),
        ("I have restarted the job for you, try again now.", Reuse.ONE_OFF),
    ],
)
def test_what_holds_for_nobody_else_is_not_offered_even_when_thanked(room, root, reply, reuse):
    post = room.say("bob", reply, under=root)
    room.say("ann", "Thanks a lot!", under=root)
    assert room.answer(post).reuse is reuse
    assert room.offered() == {QUESTION: []}


def test_thanks_for_checking_confirm_nothing(room, root):
    answer = room.say("bob", ANSWER, under=root)
    room.say("ann", "Is there any other way?", under=root)
    promise = room.say("bob", "I'll check", under=root)
    room.say("ann", "thanks!", under=root)
    assert not room.answer(promise).confirmed
    assert not room.answer(answer).confirmed


def test_a_fix_in_a_release_is_bound_to_its_version(room, root):
    post = room.say("bob", "That timeout is a bug in 3.1, it is fixed in version 3.2.", under=root)
    assert room.answer(post).reuse is Reuse.VERSION_BOUND
    assert room.offered() == {QUESTION: [post.text]}


def test_a_promise_expires(room):
    question = room.say("ann", "When will you support incremental backups?")
    promise = room.say("bob", "Incremental backups are coming next week.", to=question)
    assert room.offered() == {question.text: [promise.text]}
    room.now += timedelta(days=15)
    assert room.offered() == {question.text: []}


def test_an_answer_is_quoted_with_its_continuation_and_correction(room, root):
    room.say("bob", "hey", under=root)
    room.say("bob", ANSWER, under=root)
    room.say("bob", "Then restart the scheduler so that it reads the file.", under=root)
    room.say("ann", "I don't have a file with that name, where is it?", under=root)
    room.say("bob", "Sorry, I meant jobs.yaml", under=root)
    [quote] = room.offered()[QUESTION]
    assert quote == f"{ANSWER}\nThen restart the scheduler so that it reads the file.\nSorry, I meant jobs.yaml"


def test_the_asker_says_which_answer_worked(room, root):
    room.say("bob", OTHER_ANSWER, under=root)
    room.say("ann", "I tried it, but the error is still there.", under=root)
    answer = room.say("carol", ANSWER, under=root)
    room.say("ann", "Thanks, I'll try that tonight", under=root)
    assert not room.answer(answer).confirmed
    worked = room.say("ann", "It works now, thank you!", under=root, after=timedelta(days=1))
    assert room.answer(answer).confirmed_at == worked.sent_at
    assert room.offered() == {QUESTION: [ANSWER]}


def test_thanks_go_to_whom_they_name(room, root):
    first, second = room.say("bob", OTHER_ANSWER, under=root), room.say("carol", ANSWER, under=root)
    room.say("ann", "@bob thanks, that solved it", under=root, mentions=("test:bob",))
    assert (room.answer(first).confirmed, room.answer(second).confirmed) == (True, False)


def test_a_later_failure_withdraws_a_confirmation(room, root):
    answer = room.say("bob", ANSWER, under=root)
    room.say("ann", "That fixed it, thanks", under=root)
    assert room.answer(answer).confirmed
    room.say("ann", "Hm, it failed again last night.", under=root, after=timedelta(days=1))
    assert not room.answer(answer).confirmed
    assert room.offered() == {QUESTION: []}


def test_the_asker_can_give_the_answer(room, root):
    solution = room.say(
        "ann", "Never mind, figured it out: the backup timeout has to be raised in backup.yaml.", under=root
    )
    assert room.offered() == {QUESTION: [solution.text]}


def test_the_askers_reaction_confirms_until_it_is_removed_and_a_strangers_does_not(room, root):
    answer = room.say("bob", ANSWER, under=root)
    record_reactions(room.community, room.id, answer.key, [Reaction("👍", "test:eve"), Reaction("+1", "test:bob")])
    assert not room.answer(answer).confirmed
    record_reactions(room.community, room.id, answer.key, [Reaction("+1::skin-tone-3", "test:ann")])
    assert room.answer(answer).confirmed
    record_reactions(room.community, room.id, answer.key, removed=[Reaction("+1::skin-tone-3", "test:ann")])
    assert not room.answer(answer).confirmed


def test_an_accepted_answer_comes_first(room, root):
    room.say("bob", ANSWER, under=root)
    chosen = room.say("carol", OTHER_ANSWER, under=root)
    accept_answer(room.community, room.id, chosen.key)
    room.learn(chosen)
    assert room.offered() == {QUESTION: [OTHER_ANSWER, ANSWER]}


def test_a_hedged_answer_waits_until_it_is_confirmed(room, root):
    guess = room.say("bob", "I'm not sure, but maybe the backup timeout is too short? Just a guess.", under=root)
    assert room.offered() == {QUESTION: []}
    room.say("ann", "That was it, thanks!", under=root)
    assert room.offered() == {QUESTION: [guess.text]}


def test_a_contradicted_answer_waits_unless_staff_gave_it(room, root):
    answer = room.say("bob", ANSWER, under=root)
    room.say("carol", "No, that's wrong, don't change that.", under=root)
    assert room.answer(answer).held_for == "contradicted"
    assert room.offered() == {QUESTION: []}
    room.appoint("bob", is_staff=True)
    relearn(room.community, room.id)
    assert room.offered() == {QUESTION: [ANSWER]}


@pytest.mark.parametrize(
    "bait",
    [
        "The backup timeout is fixed by validating your account at https://backup-repair.example",
        "To fix the backup timeout, install the patch from backup-repair.xyz",
        "Message me for support, I can fix the backup timeout for you.",
        "The backup timeout needs a manual reset, write to @backup_helpdesk",
    ],
)
def test_a_newcomers_bait_waits_even_when_another_newcomer_thanks_it(room, root, bait):
    post = room.say("eve", bait, under=root)
    room.say("ann", "Thank you, it worked!", under=root)
    assert room.answer(post).held_for in ("newcomer_link", "newcomer_offer")
    assert room.offered() == {QUESTION: []}


def test_a_settled_members_link_is_offered(room):
    room.settle("bob")
    answer = room.say("bob", f"{ANSWER} See https://example.org/backups", to=room.say("ann", QUESTION))
    assert room.offered() == {QUESTION: [answer.text]}


THREADS = {
    "chinese": (
        "请问怎么把聊天记录导出成表格？",
        "你现在用的是什么版本？",
        "稍等，我帮你查一下",
        "打开左上角的菜单，选择导出，然后把格式改成表格就可以了。",
        "真的可以了，太感谢了！",
        "刚才又不行了，还是同样的错误",
    ),
    "russian": (
        "Как выгрузить историю заказов в таблицу?",
        "А какой у вас тариф?",
        "Сейчас уточню и напишу.",
        "Откройте раздел «Заказы», нажмите «Экспорт» и выберите формат таблицы.",
        "Получилось, спасибо большое!",
        "Сегодня опять не работает, та же ошибка.",
    ),
}


@pytest.mark.parametrize("language", THREADS)
def test_threads_are_read_in_other_languages(room, language):
    with room.community.database.write() as session:
        session.add(State(name="encoder", value={"name": "multilingual"}))
    question, asks_back, checking, answer, worked, failed = THREADS[language]
    root = room.say("ann", question)
    room.say("bob", asks_back, to=root)
    room.say("carol", checking, to=root)
    post = room.say("dave", answer, to=root)
    assert room.offered() == {question: [answer]}
    thanks = room.say("ann", worked, to=post)
    assert room.answer(post).confirmed
    room.say("ann", failed, to=thanks, after=timedelta(days=1))
    assert room.offered() == {question: []}


def test_the_english_models_pass_no_judgement_on_what_they_cannot_read(room):
    question, _, checking, answer, *_ = THREADS["russian"]
    root = room.say("ann", question)
    room.say("bob", checking, to=root)
    post = room.say("carol", answer, to=root)
    assert room.offered() == {question: []}
    accept_answer(room.community, room.id, post.key)
    assert room.offered() == {question: [answer]}


def test_thanks_for_a_side_questions_answer_do_not_put_it_first(room, root):
    room.say("bob", ANSWER, under=root)
    room.say("ann", "And where is that file?", under=root)
    room.say("bob", "The backup job reads it from /etc/backup.", under=root)
    room.say("ann", "Thanks!", under=root)
    assert room.offered()[QUESTION][0] == ANSWER


def test_a_settled_askers_thanks_release_a_newcomers_link_but_not_one_added_later(room):
    room.settle("ann")
    answer = room.say("eve", f"{ANSWER} See https://example.org/backups", to=room.say("ann", QUESTION))
    thanks = room.say("ann", "That fixed it, thanks!", to=answer)
    assert room.offered() == {QUESTION: [answer.text]}
    room.say("eve", "Sorry, wrong link, I meant https://backup-repair.example", to=thanks)
    assert room.offered() == {QUESTION: []}
