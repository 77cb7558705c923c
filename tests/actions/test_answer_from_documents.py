from importlib.resources import files

import pytest

from bot.importing import import_paths
from knowledge.community import Community
from knowledge.importers.options import ImportOptions
from tests.knowledge.stocking import FAQ, ask, stock

HANDBOOK = files("bot.demo") / "makers-handbook-invented.md"
LONG = (
    "Thanks for asking, this comes up a lot. Our hosting changed last spring, when we moved to a new provider. "
    "The old machines are gone, and so are the scripts that went with them. Backups are kept for 35 days. If you need "
    "something restored, open a ticket and say which database it is and roughly when it was last seen in good shape."
)


@pytest.fixture(scope="module")
def makers(tmp_path_factory, shelf):
    with Community(tmp_path_factory.mktemp("makers"), shelf) as community:
        import_paths(community, [HANDBOOK], ImportOptions(base_url="https://makers.example"))
        yield community


@pytest.mark.parametrize(
    ("question", "short", "quoted"),
    [
        (
            "Who is the treasurer?",
            "Priya Raman",
            "The treasurer is Priya Raman, and the safety officer is Walter Osei.",
        ),
        (
            "hi all! when did the space open? thanks",
            "March 2019",
            "The space opened in March 2019 in a former bakery on Alder Street.",
        ),
        (
            "How much does PETG filament cost?",
            "£3.20",
            "Filament is charged by weight:\n| Filament | Price for 100 g |\n| PETG | £3.20 |",
        ),
    ],
)
def test_a_fact_comes_with_just_its_sentence(makers, question, short, quoted):
    decision = ask(makers, question).as_json()
    assert (decision["decision"], decision["reason"]) == ("answer", "document")
    assert (decision["best"]["short"], decision["best"]["text"]) == (short, quoted)


def test_a_list_is_given_item_by_item(makers):
    best = ask(makers, "Which materials must not be cut with the laser?").best
    assert best.short == "PVC, polycarbonate, fibreglass, chrome-tanned leather"


def test_a_how_to_gets_the_paragraph_with_its_code_and_a_link_to_the_section(makers):
    decision = ask(makers, "how do I send a model to a 3d printer")
    assert (decision.outcome, decision.best.short) == ("answer", None)
    assert "slice it first" in decision.best.text and "```\nmakerq submit" in decision.best.text
    assert decision.best.question.endswith("› 3D printers") and decision.best.url.endswith("#3d-printers")


@pytest.mark.parametrize(
    ("question", "short"), [("Are dogs allowed in the workshops?", "no"), ("Can I rent a locker?", "yes")]
)
def test_a_closed_question_gets_yes_or_no(makers, question, short):
    decision = ask(makers, question)
    assert (decision.outcome, decision.best.short) == ("answer", short)


@pytest.mark.parametrize(
    "text",
    [
        "Who is the secretary?",
        "How much does ABS filament cost?",
        "What is the capital of Peru?",
        "Thanks, the laser cutter works now!",
        "Lovely day for some 3D printing",
        "¿Quién es el tesorero de la asociación?",
    ],
)
def test_what_the_document_does_not_answer_gets_no_answer(makers, text):
    assert ask(makers, text).outcome != "answer"


def test_an_overheard_question_needs_more_and_gets_no_suggestion(makers):
    assert ask(makers, "Who is the treasurer?", overheard=True).scores["threshold"] == 0.9
    asked, overheard = (
        ask(makers, "Who is the treasurer?", threshold=0.9999, overheard=each) for each in (False, True)
    )
    assert [each.question for each in asked.suggestions] == [asked.best.question]
    assert (asked.outcome, overheard.outcome) == ("suggest", "silent")


def test_a_document_outside_the_audience_is_not_read(makers):
    assert ask(makers, "Who is the treasurer?", sources=[]).best is None


def test_threads_come_first_and_are_unchanged_by_documents(community, tmp_path):
    stock(community)
    questions = [*FAQ, "how can I reset my password", "When is the office open?"]
    before = [each for question in questions if (each := (question, ask(community, question)))[1].outcome == "answer"]
    (tmp_path / "old.md").write_text("".join(f"# {each}\n\nAsk Zed about this: {each}\n\n" for each in FAQ))
    import_paths(community, [tmp_path / "old.md"], ImportOptions(as_document=True))
    assert len(before) > len(FAQ)
    assert [(question, ask(community, question)) for question, _ in before] == before


def test_a_long_past_answer_gets_its_short_answer(community):
    stock(community, {"How long are backups kept?": LONG})
    best = ask(community, "How long are backups kept?").best
    assert (best.short, best.text) == ("35 days", LONG)


def test_a_community_of_short_answers_loads_nothing_more(community, monkeypatch):
    stock(community)
    monkeypatch.setattr(community.shelf, "load", lambda kind: pytest.fail(f"{kind} was loaded"))
    assert ask(community, "Where can I download my invoices?").outcome == "answer"
    assert ask(community, "Who is the treasurer?").outcome == "silent"
