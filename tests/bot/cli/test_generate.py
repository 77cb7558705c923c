import json


def test_generate_prints_json_lines_and_says_when_there_are_too_few(cli, tmp_path):
    (tmp_path / "rules.md").write_text("# Rules\n\nReceipts must be submitted within 30 days.\n")
    done = cli("generate", tmp_path / "rules.md", "-n", 2, "--kind", "gap", "--json")
    assert json.loads(done.stdout) == {
        "question": "Receipts must be submitted within _____.",
        "answer": "30 days",
        "kind": "gap",
        "source": "Receipts must be submitted within 30 days.",
    }
    assert "Only 1 of the 2" in done.stderr
