from hypothesis import given
from hypothesis import strategies as st

from knowledge.facts.mentions import MentionFinder
from knowledge.facts.naming import KnownNames, name_key
from nlu.names import spelled_names

NAMES = KnownNames(["billing-api", "billing", "Go", "C++", "Dana Whitfield", "Lee Chen", "Lee Park", "Zoë Adams"])


def keys(text, **options):
    return [NAMES.key(name.text) for name in NAMES.find(text, **options)]


def test_spelling_does_not_matter():
    assert keys("The Billing API, `billing_api`, zoe adams and C++") == [
        "billing api",
        "billing api",
        "zoe adams",
        "c++",
    ]


def test_a_first_name_stands_for_the_only_one_who_has_it():
    assert keys("Dana met Lee") == ["dana whitfield"]


def test_a_part_of_another_name_or_a_common_word_is_no_mention():
    assert keys("we go with billing-web, old-billing and C") == []


@given(st.lists(st.sampled_from(["Dana", "billing-api", "@lee", "Go", "`x1`", "She ", *" ,.|\n#-", "and", "Zoë"])))
def test_any_text_gives_mentions_that_point_at_their_names(pieces):
    text = " ".join(pieces)
    for (start, end), mention in MentionFinder(NAMES, spelled_names).mentions(text, "billing-web"):
        assert 0 <= start < end <= len(text)
        assert name_key(mention.subject.text) != name_key(mention.object.text)
        assert all(mention.sentence[name.start : name.end] == name.text for name in mention.names)
        assert len(mention.features()) == 6
