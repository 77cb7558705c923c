import pytest

from nlu.writer import Writer


@pytest.fixture
def writer(shelf):
    return shelf.load(Writer)


def test_it_follows_an_instruction(writer):
    assert writer.read("The door is red.\n\nWhat colour is the door?").write().text == "red"


def test_a_forced_prefix_is_continued_as_if_it_had_been_written(writer):
    prompted = writer.read("Translate to German: The house is small.")
    assert prompted.write("Das Haus ist").text == prompted.write().text


@pytest.mark.parametrize(("colour", "is_so"), [("red", True), ("green", False)])
def test_it_weighs_yes_against_no(writer, colour, is_so):
    yes, no = writer.read(f"The door is red.\n\nIs the door {colour}?").openings("yes", "no")
    assert (yes > no) == is_so


def test_broken_text_is_read(writer):
    assert writer.read("\ud800 ☃").write(max_tokens=2).log_probability < 0
