import json
import time
from datetime import timedelta

import pytest

from bot.chat.wording import preview
from bot.cli import demo
from knowledge import roles
from knowledge.audience import operator_audience
from knowledge.decision import Question, Reason
from knowledge.drafting import writing
from knowledge.drafting.writing import draft_in_background
from knowledge.importers.options import ImportOptions
from knowledge.learning.chat import learn_posts
from knowledge.posts import Author, Post
from knowledge.privacy import erase_messages, forget_person
from knowledge.sources import link_source, remove_source
from knowledge.tables.delivery import Incoming, Step
from knowledge.tables.drafting import Draft, Original
from knowledge.tables.sources import SourceKind
from knowledge.tables.threads import Origin, Phrasing, Thread
from nlu.cache import SetupError
from tests.bot.console.world import BEN, BOARD, FAQ, STUDIO, found
from tests.knowledge.facts.company import import_text
from tests.knowledge.stocking import add_source

SAM = Author("slack:USAM", "Sam")
POST = "From March on, the annual membership costs 240 euros. Members pay it at the front desk, by card or in cash."
FEE = "How much does the annual membership cost?"
SECTION = "Every employee gets 25 days of paid holiday a year. Unused days expire on 31 March."
HANDBOOK = f"# Handbook\n\n## Holidays\n\n{SECTION}\n"
HOLIDAY = "How many days of paid holiday does an employee get?"
RAMBLING = (
    "so I was in on Sunday with my sister, who is visiting, and we made a few bowls, and then I noticed that the "
    "shelf by the window was full, and she has a train to catch, so what now"
)
DRYING, TITLE = "Wet pots dry on the rack in the cellar.", "Where do wet pots dry?"


@pytest.fixture
def written(monkeypatch):
    """Set the words of the drafts, for the tests that are about what becomes of them."""
    questions = {POST: [FEE, "Where do members pay the membership?"], SECTION: [HOLIDAY], DRYING: [TITLE]}
    monkeypatch.setattr(
        writing, "_questions", lambda _, text: next((q for key, q in questions.items() if key in text.answer), [])
    )
    return questions


def announce(world, text=POST, *, key="1", author=SAM, chat_id=STUDIO, edited=False, **details):
    with world.database.write() as session:
        roles.appoint(session, SAM.key, chat_id, "staff", name=SAM.name)
    at = world.now - timedelta(days=int(key))
    post = Post(key, author, text, at, edited_at=world.now if edited else None, **details)
    learn_posts(world.community, chat_id, [post])


def handbook(world, text=HANDBOOK):
    return import_text(world.community, "handbook.md", text, options=ImportOptions(share=("slack:CSTUDIO",)))


def draft(world, visitor, source_id=STUDIO):
    visitor.send_form(f"/sources/{source_id}/drafting")
    while draft_in_background(world.community):
        pass
    return drafts(visitor)


def drafts(visitor):
    return [item for item in visitor.queue() if item.startswith("drafts-")]


def decide(world, text):
    with world.database.read() as session:
        return world.pipeline.decide(Question(text, operator_audience(session)))


def reply_to(world, text):
    reply = preview(world.community, decide(world, text))
    return ["".join(span.text for span in line) for line in (*reply.lead, *reply.footer)]


@pytest.mark.databases("sqlite", "postgresql")
def test_the_model_drafts_a_question_that_a_passage_then_answers(world):
    operator = world.visitor()
    items = draft(world, operator, handbook(world))
    question = world.rows(Draft)[0].question
    [page] = operator.read(f"/review?item={items[0]}", "//div[@class='reader']")
    assert question.endswith("?") and page.startswith(f"{question} Generated") and SECTION in page
    assert world.rows(Phrasing, Phrasing.origin == Origin.GENERATED) == []

    operator.send_form("/review", item=items[0], choice="y")

    decision = decide(world, question)
    assert (decision.reason, decision.best.text) == (Reason.GENERATED_QUESTION, SECTION)
    assert "From Handbook › Holidays" in reply_to(world, question)
    assert question not in json.dumps(decision.as_json()) and world.bot_says(question, BOARD) is None


@pytest.mark.databases("sqlite", "postgresql")
def test_an_announcement_answers_only_while_its_draft_is_accepted(world, mia, written):
    announce(world)
    first, second = draft(world, mia)
    assert world.bot_says(FEE) is None

    done = mia.send_form("/review", item=[first, second], choice="y")
    assert (world.bot_says(FEE), world.bot_says(FEE, BOARD), drafts(mia)) == (POST, None, [])
    *_, introduction, credit = reply_to(world, FEE)
    assert (introduction, credit[:6]) == ("From an announcement:", "Sam · ")

    mia.undo(done)
    assert (world.bot_says(FEE), drafts(mia)) == (None, [first, second])
    assert world.rows(Thread, Thread.origin == Origin.GENERATED) == []


