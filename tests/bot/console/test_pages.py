import json
import time
from datetime import timedelta

import pytest

from bot.chat.outbox import NOTICE
from bot.console.digest import send_digests
from bot.console.figures import By, count_figures
from bot.console.scope import scope_of
from bot.replay import replay
from knowledge.drafts import ThreadDraft
from knowledge.store import save_threads
from knowledge.tables.delivery import Outgoing
from knowledge.tables.log import LoggedDecision
from knowledge.tables.sources import Chat, ChatState, Mode, Source, SourceKind
from knowledge.tables.threads import Thread
from tests.bot.console.world import BOARD, FAQ, KILN, KILN_ANSWER, MIA, OLGA, PARKING, PARKING_ANSWER, STUDIO, found

SUBJECTS = "//span[@class='subject']"
CSV = b"question,answer\nDo you sell clay?,Yes: ask at the desk.\n"


def finished(visitor, response):
    """Follow a job's page until the job has ended. pytest-timeout ends a wait that would not."""
    while "data-refresh" in response.text:
        time.sleep(0.02)
        response = visitor.get(response.url)
    return found(response, "//main")[0]


def test_the_log_is_searched_and_filtered(world, mia):
    world.log(STUDIO, "Где ПЕЧЬ, 100%?", "nothing_similar", days_ago=3)
    world.log(STUDIO, KILN, "same_question", world.kiln, members_say=True)
    world.log(STUDIO, "Good morning", "not_a_question")
    day = (world.now - timedelta(days=3)).date()

    for query in ("q=печь", "q=%25", "decision=silent", "verdict=none", f"since={day}&until={day}&chat=&verdict="):
        assert mia.read(f"/log?{query}", SUBJECTS) == ["Где ПЕЧЬ, 100%?"], query
    assert mia.read("/log?q=KILN+book&verdict=right", SUBJECTS) == [KILN]
    assert mia.read("/log?type=not_a_question", SUBJECTS) == ["Good morning"]
    assert "The bot answered. The same question was asked and answered before. It was 70% sure" in mia.read("/log")[0]


def test_paging_the_log_misses_nothing_when_times_are_equal(world, mia):
    texts = [f"Question {number}?" for number in range(53)]
    for text in texts:
        world.log(STUDIO, text, "nothing_similar")

    [older] = mia.read("/log", "//li[@class='more']/a/@href")

    assert mia.read("/log", SUBJECTS) + mia.read(older, SUBJECTS) == texts[::-1]


def test_entries_are_found_by_question_or_answer_and_filtered(world, mia):
    world.thread(STUDIO, "Do you sell clay?")
    mia.send_form("/teach", source=STUDIO, question="Are you open today?", text="No, the pipes froze.", hours=4)

    assert mia.read("/entries?q=park+YARD", SUBJECTS) == [PARKING]
    assert mia.read("/entries?show=unanswered", SUBJECTS) == ["Do you sell clay?"]
    assert mia.read("/entries?show=taught", SUBJECTS) == ["Are you open today?"]


def test_entries_are_found_by_their_other_phrasings(world, mia):
    save_threads(world.community, FAQ, [ThreadDraft("yes", "Is it free?", other_phrasings=("Are dogs welcome?",))])
    mia.send_form(f"/threads/{world.kiln}/phrasings", text="Who keeps the firing rota?")

    assert mia.read("/entries?q=dogs+welcome", SUBJECTS) == ["Is it free?"]
    assert mia.read("/entries?q=rota+sheet", SUBJECTS) == mia.read("/entries?q=rota", SUBJECTS) == [KILN]


def test_a_title_with_its_body_is_not_listed_as_a_phrasing(world, mia):
    [topic] = save_threads(world.community, STUDIO, [ThreadDraft("1", "Why does glaze crawl?", body="It peels off.")])
    mia.send_form(f"/threads/{topic}/phrasings", text="Bare patches?")

    assert mia.read("/entries?q=crawl", "//ul[@class='phrasings']/li/span[1]") == ["Bare patches?"]


