import re

from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.documents.blocks import Block, Kind, table
from knowledge.documents.cutting import MAX_TOKENS, cut, tokens, windows
from knowledge.documents.prose import prose

SENTENCE = "Dr. Wu fired the kiln for the {}th time that year."


def texts(*blocks):
    return [passage.text for passage in cut(blocks, "Title")]


def test_a_long_paragraph_is_cut_between_sentences_into_even_passages():
    sentences = [SENTENCE.format(number) for number in range(10, 28)]
    first, second = texts(Block(Kind.PARAGRAPH, " ".join(sentences)))

    assert (first, second) == (" ".join(sentences[:9]), " ".join(sentences[9:]))


def test_every_piece_of_a_long_table_has_its_lead_in_and_its_header():
    rows = [(f"room {number}", f"{number} seats") for number in range(150)]
    pieces = texts(Block(Kind.PARAGRAPH, "These are the rooms:"), table([("Room", "Size"), *rows]))

    assert len(pieces) > 2
    assert all(piece.startswith("These are the rooms:\n\n| Room | Size |\n| --- | --- |\n| room") for piece in pieces)
    assert re.findall(r"\| (room \d+) \| (\d+ seats)", "".join(pieces)) == rows


def test_a_question_starts_a_passage_and_stays_with_its_answer():
    paragraphs = ("Q: Dogs?", "No.", "Q: Cats?", "Yes.")
    assert texts(*(Block(Kind.PARAGRAPH, each) for each in paragraphs)) == ["Q: Dogs?\n\nNo.", "Q: Cats?\n\nYes."]


def test_prose_names_each_cell_by_its_column_and_drops_the_marks():
    prices = table([("Plan", "Price"), ("Pro", "9")]).text
    text = f"See the form (https://a.org/f):\n\n1. Run `ls`\n\n{prices}\n\n```\n- x\n```"
    assert prose(text) == "See the form:\nRun ls\nPlan: Pro; Price: 9.\n- x"


WORDS = st.lists(
    st.sampled_from(["kiln", "Glaze.", "fired,", "窑炉。", "x" * 2000, "Why?", "so:", "a\nb"]), min_size=1, max_size=9
)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(WORDS, st.integers(1, 12)), min_size=1, max_size=5))
def test_paragraphs_lose_and_repeat_nothing_and_always_fit(paragraphs):
    written = [" ".join(words * times) for words, times in paragraphs]
    passages = texts(*(Block(Kind.PARAGRAPH, text) for text in written))

    assert "".join("".join(passages).split()) == "".join("".join(written).split())
    assert all(tokens(text) <= MAX_TOKENS for text in passages)
    assert all("".join("".join(windows(text)).split()) == "".join(text.split()) for text in passages)
