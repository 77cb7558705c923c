import pytest

from actions.pipeline import Pipeline
from bot.importing import import_paths
from knowledge.audience import Audience, operator_audience
from knowledge.decision import Question, Reason
from knowledge.importers.options import ImportOptions
from knowledge.tables.log import Outcome

LOG = """# Monday

The projector was in the boardroom. The trainer took the projector. Lunch was late.

# Tuesday

- The trainer moved to room 4.
"""
WHERE = "Where is the projector?"


@pytest.fixture
def ask(community, tmp_path):
    def run(document, text, audience=None):
        (path := tmp_path / "log.md").write_text(document)
        import_paths(community, [path], ImportOptions(as_document=True))
        with community.database.read() as session:
            return Pipeline(community).decide(Question(text, audience or operator_audience(session)))

    return run


def test_a_later_section_overtakes_the_sentence_that_seems_to_answer(ask):
    decision = ask(LOG, WHERE)
    assert (decision.reason, decision.best.short) == (Reason.STATEMENTS, "room 4")
    assert [each.text for each in decision.pieces] == [
        "The trainer took the projector.",
        "The trainer moved to room 4.",
    ]
    assert ask(LOG.replace("room 4", "the gym"), WHERE).best.short == "gym"


def test_the_reader_may_not_answer_from_a_sentence_that_is_out_of_date(ask):
    decision = ask("The projector is in the boardroom. The trainer took the projector.", WHERE)
    assert (decision.outcome, decision.reason) == (Outcome.SILENT, Reason.UNCLEAR_STATEMENTS)


def test_other_kinds_of_question_are_left_to_the_reader(ask):
    decision = ask(f"{LOG}\nThe projector cost 900 euros.", "How much did the projector cost?")
    assert decision.reason is Reason.DOCUMENT


def test_a_document_outside_the_audience_is_not_read(ask):
    assert ask(LOG, WHERE, Audience(frozenset())).best is None
