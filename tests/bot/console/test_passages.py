import subprocess

import pytest
from sqlalchemy import update

from knowledge.tables.sources import Source
from knowledge.tables.threads import Answer, Review, Thread
from tests.bot.console.test_pages import SUBJECTS, finished
from tests.bot.console.world import BEN, KILN, PARKING, STUDIO, found

RULES = b"# Rules\n\n## Pets\n\nNo quokkas, and no `<b>dogs</b>`.\n\n## Aprons\n\nBring your own.\n"


def upload(visitor, content=RULES, **fields):
    return finished(
        visitor, visitor.send_form("/uploads", files={"file": ("rules.md", content)}, chat=STUDIO, **fields)
    )


@pytest.fixture
def pets(world, mia):
    assert "Passages read: 2" in upload(mia, base_url="example.org/rules")
    return world.rows(Thread, Thread.question == "Rules › Pets")[0]


def test_passages_have_a_page_of_their_own_and_stay_out_of_entries_and_queues(world, mia, pets):
    assert (mia.read("/entries", SUBJECTS), mia.queue()) == ([PARKING, KILN], [])
    assert mia.read(f"/sources?item={pets.source_id}", "//a[starts-with(@href, '/passages')]") == ["2 passages"]
    assert mia.read("/passages", SUBJECTS) == ["Pets", "Aprons"]
    assert mia.read("/passages?q=own+APRONS", SUBJECTS) == ["Aprons"]
    page = mia.get(f"/entries?item={pets.entry_id}")
    assert found(page, "//*[@class='words']") == ["No quokkas, and no <b>dogs</b>."]
    assert found(page, "//article//a/@href") == ["https://example.org/rules#pets"]


def test_another_chats_moderator_sees_none_of_them(world, pets):
    ben = world.visitor(BEN)

    assert ben.read("/passages", SUBJECTS) == []
    assert {ben.get(path).status_code for path in (f"/passages?item={pets.id}", f"/entries?item={pets.entry_id}")} == {
        404
    }
    assert ben.send_form(f"/answers/{world.answer_id(pets.id)}/restore").is_error


def test_a_moderator_restores_a_passage_that_was_reported_wrong(world, mia, pets):
    with world.database.write() as session:
        session.execute(update(Answer).filter_by(thread_id=pets.id).values(review=Review.REPORTED))
    assert mia.read("/passages?show=withheld", SUBJECTS) == ["Pets"]

    mia.send_form(*mia.read("/passages?show=withheld", "//form[contains(., 'Restore')]/@action"))

    assert world.rows(Answer.review, Answer.thread_id == pets.id) == [Review.APPROVED]


@pytest.mark.databases("sqlite")
@pytest.mark.parametrize("how", ["removed", "replaced"])
def test_an_uploads_old_words_leave_every_byte_of_the_data_folder(world, mia, pets, how):
    def files_with_them():
        # Closing any descriptor of the database would drop this process's locks on it, so another process reads.
        return subprocess.run(["grep", "-rlia", "quokka", world.community.home], capture_output=True).stdout.split()

    assert "is not UTF-8" in upload(mia, RULES + b"\xff")
    assert files_with_them()
    if how == "removed":
        finished(mia, mia.send_form(f"/sources/{max(world.rows(Source.id))}/remove", is_sure=True))
    else:
        upload(mia, RULES.replace(b"quokkas", b"cats"))
    world.database.scrub()

    assert files_with_them() == []
