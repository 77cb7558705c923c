import os
import shutil

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from bot.cli.main import build_app
from bot.importing import import_paths
from knowledge.audience import operator_audience
from knowledge.audit import OPERATOR
from knowledge.curation import Curator
from knowledge.errors import InputError
from knowledge.export import exported_entries
from knowledge.importers.options import ImportOptions
from knowledge.tables.messages import Message
from knowledge.tables.sources import Source
from knowledge.tables.threads import Answer, Phrasing, Thread

LEAVE = "# Leave\n\n## Holidays\n\nYou get 25 days of holiday a year.\n\n## Sick days\n\nTell your lead by nine.\n"
DOGS = "Dogs may come to the office on Fridays."
SITE = "https://docs.example.org"
TELEGRAM = {"type": "private_supergroup", "id": 1, "name": "Help", "messages": []}


@pytest.fixture
def run(community):
    return lambda *paths, **options: import_paths(community, paths, ImportOptions(**options))


@pytest.fixture
def rows(community):
    def rows(query):
        with community.database.read() as session:
            return session.execute(query).all()

    return rows


@pytest.fixture
def stored(rows):
    return lambda: {
        row.text: row for row in rows(select(Answer.text, Thread.id, Thread.url, Thread.source_id).join(Thread))
    }


@pytest.fixture
def handbook(write):
    write("handbook/hr/leave.md", LEAVE)
    return write("handbook/dogs.txt", DOGS).parent


def test_a_folder_is_one_source_whose_passages_link_to_their_sections_and_are_no_entries(
    run, stored, handbook, community
):
    [source] = run(handbook, base_url=SITE).sources

    assert (source.title, source.read, source.unit) == ("handbook", 3, "passages")
    assert stored()["Tell your lead by nine."].url == f"{SITE}/hr/leave#sick-days"
    with community.database.read() as session:
        assert list(exported_entries(session, operator_audience(session), community.clock())) == []
    [again] = run(handbook).sources
    assert (again.changed, again.removed) == (0, 0)


def test_importing_again_touches_only_what_has_changed(run, stored, rows, handbook, write):
    run(handbook, base_url=SITE)
    before, sick_days = stored(), select(Phrasing.id).where(Phrasing.text.contains("by nine"))
    embedded = rows(sick_days)
    write("handbook/hr/leave.md", LEAVE.replace("25", "28").replace("## Holidays", "Ask first.\n\n## Holidays"))
    (handbook / "dogs.txt").unlink()

    [source] = run(handbook).sources

    assert (source.changed, source.removed, rows(sick_days)) == (2, 1, embedded)
    assert [text for (text,) in rows(select(Answer.text).join(Thread).order_by(Thread.position))] == [
        "Ask first.",
        "You get 28 days of holiday a year.",
        "Tell your lead by nine.",
    ]
    assert stored()["You get 28 days of holiday a year."][1:] == before["You get 25 days of holiday a year."][1:]
    assert rows(select(Phrasing.id).where(Phrasing.text.contains("25"))) == []


def test_a_retracted_passage_stays_so_until_it_is_rewritten(run, rows, handbook, write, community):
    [source] = run(handbook).sources
    [(answer_id,)] = rows(select(Answer.id).where(Answer.text == DOGS))
    Curator(community, OPERATOR, {source.source_id}).retract(answer_id)
    withheld = select(Answer.text).where(Answer.review.is_not(None))

    write("handbook/hr/leave.md", "Ask first.")
    run(handbook)
    assert rows(withheld) == [(DOGS,)]
    write("handbook/dogs.txt", DOGS.replace("Fridays", "Mondays"))
    run(handbook)
    assert rows(withheld) == []


@pytest.mark.parametrize("part", ["hr", "hr/leave.md"])
def test_part_of_a_folder_is_updated_where_it_is_and_does_not_share_the_rest(run, stored, rows, handbook, write, part):
    run(handbook, base_url=SITE)
    write("handbook/hr/leave.md", "Leave is unlimited.")

    report = run(handbook / part, share=("all",))

    assert {text: row.url for text, row in stored().items()} == {
        DOGS: f"{SITE}/dogs.txt",
        "Leave is unlimited.": f"{SITE}/hr/leave",
    }
    assert rows(select(Source.shared_with_all)) == [(False,)] and "--share left it out" in report.notes[0]


def test_a_new_file_does_not_get_the_audience_of_its_folder_and_is_never_stored_twice(
    run, stored, rows, handbook, write
):
    run(handbook, share=("all",))
    [private] = run(write("handbook/pay.md", "Ana earns most.")).sources
    write("handbook/pay.md", "Bo earns most.")
    run(handbook)

    assert private.visibility == "no chat yet" and len(rows(select(Thread.id))) == 4
    assert stored()["Bo earns most."].source_id == private.source_id
    (handbook / "pay.md").unlink()
    run(handbook)
    assert len(stored()) == 3