def test_a_retired_threads_answer_is_not_shown_as_the_bots(world, mia):
    assert "no answer that the bot would give" not in mia.read("/entries?q=kiln")[0]

    mia.send_form("/entries/retire", item=world.entry_id(world.kiln))

    assert "no answer that the bot would give" in mia.read("/entries?show=retired")[0]


def test_merging_with_a_shared_entry_moves_the_moderators_own_thread(world, mia):
    world.thread(FAQ, "Is there a car park?", "There is a yard.")
    shared = max(world.rows(Thread.entry_id))

    mia.send_form("/entries/merge", item=[world.entry_id(world.kiln), shared])

    assert world.entry_id(world.kiln) == shared


def test_one_entry_is_shared_without_the_rest_of_its_chat(world):
    world.thread(STUDIO, "Do you sell clay?", "Yes, at the desk.")
    olga = world.visitor(OLGA)
    [page] = olga.read(f"/entries?item={world.entry_id(world.kiln)}", "//a[.='Share…']/@href")
    [form] = olga.read(page, "//main//form/@action")

    done = olga.send_form(form, chat=BOARD)

    assert "Bob" in found(olga.send_form("/try", text=KILN, chat_id=BOARD), "//div[@class='bubble']")[0]
    assert "has this answer already" in olga.send_form(form, chat=BOARD).text
    assert (world.bot_says(KILN, BOARD), world.bot_says("Do you sell clay?", BOARD)) == (KILN_ANSWER, None)
    olga.undo(done)
    assert world.bot_says(KILN, BOARD) is None


def test_try_it_shows_the_reply_and_logs_nothing(world, mia):
    page = mia.send_form("/try", text=PARKING, chat_id=STUDIO)

    assert found(page, "//div[@class='bubble']/blockquote") == [PARKING_ANSWER]
    assert "says nothing" in mia.send_form("/try", text="Do you sell clay?", chat_id=STUDIO, overheard=True).text
    assert world.rows(LoggedDecision) == []


def test_a_replay_knows_only_what_came_before_each_question(world, mia):
    repeat = world.thread(STUDIO, KILN.lower(), "By email, these days.", days_ago=2, confirmed=True)

    result = replay(world.community, world.pipeline, STUDIO, lambda *_: None)
    page = finished(mia, mia.send_form("/replay", chat=STUDIO))

    assert [(each.thread_id, each.answer_id) for each in result.at(result.threshold)] == [
        (repeat, world.answer_id(world.kiln))
    ]
    assert "would have answered 1 of 2 questions" in page and KILN_ANSWER in page
    assert world.rows(LoggedDecision) == []


def test_a_chats_mode_and_threshold_are_set_and_undone(world, mia):
    done = mia.send_form(f"/chats/{STUDIO}/settings", mode="auto", percent=95)
    assert [(chat.mode, chat.threshold) for chat in world.rows(Chat, Chat.id == STUDIO)] == [(Mode.AUTO, 0.95)]
    assert "Mia" in mia.read("/audit", "//ol/li[contains(., 'Set the mode to auto')]")[0]

    mia.undo(done)

    assert [(chat.mode, chat.threshold) for chat in world.rows(Chat, Chat.id == STUDIO)] == [(Mode.ASKED, None)]


def test_an_owner_sees_what_a_chat_will_get_before_approving_it(world):
    with world.database.write() as session:
        session.add(
            Chat(source=Source(id=9, key="telegram:-9", kind=SourceKind.CHAT, title="New"), anyone_can_join=True)
        )
        session.get(Source, FAQ).shared_with_all = True
    olga = world.visitor(OLGA)

    assert olga.read("/sources?item=9", "//p[@class='tags']/span") == ["Its own threads", "Handbook"]
    assert "is published" in olga.read("/sources?item=9")[0]
    assert world.rows(Chat.state, Chat.id == 9) == [ChatState.PENDING]
    olga.send_form("/chats/9/approve", source=STUDIO)

    assert world.bot_says(KILN, 9) == KILN_ANSWER
    olga.send_form(f"/sources/{STUDIO}/sharing")
    assert world.bot_says(KILN, 9) is None


