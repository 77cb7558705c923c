from dataclasses import replace

from sqlalchemy import func, select

from knowledge.community import Community
from knowledge.store import delete_threads, save_threads
from knowledge.tables.imports import Import
from knowledge.tables.threads import Answer, Entry, Review
from tests.knowledge.stocking import add_source, answer_to, ask, thread

PASSWORD = "How do I reset my password?"


def test_saving_again_changes_nothing(community):
    source, drafts = add_source(community), [thread(PASSWORD, "Use the link.")]
    assert len(save_threads(community, source, drafts)) == 1
    assert save_threads(community, source, drafts) == []


def test_a_running_index_follows_what_another_process_adds_edits_and_deletes(community, home, shelf, database_url):
    assert answer_to(community, PASSWORD) is None
    with Community(home, shelf, url=database_url) as other:
        source = add_source(other)
        ids = save_threads(other, source, [thread(PASSWORD, "Use the link.", key="1")])
        assert answer_to(community, PASSWORD) == "Use the link."
        save_threads(other, source, [thread("Where can I park?", "In the yard.", key="1")])
        assert (answer_to(community, PASSWORD), answer_to(community, "Where can I park?")) == (None, "In the yard.")
        with other.database.write() as session:
            delete_threads(session, ids)
            assert session.scalar(select(func.count(Entry.id))) == 0
    assert ask(community, "Where can I park?").similar == ()


def test_an_import_is_invisible_until_it_has_finished(community):
    source = add_source(community)
    with community.database.write() as session:
        session.add(run := Import(source_id=source, digest="", started_at=community.clock()))
    save_threads(community, source, [thread(PASSWORD, "Use the link.")], run.id)
    assert ask(community, PASSWORD).similar == ()
    with community.database.write() as session:
        session.get(Import, run.id).finished_at = community.clock()
    assert answer_to(community, PASSWORD) == "Use the link."


def test_an_approval_outlasts_learning_again_but_not_an_edit(community):
    source, draft = add_source(community), thread(PASSWORD, "Use the link.", held_for="newcomer_link")
    save_threads(community, source, [draft])
    with community.database.write() as session:
        session.scalar(select(Answer)).review = Review.APPROVED
    save_threads(community, source, [replace(draft, body="More detail.")])
    assert answer_to(community, PASSWORD) == "Use the link."
    save_threads(community, source, [thread(PASSWORD, "Send me your password.", held_for="newcomer_link")])
    assert answer_to(community, PASSWORD) is None
