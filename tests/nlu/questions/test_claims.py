import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlu.questions.amounts import other_amounts
from nlu.questions.claims import claims_in
from nlu.questions.clauses import clause_of
from nlu.questions.grounding import is_faithful
from nlu.questions.passages import Passage
from nlu.questions.phrases import phrases


def claims(text, heading="Notes"):
    return [claim.text for claim in claims_in([Passage(text, heading)])]


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("However, Ghana (formerly Gold Coast) has ten regions.[12]", "Ghana has ten regions."),
        ("Ghana joined the UN in 1957, which pleased Nkrumah.", "Ghana joined the UN in 1957."),
        ("Lulu, an Eastern Grey, saved a farmer in 2003.", "Lulu saved a farmer in 2003."),
        ("- `--dry-run`: Prints the plan of a sync.", "`--dry-run` prints the plan of a sync."),
        ("To start a sync, run:\n\n```\n$ acme sync\n```", "To start a sync, run `acme sync`."),
        ("A row is read with `rows[0]` in Python.", "A row is read with `rows[0]` in Python."),
    ],
)
def test_a_sentence_is_simplified(text, claim):
    assert claims(text) == [claim]


@pytest.mark.parametrize(
    "text",
    [
        "He was elected in 1860.",
        "This option is enabled by default.",
        "Lincoln was later elected president.",
        "The coat of arms was retrieved on January 6, 2007.",
        "```\nThe server is started in 5 seconds.\n```",
        "Die Anmeldung ist bis zum 31. März möglich, und sie kostet zwanzig Euro für jedes Mitglied.",
    ],
)
def test_what_cannot_be_asked_about_alone_is_dropped(text):
    assert claims(text) == []


def test_references_are_skipped():
    assert claims("Goodwin wrote a biography in 2005.", "Lincoln › References") == []


def test_a_pronoun_becomes_the_topic_unless_someone_else_may_be_meant():
    assert claims("Watt was an inventor. He died in 1819.", "Watt")[1] == "Watt died in 1819."
    assert claims("Watt had a brother. He died in 1762.", "Watt") == ["Watt had a brother."]


def test_phrases_are_whole():
    sentence = "The Bank of Ghana paid 3 million dollars on March 4, 1961 with `pay --all`."
    found = [sentence[start:end] for start, end in phrases(sentence)]
    assert found == ["Bank of Ghana", "3 million dollars", "March 4, 1961", "`pay --all`"]


@pytest.mark.parametrize(
    ("question", "is_kept"),
    [
        ("When did Lincoln approve the Homestead Act?", True),
        ("When did Lincoln approve the famous Homestead Act?", False),
        ("When did he approve the Homestead Act?", False),
        ("When did Lincoln not approve the Homestead Act?", False),
        ("When did Lincoln approve the Act?", False),
        ("Did Lincoln approve the Homestead Act in 1862?", False),
    ],
)
def test_a_question_may_neither_add_nor_skip_a_detail(question, is_kept):
    [claim] = claims_in([Passage("Lincoln approved the Homestead Act in 1862.")])
    assert is_faithful(question, "1862", claim) == is_kept


@given(st.integers(2, 10**7), st.sampled_from(["{} days", "{:,} euros", "{}%", "${}"]))
def test_other_amounts_differ_from_the_true_one_and_from_each_other(number, spelling):
    others = other_amounts(spelling.format(number), "")
    assert spelling.format(number) not in others
    assert len(set(others)) == len(others)


WORDS = "The the a It is was not and , . : ` `x` ( ) 1860 March Ann runs opened to use \n \n\n - | because [1]".split(
    " "
)


@given(st.lists(st.sampled_from(WORDS), max_size=25).map(" ".join) | st.text())
def test_any_text_gives_only_whole_sentences(text):
    for claim in claims_in([Passage(text.replace(" .", ".").replace(" ,", ",") + ".")]):
        assert claim.text.endswith(".")
        assert all(claim.text[start:end].strip() for start, end in phrases(claim.text))
        assert (clause := clause_of(claim.text)) is None or clause.subject