def test_a_moderator_uploads_a_faq_for_their_chat_and_removes_it(world, mia):
    report = finished(mia, mia.send_form("/uploads", files={"file": ("../shop.csv", CSV)}, chat=STUDIO))

    assert "1 question" in report and list((world.community.home / "uploads").iterdir()) == []
    assert (world.bot_says("Do you sell clay?"), world.bot_says("Do you sell clay?", BOARD)) == (
        "Yes: ask at the desk.",
        None,
    )
    finished(mia, mia.send_form(f"/sources/{max(world.rows(Source.id))}/remove", is_sure=True))
    assert "Do you sell clay" not in str(world.dump())


@pytest.mark.parametrize(
    ("name", "content", "fields", "cause"),
    [
        ("notes.csv", b"", {}, "notes.csv"),
        ("result.json", None, {}, "may not change"),
        ("result.json", None, {"chat": STUDIO, "is_history": True}, "may not change"),
    ],
)
def test_a_bad_upload_or_another_chats_export_is_refused(world, mia, name, content, fields, cause):
    message = {
        "id": 1,
        "type": "message",
        "date": "2026-01-01T10:00:00",
        "from": "X",
        "from_id": "user1",
        "text": "Hi?",
    }
    export = json.dumps({"name": "Other", "type": "private_supergroup", "id": 77, "messages": [message]}).encode()
    before = world.dump()

    files = {"file": (name, export if content is None else content)}
    page = finished(mia, mia.send_form("/uploads", files=files, **fields))

    assert cause in page and "Done" not in page and world.dump() == before


def test_a_moderator_uploads_their_chats_html_export(world, mia):
    messages = "".join(
        f'<div class="message" id="message{n}"><div><div class="from_name">{name}</div>'
        f'<div class="text">Where is {name}’s apron?</div></div></div>'
        for n, name in enumerate(("Ana", "Bo", "Cy"), 1)
    )
    files = {"file": ("messages.html", f'<html><div class="chat_page">{messages}</div></html>'.encode())}

    page = finished(mia, mia.send_form("/uploads", files=files, chat=STUDIO, is_history=True))

    assert "#studio" in page and "Messages read: 3" in page


def a_week_of_questions(world):
    for text, members_say in (("Kiln?", True), ("Kiln booking?", False), ("Book a firing?", None)):
        world.log(STUDIO, text, "same_question", world.kiln, members_say=members_say)
    world.thread(STUDIO, "Kiln?")
    world.thread(STUDIO, "Do you sell clay?", "Yes, at the desk.", by="Dora")
    world.log(STUDIO, "Do you sell clay?", "nothing_similar")
    world.thread(STUDIO, "Is there a lathe?")
    world.log(STUDIO, "Hello", "not_a_question")
    world.thread(BOARD, "What is the budget?", "Small.")


def test_the_dashboard_counts_each_question_once_and_keeps_unrated_answers_apart(world):
    a_week_of_questions(world)

    with world.database.read() as session:
        week = count_figures(session, scope_of(session, MIA), world.now.date(), 7)

    assert [week.daily[by][-2] for by in By] == [3, 1, 1] and week.asked == 5
    assert (week.helpful, week.wrong, week.unrated, week.median_wait(By.PEOPLE)) == (1, 1, 1, 300)
    assert [topic.times for topic in week.repeats] == [3]
    assert ([topic.text for topic in week.gaps], week.experts) == (["Is there a lathe?"], [("Dora", 1)])


def test_the_digest_goes_weekly_and_only_to_those_who_asked(world, mia):
    a_week_of_questions(world)
    send_digests(world.community)
    assert world.rows(Outgoing) == []

    mia.send_form("/digest", wanted=True)
    for days in (0, 6, 1):
        world.now += timedelta(days=days)
        send_digests(world.community)

    first, second = world.rows(Outgoing)
    assert (first.person_key, second.created_at - first.created_at) == (MIA, timedelta(days=7))
    assert (
        NOTICE.validate_python(first.notice).lead[1][0].text
        == "5 questions: 3 answered by me, 1 by people, 1 by nobody."
    )
