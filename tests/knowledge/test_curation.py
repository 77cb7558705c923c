from datetime import timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.curation import Curator
from knowledge.errors import InputError
from knowledge.merging import record_duplicate
from knowledge.posts import Author
from knowledge.store import delete_threads
from knowledge.tables.audit import AuditRecord
from knowledge.tables.threads import Answer, Duplicate, DuplicateState, Origin, Phrasing, Thread
from tests.bot.console.world import KILN, KILN_ANSWER, MIA, STUDIO, World

ROTA = "Who looks after the firing rota?"


@pytest.fixture
def world(home, shelf):
    world = World(home, shelf)
    with world.community:
        yield world


@pytest.fixture
def mia(world):
    return Curator(world.community, Author(MIA, "Mia"), {STUDIO})


def test_a_correction_is_the_moderators_own_answer_and_outlasts_learning_the_thread_again(world, mia):
    record = mia.correct(world.answer_id(world.kiln), "Book it on the website.")
    world.thread(STUDIO, KILN, KILN_ANSWER, days_ago=9, confirmed=True)

    assert world.bot_says(KILN) == "Book it on the website."
    [new] = world.rows(Answer, Answer.id == record.answer_id)
    assert (new.author_name, new.origin, new.url) == ("Mia", Origin.MODERATOR, None)
    mia.undo(record.id)
    assert world.bot_says(KILN) == KILN_ANSWER


def test_a_status_answer_stands_in_until_it_expires(world, mia):
    mia.answer(world.kiln, "The kiln is broken today.", expires_at=world.now + timedelta(hours=2))

    assert world.bot_says(KILN) == "The kiln is broken today."
    world.now += timedelta(hours=3)
    assert world.bot_says(KILN) == KILN_ANSWER


def test_a_phrasing_counts_from_when_it_is_added_until_it_is_removed(world, mia):
    mia.add_phrasing(world.kiln, ROTA)
    assert world.bot_says(ROTA) == KILN_ANSWER

    mia.remove_phrasing(world.rows(Phrasing.id, Phrasing.text == ROTA)[0])

    assert world.bot_says(ROTA) is None
    with pytest.raises(InputError, match="only phrasing"):
        mia.remove_phrasing(world.rows(Phrasing.id, Phrasing.text == KILN)[0])


def test_an_undone_merge_does_not_come_back(world, mia):
    rota = world.thread(STUDIO, ROTA)
    merge = mia.merge([world.entry_id(rota)], into=world.entry_id(world.kiln))
    assert world.bot_says(ROTA) == KILN_ANSWER

    mia.undo(merge.id)
    with world.database.write() as session:
        record_duplicate(session, session.get(Thread, rota), session.get(Thread, world.kiln), 1, DuplicateState.MERGED)

    assert (world.bot_says(ROTA), world.rows(Duplicate.state)) == (None, [DuplicateState.DISTINCT])


def test_an_undo_that_would_lose_a_later_change_is_refused(world, mia):
    taught = mia.teach(STUDIO, ROTA, "Dora does.")
    later = mia.correct(taught.answer_id, "Eve does.")

    with pytest.raises(InputError, match="later change"):
        mia.undo(taught.id)
    assert world.bot_says(ROTA) == "Eve does."
    mia.undo(later.id)
    mia.undo(taught.id)
    assert world.rows(Thread, Thread.question == ROTA) == []
    with pytest.raises(InputError, match="already"):
        mia.undo(taught.id)


def test_deleting_a_thread_leaves_none_of_its_text_in_the_trail(world, mia):
    mia.add_phrasing(world.kiln, ROTA)
    mia.remove_phrasing(world.rows(Phrasing.id, Phrasing.text == KILN)[0])
    mia.correct(world.answer_id(world.kiln), "Book the kiln on the website.")

    with world.database.write() as session:
        delete_threads(session, [world.kiln])

    assert len(world.rows(AuditRecord)) == 3
    assert not any(word in str(world.dump()) for word in ("kiln", "rota"))


def test_any_changes_undone_in_reverse_restore_the_entries(world, mia):
    taught = mia.teach(STUDIO, ROTA, "Dora does.")
    threads = [world.kiln, world.thread(STUDIO, "Is the wheel free?", "Yes.", held_for="hedged"), taught.thread_id]
    changes = [
        lambda n: mia.teach(STUDIO, f"Question {n}?", "Answer."),
        lambda n: mia.correct(world.answer_id(threads[n]), "Corrected."),
        lambda n: mia.answer(threads[n], "Closed.", expires_at=world.now + timedelta(days=1)),
        lambda n: mia.retire(world.entry_id(threads[n])),
        lambda n: mia.add_phrasing(threads[n], "Another way?"),
        lambda n: mia.reword(taught.thread_id, f"Reworded {n}?"),
        lambda n: mia.merge([world.entry_id(threads[n])], world.entry_id(threads[n - 1])),
        lambda n: mia.split(threads[n]),
        *(lambda n, act=act: act(world.answer_id(threads[n])) for act in (mia.pick, mia.approve, mia.retract)),
    ]
    bookkeeping = ("audit", "changes", "duplicates", "entries")
    before = world.dump(*bookkeeping)

    @settings(max_examples=20)
    @given(st.lists(st.tuples(st.sampled_from(changes), st.integers(0, 2)), min_size=2, max_size=7))
    def check(chosen):
        records = []
        for change, number in chosen:
            try:
                records.append(change(number))
            except InputError as error:
                assert "two different" in str(error) or "already" in str(error)
        for record in reversed([record for record in records if record.steps]):
            mia.undo(record.id)
        assert world.dump(*bookkeeping) == before

    check()
