import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlu.sentences import sentence_spans, sentences


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Lee met J. R. Smith in the U.S. Senate, e.g. on 3.5 days.", "Why?", '"Nobody knows."', "Ask."],
        ["Run `a. B` first.", "price-engine needs it."],
        ["你好。", "再见！"],
    ],
)
def test_prose_is_split_only_where_a_sentence_ends(expected):
    assert sentences(" ".join(expected)) == expected


def test_an_item_a_row_and_a_block_of_code_are_one_sentence_each():
    text = "Bring:\n- A pen. Blue.\n- Paper\n\n| A | B |\n| --- | --- |\n| 1 | 2 |\n\n```\nx = 1. Y\n\nz\n```\nDone."
    assert sentences(text) == [
        "Bring:",
        "- A pen. Blue.",
        "- Paper",
        "| A | B |",
        "| 1 | 2 |",
        "```\nx = 1. Y\n\nz\n```",
        "Done.",
    ]


@given(st.lists(st.sampled_from(["Ab", "c", ". ", " ", "\n", "- ", "1. ", "|", "`", "```", "。"])).map("".join))
def test_spans_are_in_order_and_lose_no_word(text):
    spans = sentence_spans(text)
    edges = [edge for span in spans for edge in span]
    assert edges == sorted(edges) and all(start < end for start, end in spans)
    assert list(filter(str.isalnum, "".join(sentences(text)))) == list(filter(str.isalnum, text))
