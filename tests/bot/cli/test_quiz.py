import csv
import html
import io
from contextlib import nullcontext

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

from bot.cli.main import build_app
from bot.importing import import_paths
from knowledge.importers.options import ImportOptions
from knowledge.quiz_export import ANKI_HEADER, anki_row
from knowledge.quizzes import QuizQuestion
from knowledge.tables.threads import Answer, Thread

TEXT = "Acme introduced paid leave in 2019."


@pytest.fixture
def quiz(community, tmp_path, monkeypatch):
    (path := tmp_path / "handbook.md").write_text(f"# Leave\n\n{TEXT}\n")
    import_paths(community, [path], ImportOptions(as_document=True))
    monkeypatch.setattr("bot.cli.quiz.open_community", lambda: nullcontext(community))
    return lambda *arguments: CliRunner().invoke(build_app(["quiz"]), ["quiz", *arguments])


def test_cards_are_printed_under_ankis_headers(quiz):
    result = quiz("paid leave", "-n", "3")
    assert result.stdout.startswith(ANKI_HEADER)
    [(front, back)] = csv.reader(io.StringIO(result.stdout.removeprefix(ANKI_HEADER)))
    answer, _, sentence, credit = back.split("<br>")
    assert answer in front.split("<br>") and "2019" in answer
    assert (sentence, credit) == (TEXT, "Generated from handbook.md · Leave")
    assert "Only 1 of 3" in result.stderr


@pytest.mark.parametrize(("arguments", "cause"), [(["volcanoes"], "nothing on"), (["--chat", "slack:C1"], "approved")])
def test_without_material_nothing_is_printed(quiz, arguments, cause):
    result = quiz(*arguments)
    assert (result.stdout, cause in str(result.exception)) == ("", True)


@given(st.text('=+-@＝[]<>&;,"#é1 \t\n', min_size=1))
def test_text_stays_text_in_anki_and_in_spreadsheets(text):
    row = anki_row(QuizQuestion(text, (text, "b"), 0, text, (Answer(thread=Thread(question=text)),)), text)
    [(front, back)] = csv.reader(io.StringIO(row))
    assert html.unescape(front.split("<br>")[0]) == " ".join(text.split())
    assert not {"<", "["} & set((front + back).replace("<br>", ""))
    assert not any(cell.lstrip().startswith(tuple("=+-@＝")) for cell in (front, back, *row.split(";")))
