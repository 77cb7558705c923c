import pytest
from openpyxl import Workbook
from sqlalchemy import select

from bot.importing import import_paths
from knowledge.errors import InputError
from knowledge.facts.known import Triple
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
        ("service,owner\nledger,Tom\n", '"subject", "relation" and "object"'),
    ],
)
def test_a_faulty_table_is_refused_with_the_cause(community, text, message):
    with pytest.raises(InputError, match=message):
        import_text(community, "facts.csv", text)

    assert known(community) == []
