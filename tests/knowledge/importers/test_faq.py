import csv
import io
import zipfile
from datetime import date

import openpyxl
import pytest
import xlwt
import yaml
from hypothesis import given
from hypothesis import strategies as st

from knowledge.errors import InputError
from knowledge.export import ExportedEntry
from knowledge.faq_export import FORMATS
from knowledge.tables.threads import Answer, Thread

ENTRIES = [
    (("Where is the café?", "Any coffee, anywhere?"), ('Floor 2; follow the "Café" signs.',)),
    (("Is it free?",), ("No",)),
]
ROWS = [(question, answers[0]) for questions, answers in ENTRIES for question in questions]


def entries(result):
    return [((each.question, *each.other_phrasings), tuple(a.text for a in each.answers)) for each in result.items]


def table(rows, **dialect):
    csv.writer(text := io.StringIO(), **dialect).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        table([("question", "answer"), *ROWS]),
        table([("Question", "ANSWER"), *ROWS], delimiter=";").encode("utf-8-sig"),
        table([("Q", "A"), *ROWS], delimiter="\t").encode("utf-16"),
        table([("Our FAQ, 2026",), (), (" Question: ", "Answer (short)"), ROWS[0], ("", ""), *ROWS[1:]]),
        table([("id", "answer", "question"), *((1, answer, question) for question, answer in ROWS)]),
        table([("Q#", "Question", "Answer"), *((n, *row) for n, row in enumerate(ROWS, 1))]),
        table([("question", "answer", "Other phrasings"), (*ROWS[0], ROWS[1][0]), ROWS[2]]),
        table([("Frage", "Antwort"), ROWS[0], ("Frage", "Antwort"), *ROWS[1:]], quoting=csv.QUOTE_ALL),
    ],
)
def test_a_table_gives_the_same_entries_however_it_was_saved(read, write, content):
    assert entries(read(write("faq.CSV", content))) == ENTRIES


cell = st.text(st.sampled_from('ab é’,;|\t"\n问я'), min_size=1).map(str.strip).filter(bool)
tidy_cell = cell.filter(lambda text: " \n" not in text and "\t\n" not in text)


@given(st.lists(st.tuples(tidy_cell, tidy_cell), min_size=1, unique_by=lambda row: row[1]), st.sampled_from(",;\t|"))
def test_any_text_comes_through_a_table_unchanged(read, write, rows, separator):
    path = write("faq.csv", table([("question", "answer"), *rows], delimiter=separator))
    assert entries(read(path)) == [((question,), (answer,)) for question, answer in rows]


def test_quotation_marks_typed_between_tabs_are_text(read, write):
    path = write("faq.tsv", 'question\tanswer\n"Save" is grey, why?\tPress "Edit" first.\n')
    assert entries(read(path)) == [(('"Save" is grey, why?',), ('Press "Edit" first.',))]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "sentence,label\nhi,there\n", "no header with the columns"),
        ("a.csv", "question,answer\nWhen?,Monday, at nine\n", "line 2 has more cells"),
        ("a.csv", 'question,answer\nWhen?,"Monday\nWhere?,Here\n', "line 2 has an unmatched quotation mark"),
        ("a.csv", "question,answer\nWhere?,Café\n".encode("cp1252"), r"not UTF-8 \(see line 2\)"),
        ("a.csv", "question,answer,date\nWhen?,Now,01/02/2024\n", "in line 2, the date '01/02/2024' could"),
        ("a.csv", "Question (EN),Answer (EN),Question (DE),Answer (DE)\nA?,B,C?,D", "several columns of both"),
        ("a.csv", "", "is empty"),
        ("a.xlsx", "question,answer", "not a spreadsheet"),
        ("a.yml", "- question: A?\n  answer: B\n  question: C?\n  answer: D\n", "line 3 repeats 'question'"),
        ("a.yml", "[" * 101 + "]" * 101, "nested more than 100 deep"),
        ("a.json", "[" * 100_000, "nested more than 100 deep"),
        ("a.jsonl", '{"question": "A?", "answer": "B"}\n{"question', "line 2 is not one JSON object"),
        ("a.md", "# Notes", "holds no text"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_file_is_refused_by_name_with_the_cause(read, write, name, content, cause):
    with pytest.raises(InputError, match=f"{name} .*{cause}"):
        read(write(name, content))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (["2024-02-01", "1 Feb 2024", "February 1, 2024", "01.02.2024", "45323", "2024年2月1日"], [(2, 1)] * 6),
        (["01/02/2024", "25/02/2024", "2024-02-01"], [(2, 1), (2, 25), (2, 1)]),
        (["01/02/2024", "2/25/24"], [(1, 2), (2, 25)]),
        (["", "March 2024", "2024", "soon", "12:30"], [None] * 5),
    ],
)
def test_dates_are_read_as_typed_and_unknown_ones_stay_unknown(read, write, typed, meant):
    rows = [("question", "answer", "date"), *((f"Q{n}?", f"A{n}", text) for n, text in enumerate(typed))]
    written = [each.answers[0].written_at for each in read(write("faq.csv", table(rows))).items]
    assert [each and each.date() for each in written] == [each and date(2024, *each) for each in meant]


def test_an_answer_is_curated_credited_and_rid_of_secrets(read, write):
    rows = [("question", "answer", "author", "link"), ("Key?", "Use ghp_" + "a1" * 18, "Ana", "/keys")]
    rows += [("Odd?", "Yes", "", "javascript:alert(1)"), ("Unanswered?", "", "", "")]
    result = read(write("faq.csv", table(rows)), base_url="https://example.org")
    first, second = (each.answers[0] for each in result.items)
    assert (first.text, first.author.name, first.url) == ("Use [secret]", "Ana", "https://example.org/keys")
    assert (first.confirmed, first.score, second.author, second.url) == (True, 1, None, None)
    assert result.skipped == {"rows without an answer": 1}


