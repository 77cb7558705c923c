import pytest

from knowledge.facts.search import FactSearch
from knowledge.learning.chat import forget_posts
from knowledge.privacy import forget_person
from knowledge.sources import remove_source
from knowledge.tables.sources import SourceKind
from nlu.cache import SetupError
from tests.knowledge.facts.company import HANDBOOK, TABLE, found_facts, import_text, say
from tests.knowledge.stocking import add_source

RELAY = "sms-relay · owner · Priya"


@pytest.fixture
def table(community):
    return import_text(community, "facts.csv", TABLE)


@pytest.fixture
def chat(community, table):
    source_id = add_source(community, "eng", SourceKind.CHAT)
    say(community, source_id, "1", "Good news. Priya owns sms-relay now")
    FactSearch(community).run()
    assert found_facts(community) == {RELAY}
    return source_id


def test_a_relation_is_learned_from_how_its_known_pairs_are_mentioned(community, table):
    import_text(community, "handbook.md", HANDBOOK)

    FactSearch(community).run()

    assert found_facts(community) == {"push-notifier · owner · Kenji Sato", "Kenji Sato · birthplace · Osaka"}


def test_a_heading_and_a_tables_header_are_read_with_what_is_under_them(community, table):
    rows = "| Service | Owner |\n| - | - |\n| cdn-purger | Sofia Marin |"
    import_text(community, "services.md", f"## export-worker\n\nOwner: Tom Okafor.\n\n## All\n\n{rows}")

    FactSearch(community).run()

    assert found_facts(community) == {"export-worker · owner · Tom Okafor", "cdn-purger · owner · Sofia Marin"}


def test_questions_denials_and_code_state_nothing(community, chat):
    for text in ("Marco owns cdn-purger?", "Marco doesn't own cdn-purger", "```\nMarco owns cdn-purger\n```"):
        say(community, chat, text, text)

    FactSearch(community).run()

    assert found_facts(community) == {RELAY}


@pytest.mark.parametrize(
    "change",
    [
        lambda community, chat: forget_posts(community, chat, ["1"]),
        lambda community, chat: forget_person(community, "slack:ULENA"),
        lambda community, chat: say(community, chat, "1", "Never mind", edited=True),
        remove_source,
    ],
    ids=["deleted", "forgotten", "edited", "source removed"],
)
def test_a_fact_goes_at_once_with_its_evidence(community, chat, change):
    change(community, chat)

    assert found_facts(community) == set()


def test_a_message_that_is_deleted_during_a_search_leaves_no_fact(community, chat):
    say(community, chat, "2", "Marco owns cdn-purger")

    FactSearch(community).run(lambda stage, *_: stage.startswith("Learning") and forget_posts(community, chat, ["2"]))

    assert found_facts(community) == {RELAY}


def test_proposals_go_with_the_table(community, table, chat):
    remove_source(community, table)

    FactSearch(community).run()

    assert found_facts(community) == set()


def test_a_search_runs_only_after_a_change(community, chat):
    stages = []

    FactSearch(community).run(lambda stage, *_: stages.append(stage))

    assert stages == []


def test_in_the_background_a_search_rests_nine_times_as_long_as_it_worked(community, chat):
    seconds = iter([0, 0, 10, 10, 99, 100, 100, 100])
    search = FactSearch(community, lambda: next(seconds))
    search.step()
    say(community, chat, "2", "Marco owns cdn-purger")

    search.step()
    assert found_facts(community) == {RELAY}
    search.step()
    assert found_facts(community) == {RELAY, "cdn-purger · owner · Marco"}


def test_in_the_background_a_model_that_cannot_be_fetched_puts_the_search_off(community, table, monkeypatch, caplog):
    def load(_):
        raise SetupError("The hub is unreachable.")

    monkeypatch.setattr(community.shelf, "load", load)

    FactSearch(community).step()

    assert caplog.messages == ["The search for facts is put off. The hub is unreachable."]
