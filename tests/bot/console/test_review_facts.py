import pytest

from knowledge.facts.search import FactSearch
from knowledge.importers.options import ImportOptions
from knowledge.learning.chat import forget_posts
from tests.bot.console.test_pages import finished
from tests.bot.console.world import BEN, BOARD, STUDIO
from tests.knowledge.facts.company import HANDBOOK, TABLE, import_text, say

SAID, ASKED = "Priya owns sms-relay now", "who owns sms-relay?"


def search(world, *messages):
    for chat_id, text in messages:
        say(world.community, chat_id, text, text)
    FactSearch(world.community).run()


def proposed(visitor):
    return [item for item in visitor.queue() if item.startswith("facts-")]


@pytest.fixture(autouse=True)
def _table(world):
    import_text(world.community, "facts.csv", TABLE, options=ImportOptions(share=("slack:CSTUDIO",)))


@pytest.mark.databases("sqlite", "postgresql")
def test_an_accepted_fact_answers_until_that_is_undone(world, mia):
    search(world, (STUDIO, SAID))
    [item] = proposed(mia)
    assert world.bot_says(ASKED) is None

    done = mia.send_form("/review", item=item, choice="y")
    search(world, (STUDIO, "sms-relay is owned by Priya"))
    assert (world.bot_says(ASKED), world.bot_says(ASKED, BOARD), proposed(mia)) == (SAID, None, [])

    mia.undo(done)
    assert (world.bot_says(ASKED), len(proposed(mia))) == (None, 1)


def test_a_rejected_fact_does_not_come_back_in_other_words(world, mia):
    search(world, (STUDIO, SAID))
    mia.send_form("/review", item=proposed(mia), choice="n")
    forget_posts(world.community, STUDIO, [SAID])

    search(world, (STUDIO, "The owner of sms-relay is Priya Nair."))

    assert (proposed(mia), world.bot_says(ASKED)) == ([], None)


def test_moderators_see_and_accept_only_their_own_evidence_and_relations(world, mia):
    search(world, (STUDIO, SAID), (BOARD, "Priya owns sms-relay, says zanzibar"), (BOARD, "Marco owns zanzibar-db"))
    [item] = proposed(mia)

    assert "zanzibar" not in mia.get(f"/review?item={item}").text
    assert proposed(world.visitor(BEN)) == []
    mia.send_form("/review", item=item, choice="y")
    assert world.bot_says(ASKED, BOARD) is None
    assert len(proposed(world.visitor())) == 2


def test_a_relation_is_the_same_in_another_tables_letter_case(world):
    table = "subject,relation,object\nvault,Owner,Ed Lund"
    import_text(world.community, "board.csv", table, options=ImportOptions(share=("slack:CBOARD",)))
    search(world, (BOARD, SAID))

    assert len(proposed(world.visitor(BEN))) == 1


def test_a_proposal_shows_what_the_table_says_instead(world, mia):
    search(world, (STUDIO, "<b>Priya</b> says hi. Priya owns billing-api"))

    [page] = mia.read(f"/review?item={proposed(mia)[0]}", "//div[@class='reader']")

    assert page.startswith("billing-api · owner · Priya")
    assert "already answers this with Dana Whitfield" in page


def test_acceptance_outlasts_an_edit_around_its_sentence_but_not_of_it(world):
    def asked_after_import(text):
        import_text(world.community, "handbook.md", text, options=ImportOptions(share=("all",)))
        search(world)
        return world.bot_says("which services does Kenji own?")

    operator = world.visitor()
    asked_after_import(HANDBOOK)
    operator.send_form("/review", item=proposed(operator), choice="y")

    assert (
        asked_after_import(HANDBOOK.replace("Priya Nair owns", "Priya owns")) == "Kenji Sato looks after push-notifier."
    )
    assert proposed(operator) == []
    asked_after_import(HANDBOOK.replace("Kenji Sato looks after", "For now, Kenji Sato looks after"))
    assert len(proposed(operator)) == 1


def test_a_moderator_uploads_a_table_with_a_relation_in_each_column(world, mia):
    files = {"file": ("kilns.csv", "Kiln,Owner,Location\nbig-kiln,Ed Lund,Annex")}

    finished(mia, mia.send_form("/uploads", files=files, chat=STUDIO, subject="kiln"))

    assert world.bot_says("who owns big-kiln?") == "big-kiln · Owner · Ed Lund"
