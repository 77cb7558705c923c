from sqlalchemy import select

from actions.pipeline import Pipeline
from knowledge.store import save_threads
from knowledge.tables.sources import SourceKind
from knowledge.tables.threads import Duplicate, Thread
from tests.knowledge.stocking import add_source, ask, thread


def learn(community, name, *questions):
    source = add_source(community, name, SourceKind.CHAT)
    ids = save_threads(
        community, source, [thread(text, f"Answer {n}.", key=str(n)) for n, text in enumerate(questions)]
    )
    Pipeline(community).group_duplicates(ids)
    with community.database.read() as session:
        return [session.get(Thread, each).entry_id for each in ids]


def test_a_repeat_joins_the_entry_and_a_near_miss_does_not(community):
    first, repeat, reverse = learn(
        community,
        "help",
        "How do I convert a CSV file to JSON?",
        "Hi all, how can I convert a CSV file to JSON?",
        "How do I convert a JSON file to CSV?",
    )
    assert first == repeat != reverse
    assert ask(community, "how to convert a CSV file to JSON").best.times_asked == 2


def test_a_repeat_in_another_source_is_only_proposed(community):
    assert learn(community, "a", "How do I reset my password?") != learn(community, "b", "How do I reset my password?")
    with community.database.read() as session:
        assert session.scalars(select(Duplicate.state)).all() == ["proposed"]


def test_short_questions_that_lean_on_their_context_are_not_merged(community):
    first, second = learn(community, "help", "Which version?", "Which version?")
    assert first != second


def test_questions_about_different_numbers_are_neither_merged_nor_proposed(community):
    first, second = learn(community, "help", "How do I restore backup 41?", "How do I restore backup 42?")
    assert first != second
    with community.database.read() as session:
        assert session.scalars(select(Duplicate.state)).all() == []
