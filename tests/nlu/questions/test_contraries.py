import pytest

from nlu.questions.claims import claims_in
from nlu.questions.english import plain_forms
from nlu.questions.generating import generate
from nlu.questions.passages import Passage
from nlu.questions.question import QuestionKind
from nlu.questions.yes_no import yes_no_question


def denied(models, text, tries_harder=True):
    [claim] = claims_in([Passage(text)])
    question = yes_no_question(models, claim, "no", tries_harder)
    return question and question.text


@pytest.mark.parametrize(
    ("text", "question"),
    [
        ("Singapore is a popular travel destination.", "Is Singapore an unpopular travel destination?"),
        ("Monroe opposed the Jay Treaty.", "Did Monroe support the Jay Treaty?"),
        ("Millard Fillmore was the thirteenth President.", "Was Millard Fillmore the tenth President?"),
        ("Canada began imposing hunting quotas in 1968.", "Did Canada begin imposing hunting quotas in 1971?"),
    ],
)
def test_a_claim_is_contradicted_only_when_trying_harder(models, text, question):
    assert denied(models, text) == question
    assert denied(models, text, tries_harder=False) is None


@pytest.mark.parametrize("past", ["declared", "reconciled", "noted", "died"])
def test_a_silent_e_is_kept(past):
    assert plain_forms(past) == [past[:-1]]


@pytest.mark.parametrize(
    "text",
    [
        "Liechtenstein has a small heliport at Balzers.",
        "Faraday investigated industrial pollution in London.",
        "Europeans have long regarded kangaroos as strange animals.",
    ],
)
def test_a_place_that_holds_several_values_is_left_alone(models, text):
    assert denied(models, text) is None


def test_yes_does_not_use_up_the_claims_that_can_be_made_false(models):
    text = """Monroe opposed the Jay Treaty. James Monroe was the fifth President of the United States.
    Value Added Tax is a consumption tax in Ghana. Tesla was fastidious about cleanliness and hygiene."""
    questions = generate(models, [Passage(text)], 4, QuestionKind.YES_NO)
    assert [each.answer for each in questions][:3] == ["no", "yes", "no"]
