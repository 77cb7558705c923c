import json

from sqlalchemy import select

from knowledge.tables.log import LoggedDecision


def test_import_ask_classify_and_export_follow_the_documented_shapes(cli, community, tmp_path):
    faq = tmp_path / "faq.csv"
    faq.write_text("question,answer,author,date\nHow do I reset my password?,Use the [b]link.,Ada,2026-03-01\n")
    assert cli("import", faq).returncode == 0

    shown = cli("ask", "how can I reset my password").stdout
    assert "Use the [b]link." in shown
    assert "Ada · 2026-03-01" in shown

    batch = cli("ask", "--batch", "-", stdin="\ufeffHow can I reset my password?\r\n\r\nWho won the cup?").stdout
    first, empty, unknown = map(json.loads, batch.splitlines())
    assert [each["decision"] for each in (first, empty, unknown)] == ["answer", "silent", "silent"]
    best = {"text": "Use the [b]link.", "short": None, "author": "Ada", "date": "2026-03-01", "url": None}
    assert first["best"].items() >= best.items()
    assert first["similar"][0]["question"] == "How do I reset my password?"
    with community.database.read() as session:
        assert session.scalars(select(LoggedDecision.reason)).all() == ["same_question"]

    kind = json.loads(cli("classify", "When did the war end?").stdout)
    assert kind == {"act": "question", "coarse": "NUM", "fine": "NUM:date", "form": "factoid"}
    assert json.loads(cli("export").stdout) == {
        "questions": ["How do I reset my password?"],
        "answers": [{"text": "Use the [b]link.", "author": "Ada", "date": "2026-03-01", "url": None}],
    }


def test_a_document_answers_a_batch_without_being_stored(cli, home, tmp_path):
    (tmp_path / "club.txt").write_text("The chess club was founded by Vera Holm in 1972. It meets in the library.")
    asked = "Who founded the chess club?\n\nWhat is the capital of Peru?\n"
    result = cli("ask", "--document", tmp_path / "club.txt", "--batch", "-", stdin=asked)
    who, empty, other = map(json.loads, result.stdout.splitlines())
    assert [each["decision"] for each in (who, empty, other)] == ["answer", "silent", "silent"]
    assert (who["best"]["short"], who["best"]["source"]) == ("Vera Holm", "club.txt")
    assert not home.exists()


def test_a_file_that_is_left_out_of_a_folder_is_named(cli, tmp_path):
    (folder := tmp_path / "club").mkdir()
    (folder / "club.txt").write_text("The chess club meets in the library.")
    (folder / "minutes.pdf").write_bytes(b"%PDF-1.7 cut short")
    assert "minutes.pdf" in cli("ask", "--document", folder, "thanks!").stderr


def test_a_missing_batch_file_is_named(cli):
    result = cli("ask", "--batch", "nowhere.txt")
    assert (result.returncode, result.stderr) == (1, "Error: nowhere.txt: No such file or directory\n")


def test_the_demo_answers_declines_and_ignores_without_touching_the_data_folder(cli, home):
    repeat, near_miss, handbook, small_talk = cli("demo").stdout.split("\n> ")[1:]
    assert "Tell the front desk" in repeat
    assert "I don't know." in near_miss
    assert "90 minutes\nFrom Makers' handbook (invented) › Laser cutter" in handbook
    assert "(No reply.)" in small_talk
    assert not home.exists()