def test_a_broken_file_in_a_folder_is_named_and_keeps_its_passages(run, stored, handbook, write):
    run(handbook)
    before = stored()
    write("handbook/dogs.txt", "Café".encode("latin-1"))

    assert "dogs.txt is not UTF-8" in run(handbook).notes[0]
    with pytest.raises(InputError, match="not UTF-8"):
        run(handbook / "dogs.txt")
    assert stored() == before


def test_a_document_goes_when_it_becomes_a_faq_but_not_when_it_is_only_passed_over(run, stored, handbook, write):
    run(handbook / shutil.make_archive(handbook / "old", "zip", write("old/cats.txt", "No cats.").parent))
    run(handbook)
    write("handbook/hr/leave.md", "---\nquestion: How much leave?\n---\nPlenty.")
    write("handbook/2024-01-01.json", [])

    run(handbook)

    assert set(stored()) == {"No cats.", DOGS, "Plenty."}


@pytest.mark.parametrize("given", ["handbook", "handbook/lunch.md"])
def test_an_entry_goes_when_it_becomes_a_document(run, stored, handbook, write, tmp_path, given):
    write("handbook/lunch.md", "---\ntitle: When is lunch?\n---\nAt noon.")
    run(tmp_path / given)
    assert "At noon." in stored()
    write("handbook/lunch.md", "---\ntitle: Lunch\n---\nAt one.")

    run(tmp_path / given)

    assert "At one." in stored() and "At noon." not in stored()


def test_a_table_beside_documents_keeps_its_entries_while_broken_and_loses_them_when_gone(run, stored, handbook, write):
    table = write("handbook/faq.csv", "question,answer\nWhen is lunch?,At noon.")
    run(handbook)
    table.write_text("When is lunch?,At noon.")
    with pytest.raises(InputError, match=r"faq\.csv"):
        run(handbook)
    assert "At noon." in stored()
    table.unlink()
    run(handbook)
    assert "At noon." not in stored()


def test_a_page_that_asks_does_not_make_a_faq_of_the_tables_beside_it(read, handbook, write):
    write("handbook/lunch.md", "---\ntitle: When is lunch?\n---\nAt noon.")
    write("handbook/prices.csv", "plan,price\npro,9")
    assert [item.question for item in read(handbook).by_source[f"faq:{handbook}"]] == ["When is lunch?"]


def test_an_upload_does_not_replace_its_namesake_in_another_chat(run, stored, write):
    def upload(text, *chats):
        run(write("rules.md", text), upload="slack:U1", share=chats)

    upload(DOGS, "slack:C1")
    with pytest.raises(InputError, match=r"another rules\.md for other chats"):
        upload("Ana earns most.", "slack:C2")
    assert set(stored()) == {DOGS}
    upload(DOGS, "slack:C2")
    upload("No dogs.", "slack:C2")
    upload("No cats.")
    assert set(stored()) == {"No cats."}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".git/notes.txt", "Ana earns most."),
        ("_drafts/pay.md", "Ana earns most."),
        ("pay.md", "---\ndraft: True\n---\nAna earns most."),
        ("pay.md", "---\ntitle: Who earns most?\npublished: 'false'\n---\nAna."),
        ("node_modules/a/en.json", {"Are you sure?": "Wirklich?"}),
        ("node_modules/a/result.json", "{"),
        ("venv/lib/site-packages/a/LICENSE.txt", "It is free."),
        ("tsconfig.json", "{ // A comment.\n}"),
        ("help.json_Files/pay.md", "Ana earns most."),
        ("Server Passwords.txt", "admin hunter2"),
        ("hr/github-recovery-codes.txt", "1a2b3-c4d5e"),
        ("help.txt", "".join(f"[10:0{n}] <ana> is anyone here?\n" for n in range(6)).encode("utf-16")),
    ],
)
def test_a_folder_leaves_out_what_is_not_meant_to_be_shared(read, handbook, write, name, content):
    before = read(handbook).items
    write(f"handbook/{name}", content)
    assert read(handbook).items == before


@pytest.mark.parametrize(
    "name",
    ["hr_files/cats.md", "HR_Files/cats.md", "Requirements for pets.txt", "secrets.md", "Lost your password.txt"],
)
def test_a_folder_keeps_what_is_only_named_alike(read, handbook, write, name):
    write(f"handbook/{name}", "No cats.")
    assert "No cats." in [item.answers[0].text for item in read(handbook).items]


def test_a_link_is_followed_only_within_its_folder_or_when_it_is_named(run, stored, handbook, write):
    (handbook / "pay.md").symlink_to(write("private/pay.md", "Ana earns most."))
    (handbook / "pay.csv").symlink_to(write("private/pay.csv", "question,answer\nWho earns least?,Bo."))
    (handbook / "private").symlink_to(handbook.parent / "private")
    (handbook / "cats.md").symlink_to(write("handbook/.data/cats.md", "No cats."))
    (handbook / "loop.md").symlink_to("loop.md")

    report = run(handbook)

    assert "No cats." in stored() and {"Ana earns most.", "Bo."}.isdisjoint(stored())
    assert ["a link out of the folder" in note for note in report.notes] == [True, True]
    run(handbook / "pay.md")
    assert "Ana earns most." in stored()