def test_only_what_staff_or_the_channel_say_unasked_is_an_announcement(world, mia, written):
    announce(world, key="9", author=Author("slack:UANN", "Ann"))
    announce(world, key="7", thread_key="9")
    announce(world, "Thanks, all!", key="5")
    announce(world, "Ab März kostet die Mitgliedschaft 240 Euro im Jahr. Bezahlt wird am Empfang, bar oder mit Karte.")
    assert draft(world, mia) == [] and world.rows(Original) == []

    announce(world, key="3", author=Author("slack:CSTUDIO", "#studio"))
    assert len(draft(world, mia)) == 2


def test_a_title_finds_its_thread_but_the_reply_keeps_the_members_words(world, mia, written):
    thread_id = world.thread(STUDIO, RAMBLING, DRYING)
    [item] = draft(world, mia)
    assert mia.read(f"/review?item={item}", "//textarea") == [TITLE] and world.bot_says(TITLE) is None

    mia.send_form("/review", item=item, choice="r", text=(edited := "Where can I dry my wet pots?"))

    assert world.bot_says(edited) == DRYING
    assert reply_to(world, edited)[0].startswith("Asked before: so I was in on Sunday")
    assert edited not in json.dumps(decide(world, edited).as_json())
    [page] = mia.read(f"/entries?item={world.entry_id(thread_id)}", "//div[@class='reader']")
    assert page.startswith(f"{edited} Generated title") and RAMBLING in page
    assert "Generated title" in mia.read("/entries?q=can+dry+pots", "//li[@class='row']")[0]


def test_a_title_may_be_a_sentence_that_the_thread_is_already_found_by(world, mia, written):
    thread_id = world.thread(STUDIO, f"{RAMBLING}. {TITLE}", DRYING)

    mia.send_form("/review", item=draft(world, mia), choice="y")

    entry = f"/entries?item={world.entry_id(thread_id)}"
    assert mia.read(entry, "//ul[@class='phrasings']/li") == [f"{TITLE} Generated Remove"]


def test_every_export_marks_generated_questions(world, written):
    operator = world.visitor()
    announce(world)
    world.thread(STUDIO, RAMBLING, DRYING)
    draft(world, operator)
    items = draft(world, operator, handbook(world))
    assert not any(each in operator.get("/export/jsonl").text for each in (FEE, TITLE, HOLIDAY, SECTION))

    operator.send_form("/review", item=items, choice="y")

    entries = [json.loads(line) for line in operator.get("/export/jsonl").text.splitlines()]
    assert {each["answers"][0]["text"]: (each["questions"], each["generated"]) for each in entries[2:]} == {
        DRYING: ([RAMBLING, TITLE], [TITLE]),
        SECTION: ([HOLIDAY], [HOLIDAY]),
        POST: (written[POST], written[POST]),
    }
    for suffix in ("csv", "md", "html"):
        text = operator.get(f"/export/{suffix}").text.replace("\\", "")
        assert all(
            text.count(each) == text.count(f"{each} (generated question)") == 1 for each in (FEE, TITLE, HOLIDAY)
        )


@pytest.mark.parametrize(
    "change",
    [
        lambda world: announce(world, "Never mind, the fees stay as they are.", edited=True),
        lambda world: erase_messages(world.community, STUDIO, ["1"]),
        lambda world: forget_person(world.community, SAM.key),
        lambda world: remove_source(world.community, STUDIO),
    ],
    ids=["edited", "deleted", "forgotten", "removed"],
)
def test_nothing_outlives_an_announcement_not_even_a_shared_copy(world, mia, written, change):
    announce(world)
    mia.send_form("/review", item=draft(world, mia)[0], choice="y")
    [thread_id] = world.rows(Thread.id, Thread.origin == Origin.GENERATED)
    world.visitor().send_form(f"/answers/{world.answer_id(thread_id)}/share", chat=BOARD)
    assert world.bot_says(FEE, BOARD) == POST

    change(world)

    assert world.bot_says(FEE) is None and "membership" not in str(world.dump())


def test_a_title_goes_when_the_answers_author_is_forgotten(world, mia, written):
    world.thread(STUDIO, RAMBLING, DRYING, by="UEVE")
    mia.send_form("/review", item=draft(world, mia), choice="y")

    forget_person(world.community, "slack:UEVE")

    assert "pots dry" not in str(world.dump())


