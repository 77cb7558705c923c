import re

import pytest

from docs.reference import FOLDER, pages
from knowledge.decision import Reason


def test_the_command_and_settings_references_match_the_code():
    for page, text in pages().items():
        assert (FOLDER / page).read_text(encoding="utf-8") == text, "run: .venv/bin/python -m docs.reference"


@pytest.mark.parametrize("page", [FOLDER.parent / "README.md", *sorted(FOLDER.glob("*.md"))], ids=lambda p: p.name)
def test_links_lead_to_files_that_exist(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_reason_is_explained():
    page = (FOLDER / "answering.md").read_text(encoding="utf-8")
    assert [reason for reason in Reason if f"`{reason}`" not in page] == []
