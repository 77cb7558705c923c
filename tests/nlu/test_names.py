import pytest

from nlu.names import NameFinder


@pytest.mark.parametrize(
    ("sentence", "names"),
    [
        (
            "Jean-Paul Sartre met J. R. R. Tolkien in Paris.",
            {"Jean-Paul Sartre": "person", "J. R. R. Tolkien": "person", "Paris": "place"},
        ),
        (
            "ask @dana.w in #payments about billing-api or `ledger`, a well-known long-running job",
            {"@dana.w": "handle", "#payments": "handle", "billing-api": "code", "ledger": "code"},
        ),
        ("see https://example.org/billing-api for the follow-up", {}),
        ("", {}),
    ],
)
def test_names_are_found_whole_with_their_kind(shelf, sentence, names):
    found = shelf.load(NameFinder).find(sentence)

    assert {sentence[name.start : name.end]: name.kind for name in found} == names
