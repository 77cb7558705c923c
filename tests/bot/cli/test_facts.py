import json

from typer.testing import CliRunner

from bot.cli.main import build_app
from tests.knowledge.facts.company import HANDBOOK, TABLE, import_text


def run(command, *options):
    return CliRunner().invoke(build_app([command]), [command, *options], catch_exceptions=False).stdout


def test_facts_searches_and_lists_each_with_its_evidence(community):
    assert "Import a table with the columns subject, relation and object" in run("facts")
    import_text(community, "facts.csv", TABLE)
    import_text(community, "handbook.md", HANDBOOK)

    shown, lines = run("facts"), map(json.loads, run("facts", "--json").splitlines())

    assert shown.startswith("Known (8):\n  billing-api · owner · Dana Whitfield\n")
    assert "  push-notifier · owner · Kenji Sato\n    handbook.md: Kenji Sato looks after push-notifier.\n" in shown
    assert {each["object"] for each in lines if each["state"] == "proposed"} == {"Kenji Sato", "Osaka"}


def test_import_takes_the_column_that_the_rows_are_about(tmp_path):
    (path := tmp_path / "services.csv").write_text("service,owner,language\nledger,Tom Okafor,Go\n")

    assert "facts read: 2" in run("import", str(path), "--subject", "service")
    assert "  ledger · owner · Tom Okafor\n  ledger · language · Go\n" in run("facts")
