"""The search for facts, among the duties of a real `serve`."""

import re

from tests.bot.test_serve import serving
from tests.fakes.slack import FakeSlack
from tests.knowledge.facts.company import HANDBOOK, TABLE, found_facts, import_text


def test_serve_proposes_facts_by_itself(community, tmp_path):
    import_text(community, "facts.csv", TABLE)
    import_text(community, "handbook.md", HANDBOOK)

    with FakeSlack() as slack, serving(tmp_path / "log", slack) as process:
        slack.wait(lambda: found_facts(community), "a proposal")
        process.terminate()
        assert process.wait(60) == 0

    assert found_facts(community) == {"push-notifier · owner · Kenji Sato", "Kenji Sato · birthplace · Osaka"}
    assert not re.search("WARNING|ERROR|Kenji", (tmp_path / "log").read_text())
