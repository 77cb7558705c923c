import pytest

from nlu.questions.asking import questions_for, title_for
from nlu.questions.generating import generate
from nlu.questions.passages import Passage
from nlu.questions.question import QuestionKind
from nlu.questions.quiz import quiz_items

HANDBOOK = [
    Passage("Every employee gets 28 days of paid leave each year.", "Acme › Leave"),
    Passage("Tom Becker approves expenses above 500 euros.", "Acme › Expenses"),
    Passage("Acme opened its Toronto office in 2021. Priya Nair manages the Dublin warehouse.", "Acme › Offices"),
    Passage("Company laptops must be encrypted with FileVault. Dogs are not allowed in workshops.", "Acme › Safety"),
]


def asked(models, text, kind):
    return [(each.text, each.answer) for each in generate(models, [Passage(text)], 1, kind)]


@pytest.mark.parametrize(
    ("text", "question", "answer"),
    [
        ("In 1482, the Portuguese built Elmina Castle.", "When did the Portuguese build Elmina Castle?", "1482"),
        ("The highest mountain in Romania is Moldoveanu.", "What is the highest mountain in Romania?", "Moldoveanu"),
        (
            "To disable whitespace removal, pass `keep=True`.",
            "How do you disable whitespace removal?",
            "pass keep=True",
        ),
        (
            "Paper towels are banned because paper scratches glass.",
            "Why are paper towels banned?",
            "because paper scratches glass",
        ),
    ],
)
def test_a_wh_question_keeps_the_sentence_s_words(models, text, question, answer):
    assert asked(models, text, QuestionKind.WH) == [(question, answer)]


def test_a_gap_hides_the_fact(models):
    found = asked(models, "Receipts must be submitted within 30 days.[3]", QuestionKind.GAP)
    assert found == [("Receipts must be submitted within _____.", "30 days")]


def test_a_denial_becomes_a_no_question(models):
    found = asked(models, "Dogs are not allowed in workshops.", QuestionKind.YES_NO)
    assert found == [("Are dogs allowed in workshops?", "no")]


def test_half_of_the_closed_questions_are_answered_no_and_no_sentence_is_used_twice(models):
    questions = generate(
        models,
        [*HANDBOOK, Passage("Guests do not get a Bitwarden account.")],
        4,
        QuestionKind.YES_NO,
    )
    assert [each.answer for each in questions] == ["no", "yes", "no", "yes"]
    assert len({each.claim.source for each in questions}) == 4


def test_a_bound_is_not_moved_to_make_a_no(models):
    found = asked(models, "Tom Becker approves expenses above 500 euros.", QuestionKind.YES_NO)
    assert found == [("Does Tom Becker approve expenses above 500 euros?", "yes")]


def test_a_question_never_holds_its_own_answer(models):
    assert asked(models, "A session timeout for slow suites is set with `--session-timeout`.", QuestionKind.GAP) == []


def test_a_text_without_claims_gives_nothing(models):
    assert generate(models, [Passage("Thanks! It works.")], 3) == []
    assert questions_for(models, Passage("```\nls\n```")) == []


def test_a_quiz_offers_people_for_a_person_and_skips_used_sentences(models):
    [item] = quiz_items(models, HANDBOOK[1:2], 3, others=HANDBOOK)
    assert (item.question, item.answer) == ("Who approves expenses above 500 euros?", "Tom Becker")
    assert item.wrong == ("Priya Nair",)
    assert list(quiz_items(models, HANDBOOK[1:2], 3, others=HANDBOOK, without={item.source})) == []


def test_a_section_gives_the_question_that_it_answers(models):
    assert "Who approves expenses above 500 euros?" in questions_for(models, HANDBOOK[1])


def test_a_rambling_post_gets_the_question_that_it_asks(models):
    post = "morning folks. quick one, I have a bunch of csv files. how do I schedule a nightly csv import? cheers"
    assert title_for(models, post, "Use cron.") == "How do I schedule a nightly csv import?"
