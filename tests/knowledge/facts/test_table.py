import shutil
from pathlib import Path

import pytest
from openpyxl import Workbook
from sqlalchemy import select

from bot.importing import import_paths
from knowledge.errors import InputError
from knowledge.facts.known import Triple
from knowledge.importers.options import ImportOptions
from knowledge.tables.facts import Fact
from tests.knowledge.facts.company import import_text

BILLING, LEDGER = Triple("billing-api", "owner", "Dana Whitfield"), Triple("ledger", "owner", "Okafor, Tom")


def known(community):
    with community.database.read() as session:
        return list(map(Triple.of, session.scalars(select(Fact).order_by(Fact.id))))


@pytest.mark.parametrize(
    "text",
    [
        'subject,relation,object\nbilling-api,owner,Dana Whitfield\nledger,owner,"Okafor, Tom"\n',
        "\ufeffServices;;\r\n;;\r\nSUBJECT;Predicate;Object (person)\r\n billing-api ;owner;Dana\xa0 Whitfield\r\n"
        ";;\r\nledger;owner;Okafor, Tom\r\nwiki;owner;\r\nledger;owner;Okafor, Tom\r\n",
        "Value\tNotes\tEntity\tAttribute\nDana Whitfield\tsince May\tbilling-api\towner\nOkafor, Tom\t\tledger\towner",
    ],
)
def test_a_table_is_read_as_people_save_it(community, text):
    import_text(community, "facts.csv", text)

    assert known(community) == [BILLING, LEDGER]


@pytest.mark.parametrize(
    "text",
    [
        'service,owner,language\nbilling-api,Dana Whitfield,Go; Rust\nledger,"Okafor, Tom",\n',
        f"Service;;;\r\nAs of May, 2026;;;\r\n;;;\r\nowner;SERVICE:;language;notes\r\n"
        f'Dana Whitfield;billing-api;"Go; Rust";{"word " * 50}\r\nLee;;;\r\nOkafor, Tom;ledger;-;\r\n',
    ],
)
def test_with_its_subject_named_each_other_column_is_a_relation(community, text):
    import_text(community, "services.csv", text, options=ImportOptions(subject="Service"))

    assert known(community) == [BILLING, Triple("billing-api", "language", "Go; Rust"), LEDGER]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("a.csv", "name,owner\nledger,Tom", "has no header with 'service' and more. It starts with 'name,owner'"),
        ("a.csv", "service,Service,owner\na,b,c", "'service' and 'Service' could each be the subject"),
        ("a.md", "service,owner\nledger,Tom", "is not a table"),
    ],
)
def test_a_subject_that_does_not_fit_is_refused(community, name, text, message):
    with pytest.raises(InputError, match=message):
        import_text(community, name, text, options=ImportOptions(subject="service"))


def test_a_secret_is_left_out_though_its_label_is_in_another_cell(community):
    rows = f"db,admin password,Tr0ub4dor&3\ndb,login,xoxb-{'1' * 20}\ndb,password,required"
    import_text(community, "facts.csv", f"subject,relation,object\n{rows}")

    assert known(community) == [Triple("db", "password", "required")]


def test_a_workbook_may_merge_cells_and_put_several_objects_in_one(community):
    sheet = (workbook := Workbook()).active
    for row in (["Subject", "Relation", "Object"], ["wiki", "port", 8080], [None, "owner", "Ana\nBen"]):
        sheet.append(row)
    sheet.merge_cells("A2:A3")
    workbook.save(path := community.home / "facts.xlsx")

    import_paths(community, [path])

    assert [each.text for each in known(community)] == [
        "wiki · port · 8080",
        "wiki · owner · Ana",
        "wiki · owner · Ben",
    ]


def test_importing_a_changed_table_replaces_its_facts(community):
    import_text(community, "facts.csv", "subject,relation,object\nbilling-api,owner,Dana Whitfield\nledger,owner,Lee")
    import_text(
        community, "facts.csv", 'subject,relation,object\nledger,owner,"Okafor, Tom"\nbilling-api,owner,Dana Whitfield'
    )

    assert known(community) == [BILLING, LEDGER]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("subject,relation,object\n", "holds no row with a subject"),
        ("subject,relation,object\nledger,owner,Okafor, Tom\n", "line 2 has more cells than the header"),
        ("subject,relation,object,value\na,b,c,d\n", "'object' and 'value' could each be the object"),
        (f"subject,relation,object\nledger,notes,{'word ' * 50}\n", "line 2 has a cell of more than 200 characters"),
        ("service,owner\nledger,Tom\n", "name its column with --subject"),
    ],
)
def test_a_faulty_table_is_refused_with_the_cause(community, text, message):
    with pytest.raises(InputError, match=message):
        import_text(community, "facts.csv", text)

    assert known(community) == []


@pytest.mark.parametrize("is_packed", [False, True], ids=["folder", "archive"])
def test_what_is_deleted_from_a_folder_goes_when_the_folder_is_imported_again(community, tmp_path, is_packed):
    (folder := tmp_path / "shared").mkdir()
    (folder / "billing.csv").write_text("subject,relation,object\nbilling-api,owner,Dana Whitfield\n")
    (folder / "ledger.csv").write_text('subject,relation,object\nledger,owner,"Okafor, Tom"\n')
    (folder / "faq.csv").write_text("question,answer\nWhen is lunch?,At noon.\n")
    import_text(community, "elsewhere.csv", "subject,relation,object\nwiki,owner,Lee\n")
    (community.home / "elsewhere.csv").unlink()

    def removed():
        path = Path(shutil.make_archive(folder, "zip", folder)) if is_packed else folder
        return {each.title: each.removed for each in import_paths(community, [path]).sources if each.removed}

    assert removed() == {}
    (folder / "billing.csv").unlink()
    (folder / "faq.csv").unlink()

    assert removed() == {"billing.csv": 1, "shared.zip" if is_packed else "shared": 1}
    assert known(community) == [Triple("wiki", "owner", "Lee"), LEDGER]


def test_a_table_that_was_renamed_or_needs_its_subject_named_outlasts_an_import_of_its_folder(community, tmp_path):
    (folder := tmp_path / "shared").mkdir()
    (folder / "notes.md").write_text("# Notes\n\nLunch is at noon, in the canteen on the ground floor.\n")
    (folder / "billing.csv").write_text("subject,relation,object\nbilling-api,owner,Dana Whitfield\n")
    (folder / "wide.csv").write_text('service,owner\nledger,"Okafor, Tom"\n')
    before = {each.source_id for each in import_paths(community, [folder]).sources}
    import_paths(community, [folder / "wide.csv"], ImportOptions(subject="service"))
    (folder / "billing.csv").rename(folder / "owners.csv")

    assert {each.source_id for each in import_paths(community, [folder]).sources} == before
    assert known(community) == [BILLING, LEDGER]
