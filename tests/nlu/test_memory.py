import pytest
from hypothesis import given
from hypothesis import strategies as st

from nlu.memory.network import MemoryNetwork
from nlu.memory.scope import covers, is_plain, may_ask
from nlu.memory.sentence import parse

NAMES = st.from_regex(r"[BDKMTZ][aeiou][lmnrv][aiou][kltz][ao]", fullmatch=True)


@pytest.fixture
def infer(shelf):
    def run(story, question):
        return shelf.load(MemoryNetwork).infer([parse(each) for each in story.split("|")], parse(question))

    return run


@pytest.mark.parametrize(
    ("story", "question", "answer", "support"),
    [
        ("Ann took the key.|It was raining.|Ann went to the shed.", "Where is the key?", ["shed"], [0, 2]),
        ("Ann took the key to the lab.|She left it there.|Ann went home.", "Where is the key?", ["lab"], [0, 1]),
        ("Ann gave the key to Bob.|Bob handed it to Dr Lee.", "Who has the key?", ["Dr Lee"], [0, 1]),
        ("Bob was in the gym.|Bob walked to the bank.", "Is Bob in the gym?", ["no"], [1]),
        ("Bob was in the gym.|Bob walked to the bank.", "Where was Bob before the bank?", ["gym"], [0, 1]),
        ("Bob took a pen.|Ann took a cup.|Bob grabbed the map.", "What is Bob carrying?", ["pen", "map"], [0, 2]),
        ("All interns sit in room 9.|Raj is an intern.", "Where does Raj sit?", ["room 9"], [0, 1]),
    ],
)
def test_the_answer_comes_with_the_statements_that_support_it(infer, story, question, answer, support):
    inference = infer(story, question)
    assert (list(inference.answer), list(inference.support)) == (answer, support)


def test_what_the_statements_do_not_tell_gets_no_answer(infer):
    assert infer("Ann took the key.|Bob went to the shed.", "Where is the key?").answer == ()
    assert infer("Ann took the key.", "Where is Bob?") is None


@given(names=st.lists(NAMES, min_size=5, max_size=5, unique=True), asides=st.integers(0, 40))
def test_neither_new_names_nor_the_doings_of_others_change_the_answer(infer, names, asides):
    one, other, thing, here, there = *names[:2], *(name.lower() for name in names[2:])
    story = f"{one} picked up the {thing}.|{one} went to the {here}." + f"|{other} went to the {there}." * asides
    assert infer(story, f"Where is the {thing}?").answer == (here,)


@given(st.lists(st.text(min_size=1).filter(lambda text: parse(text).words), min_size=2, max_size=5))
def test_any_text_can_be_read(shelf, texts):
    *statements, question = map(parse, texts)
    inference = shelf.load(MemoryNetwork).infer(statements, question)
    assert inference is None or 0 <= inference.confidence <= 1


def test_code_long_questions_and_things_never_mentioned_are_ruled_out():
    assert may_ask(parse("Does anyone know where the spare key is?"))
    assert not may_ask(parse("Where is `config.toml`?"))
    assert not may_ask(parse("the build fails on Windows"))
    assert not is_plain(parse("The logs went to /var/log/app."))
    assert not is_plain(parse("Ann took the key to evil.example.com"))
    assert covers([parse("Ann took the gas bills.")], parse("Who is holding the gas bill?"))
    assert not covers([parse("Ann took the gas bill.")], parse("Who has the water bill?"))