def test_a_workbook_is_read_from_its_visible_sheets_with_merged_cells(read, tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("Our FAQ",), ("Question", "Answer"), *ROWS, ("How many seats?", 12)]:
        workbook.active.append(row)
    workbook.active.merge_cells("B3:B4")
    drafts = workbook.create_sheet("Drafts")
    drafts.sheet_state = "hidden"
    for row in [("Question", "Answer"), ("Layoffs?", "Soon")]:
        drafts.append(row)
    workbook.save(tmp_path / "faq.xlsx")
    assert entries(read(tmp_path / "faq.xlsx")) == [*ENTRIES, (("How many seats?",), ("12",))]


def test_a_percentage_in_a_workbook_is_refused_rather_than_read_as_a_fraction(read, tmp_path):
    workbook = openpyxl.Workbook()
    for row in [("Question", "Answer"), ("What is the discount?", 0.2)]:
        workbook.active.append(row)
    workbook.save(tmp_path / "faq.xlsx")
    with pytest.raises(InputError, match=r"row 2 is the number 0\.2"):
        read(tmp_path / "faq.xlsx")


def test_rows_answered_with_a_bare_yes_stay_apart(read, tmp_path):
    (tmp_path / "faq.csv").write_text('question,answer\nDogs?,"Yes, you can."\nCats?,"Yes, you can."\n')
    assert [questions for questions, _ in entries(read(tmp_path / "faq.csv"))] == [("Dogs?",), ("Cats?",)]


def test_an_old_excel_workbook_is_read_with_its_merged_cells(read, tmp_path):
    workbook = xlwt.Workbook()
    sheet = workbook.add_sheet("FAQ", cell_overwrite_ok=True)
    for number, row in enumerate([("Question", "Answer"), *ROWS]):
        for column, text in enumerate(row):
            sheet.write(number, column, text)
    sheet.write_merge(1, 2, 1, 1, ROWS[0][1])
    workbook.save(tmp_path / "faq.xls")
    assert entries(read(tmp_path / "faq.xls")) == ENTRIES


def test_an_open_document_spreadsheet_is_read(read, tmp_path):
    text_cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    rows = (f"<table:table-row>{''.join(map(text_cell, row))}</table:table-row>" for row in [("Q", "A"), *ROWS])
    spaces = (
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    sheet = f'<office:spreadsheet><table:table table:name="FAQ">{"".join(rows)}</table:table></office:spreadsheet>'
    with zipfile.ZipFile(tmp_path / "faq.ods", "w") as packed:
        packed.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        packed.writestr("META-INF/manifest.xml", "<manifest/>")
        body = f"<office:body>{sheet}</office:body>"
        packed.writestr("content.xml", f"<office:document-content {' '.join(spaces)}>{body}</office:document-content>")
    assert entries(read(tmp_path / "faq.ods")) == ENTRIES


def test_the_consoles_spreadsheet_is_read_back_as_it_was(read, write):
    questions, text = ("-v or -V?", "Which flag?", "'-v' or\nnot?"), "- Either.\n- Both."
    exported = FORMATS["csv"].write([ExportedEntry(questions, (Answer(text=text, thread=Thread()),))])
    result = read(write("faq.csv", "".join(exported) + "'-x' means?,Trace."))
    assert entries(result) == [((*questions[:2], "'-v' or not?"), (text,)), (("'-x' means?",), ("Trace.",))]


@pytest.mark.parametrize(
    "document",
    [
        [{"question": question, "answer": answer} for question, answer in ROWS],
        {"faq": [{"title": "Food", "items": [{"Questions": list(q), "Answer": a[0]} for q, a in ENTRIES]}]},
        dict(ROWS),
        {"categories": ["food"], "conversations": [list(row) for row in ROWS]},
    ],
)
def test_yaml_and_json_take_the_usual_shapes(read, write, document):
    unquoted = yaml.safe_dump(document, sort_keys=False).replace("'No'", "No")
    assert entries(read(write("faq.yaml", unquoted))) == entries(read(write("faq.json", document))) == ENTRIES


def test_rasa_examples_find_their_responses_in_another_file(read, write):
    examples = write("nlu.yml", "nlu:\n- intent: faq/cost\n  examples: |\n    - is [Pro](plan) free\n    - price?\n")
    responses = write("domain.yml", "responses:\n  utter_faq/cost:\n  - text: See [prices](https://example.org).\n")
    assert entries(read(examples, responses)) == [(("is Pro free", "price?"), ("See prices (https://example.org).",))]
    with pytest.raises(InputError, match="examples and responses together"):
        read(examples)


def test_a_folder_of_markdown_is_one_source(read, write, tmp_path):
    write("faq/a.md", "---\nquestion: 'Course: when?'\n---\n\nIn **May**: run `[a](b)`.\n")
    write("faq/more/b.md", "---\r\ntitle: Is it free?\r\n---\r\nYes")
    write("faq/README.md", "# Our FAQ")
    result = read(tmp_path / "faq")
    assert entries(result) == [(("Course: when?",), ("In May: run `[a](b)`.",)), (("Is it free?",), ("Yes",))]
    assert (len(result.sources), result.skipped) == (1, {"documents that hold no text": 1})