@pytest.mark.parametrize(
    ("name", "content"), [("caf\xe9.md", "Tea."), ("caf\xe9/a.md", "---\nquestion: Tea?\n---\nNo.")]
)
def test_a_name_that_is_not_utf8_is_an_error(run, handbook, write, name, content):
    path = write("handbook/" + os.fsdecode(name.encode("latin-1")), content)
    for given in (handbook, path):
        with pytest.raises(InputError, match=r"caf\\xe9.* Rename it"):
            run(given)


def test_an_archive_is_read_like_its_folder(read, handbook, tmp_path):
    archive = tmp_path / shutil.make_archive(tmp_path / "docs", "zip", handbook)
    assert read(archive).items == read(handbook).items


def test_what_a_site_is_built_with_is_neither_a_document_nor_a_broken_faq(read, handbook, write):
    write("handbook/mkdocs.yml", "site_name: A\nsite_name: B")
    write("handbook/prices.csv", "plan,price\npro,9")
    write("handbook/requirements.txt", "mkdocs")
    write("handbook/_sources/leave.rst.txt", LEAVE)
    write("handbook/draft.md", "---\ndraft: true\n---\nWe are closing the office.")
    write("handbook/messages.html", "<p>Messages are kept for a year.</p>")
    write("handbook/what.md", "---\ntitle: What is this?\n---\nA handbook.\n\n## Who wrote it\n\nAna.")

    found = read(handbook)

    assert list(found.sources) == [f"document:{handbook}"]
    assert {item.key.partition("#")[0] for item in found.items} == {
        "dogs.txt",
        "hr/leave.md",
        "messages.html",
        "what.md",
    }


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.md", "---\nquestion: Why: not?\n---\nBecause."),
        ("a.md", "---\nquestion: Why?\n\nBecause."),
        ("a.md", "---\nquestion:Why?\n---\nBecause."),
        ("faq.csv", "question,solution\nWhy?,Because."),
        ("faq.yml", "- question: Why: not?\n  answer: Because."),
        ("export.json", '{"type": "private_group", "messages": [{'),
    ],
)
def test_a_broken_faq_or_export_among_documents_is_still_an_error(read, handbook, write, name, content):
    write(f"handbook/{name}", content)
    with pytest.raises(InputError, match=name):
        read(handbook)


@pytest.mark.parametrize(
    "others",
    [
        {"result.json": TELEGRAM},
        {"renamed.json": TELEGRAM},
        {"result.json": {}},
        {"general/2024-01-01.json": []},
        {"messages.html": '<title>Exported Data</title><div class="text">Hi</div>'},
        {"general.html": '<div class="chatlog">Hi</div>'},
        {"_chat.txt": "[1/2/24, 9:00:00] Ana: Hi"},
    ],
)
def test_what_came_with_an_export_never_becomes_a_document(read, write, tmp_path, others):
    for name, content in {"notes.txt": DOGS, "files/pay.md": "Ana earns most.", **others}.items():
        write(f"export/{name}", content)

    if TELEGRAM in others.values():
        assert read(tmp_path / "export").items == []
    else:
        with pytest.raises(InputError, match="nothing that can be imported"):
            read(tmp_path / "export")


def test_a_chats_log_is_no_document_unless_it_is_said_to_be(read, write):
    log = write("help.txt", "".join(f"[10:0{minute}] <ana> is anyone here?\n" for minute in range(6)))

    with pytest.raises(InputError, match="looks like a chat's log"):
        read(log)
    assert read(log, as_document=True).items
    assert read(write("day.txt", "".join(f"1{hour}:00 Glazing, in room {hour}\n" for hour in range(6)))).items


def test_the_operator_can_erase_a_name_from_an_html_export(community, run, rows, write):
    messages = "".join(
        f'<div class="message" id="message{n}"><div><div class="from_name">{name}</div>'
        f'<div class="text">I am {name}</div></div></div>'
        for n, name in enumerate(("Ana", "Bo", "Cy"), 1)
    )
    export = write("messages.html", f'<html><div class="chat_page">{messages}</div></html>')
    run(export)

    assert CliRunner().invoke(build_app(["sources"]), ["sources", "forget", "Ana", "--yes"]).exit_code == 0
    run(write("messages.html", export.read_text().replace("I am Cy", "I am Cyril")))

    assert [text for (text,) in rows(select(Message.text).where(Message.text.contains("Ana")))] == []
    assert rows(select(Message.id).where(Message.text == "I am Bo"))