@pytest.mark.databases("sqlite", "postgresql")
def test_an_edited_passage_sends_its_questions_back_to_the_queue(world, written):
    operator = world.visitor()
    [item] = draft(world, operator, handbook(world))
    operator.send_form("/review", item=item, choice="r", text=(edited := "How much holiday do I get?"))
    handbook(world, HANDBOOK + "\n## Lunch\n\nLunch is at noon.\n")
    assert (decide(world, edited).reason, drafts(operator)) == (Reason.GENERATED_QUESTION, [])

    handbook(world, HANDBOOK.replace("25", "28"))
    assert world.rows(Phrasing, Phrasing.origin == Origin.GENERATED) == []
    [page] = operator.read(f"/review?item={item}", "//div[@class='reader']")
    assert page.startswith(edited) and "28 days" in page

    handbook(world, "# Handbook\n\n## Lunch\n\nLunch is at noon.\n")
    assert world.rows(Draft) == []


def test_a_retracted_passage_does_not_count_as_asked_before(world, written):
    operator = world.visitor()
    operator.send_form("/review", item=draft(world, operator, handbook(world)), choice="y")

    operator.send_form(f"/answers/{decide(world, HOLIDAY).best.answer_id}/retract")

    assert decide(world, HOLIDAY).reason is Reason.NOTHING_SIMILAR


def test_a_rejected_draft_does_not_come_back_until_that_is_undone(world, mia, written):
    announce(world)
    done = mia.send_form("/review", item=draft(world, mia), choice="n")
    announce(world, f"{POST} Thank you!", edited=True)

    assert draft(world, mia) == []
    mia.undo(done)
    assert len(drafts(mia)) == 2


def test_drafts_follow_an_export_into_its_chat(world, mia, written):
    export = add_source(world.community, "export", SourceKind.CHAT)
    announce(world, chat_id=export)
    first, second = draft(world, world.visitor(), export)
    world.visitor().send_form("/review", item=first, choice="y")

    link_source(world.community, export, "slack:CSTUDIO")

    assert (world.bot_says(FEE), drafts(mia)) == (POST, [second])


def test_moderators_draft_and_review_only_for_their_own_sources(world, mia, written):
    announce(world)
    [item, _], ben, document = draft(world, mia), world.visitor(BEN), handbook(world)
    before = world.dump()

    assert drafts(ben) == [] and ben.get(f"/sources/{STUDIO}/drafting").status_code == 404
    assert [ben.send_form("/review", item=item, choice=each, text="Why?").status_code for each in "ynr"] == [400] * 3
    for path in (f"/sources/{each}/drafting{act}" for each in (BOARD, FAQ, document) for act in ("", "/stop")):
        assert mia.send_form(path).status_code in (400, 404)
    assert world.dump() == before


def test_drafting_shows_its_progress_gives_way_to_members_and_can_be_stopped(world, mia, written):
    for key in "123":
        announce(world, key=key)
    page = mia.send_form(f"/sources/{STUDIO}/drafting")
    assert "0 of 3 texts" in found(page, "//label")[0]

    with world.database.write() as session:
        times = {"received_at": world.now, "due_at": world.now}
        session.add(event := Incoming(key="k", chat_key="slack:CSTUDIO", step=Step.RESPOND, **times))
    assert not draft_in_background(world.community) and drafts(mia) == []
    with world.database.write() as session:
        session.get_one(Incoming, event.id).step = Step.DONE
    assert draft_in_background(world.community)
    assert "1 of 3 texts" in mia.read(f"/sources/{STUDIO}/drafting", "//label")[0]

    mia.send_form(f"/sources/{STUDIO}/drafting/stop")
    assert not draft_in_background(world.community) and len(drafts(mia)) == 2
    assert len(draft(world, mia)) == 2 and len(world.rows(Original)) == 3


def test_a_text_that_is_deleted_while_the_model_reads_it_gets_no_drafts(world, mia, monkeypatch):
    announce(world)
    monkeypatch.setattr(writing, "_questions", lambda *_: erase_messages(world.community, STUDIO, ["1"]) or [FEE])

    assert draft(world, mia) == [] and "membership" not in str(world.dump())


def test_a_model_that_cannot_be_fetched_ends_the_round_with_its_cause(world, mia, monkeypatch):
    def fail(*_):
        raise SetupError("The hub cannot be reached.")

    announce(world)
    monkeypatch.setattr(writing, "_questions", fail)
    draft(world, mia)
    assert mia.read(f"/sources/{STUDIO}/drafting", "//*[@role='alert']") == ["The hub cannot be reached."]

    monkeypatch.setattr(writing, "_questions", lambda *_: [FEE])
    assert len(draft(world, mia)) == 1 and mia.read(f"/sources/{STUDIO}/drafting", "//*[@role='alert']") == []


def test_a_round_that_is_started_in_the_demo_is_carried_out(world, mia, written):
    announce(world)
    with demo._console(world.community, world.pipeline):
        mia.send_form(f"/sources/{STUDIO}/drafting")
        deadline = time.monotonic() + 60
        while len(drafts(mia)) < 2:
            assert time.monotonic() < deadline
            time.sleep(0.1)
