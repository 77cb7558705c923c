import csv
import io
from datetime import UTC, datetime

from hypothesis import given
from hypothesis import strategies as st
from lxml import html
from markdown_it import MarkdownIt

from knowledge.export import ExportedEntry
from knowledge.faq_export import FORMATS
from knowledge.markup import as_html, as_markdown
from knowledge.tables.threads import Answer, Thread

SIGNS = [
    "`",
    "```",
    "\n",
    "\r",
    " ",
    "    ",
    "<b>",
    "[a](b)",
    "![a]",
    "\\",
    "# ",
    "*a*",
    "&lt;",
    "- ",
    "1. ",
    "12. ",
    "=",
    "a",
]


def written(suffix, question, text, **details):
    answer = Answer(text=text, thread=Thread(url="https://example.invalid/1"), **details)
    return "".join(
        FORMATS[suffix].write([ExportedEntry((question, "Again?"), (answer,)), ExportedEntry(("Open?",), ())])
    )


def test_no_cell_of_the_spreadsheet_runs_as_a_formula():
    sheet = written("csv", "=1+1", ' \t@SUM(A1), "so"\nthen', author_name="-2")

    assert list(csv.reader(io.StringIO(sheet)))[1:] == [
        ["'=1+1", '\' \t@SUM(A1), "so"\nthen', "'-2", "", "https://example.invalid/1", "", "Again?"],
        ["Open?", "", "", "", "", "", ""],
    ]


def test_the_faq_credits_answers_keeps_code_and_leaves_out_unanswered_questions():
    details = {"author_name": "Bob", "written_at": datetime(2026, 3, 1, tzinfo=UTC), "licence": "CC BY-SA 4.0"}

    assert written("md", "How do I list files?", "Run:\n```\nls *\n```", **details).endswith(
        "## How do I list files?\n\nRun:\n\n```\nls *\n```\n\n— Bob · 2026-03-01 · CC BY-SA 4.0 · <https://example.invalid/1>\n"
    )
    assert "Open?" not in written("html", "How?", "So.")


@given(st.lists(st.sampled_from(SIGNS), max_size=25).map("".join))
def test_members_text_never_becomes_markup(text):
    for page in (as_html(text), MarkdownIt().render(as_markdown(text))):
        assert {node.tag for node in html.fromstring(f"<div>{page}</div>").iter()} <= {"div", "p", "br", "pre", "code"}
