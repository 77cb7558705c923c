from urllib.parse import urlsplit

import pytest

from knowledge.tables.audit import AuditRecord
from knowledge.tables.sources import Share
from knowledge.tables.threads import Duplicate, DuplicateState, Phrasing, Thread
from tests.bot.console.world import BEN, BOARD, DIRECT, FAQ, KILN, KILN_ANSWER, OLGA, STUDIO, found

HOSTILE = "<img src=x onerror=alert(1)> {{ 7*7 }} `<script>` \"'"


@pytest.fixture
def secret(world):
    """The board has asked the studio's question too, and the two are one entry."""
    thread_id = world.thread(BOARD, "How does zanzibar book the kiln?", "Ask zanzibar.", by="zanzibar")
    world.thread(BOARD, "What is the zanzibar budget?", "Maybe zanzibar.", held_for="hedged")
    world.log(BOARD, "Who is zanzibar?", "same_question", thread_id, members_say=False)
    world.log(DIRECT, "zanzibar timbuktu?", "unsure", world.kiln)
    world.log(STUDIO, "Asked while the board was shared", "unsure", thread_id)
    world.visitor(OLGA).send_form("/entries/merge", item=[world.entry_id(world.kiln), world.entry_id(thread_id)])
    lookalike = world.thread(STUDIO, "Kiln booking?")
    with world.database.write() as session:
        session.add(Duplicate(thread_id=lookalike, original_id=thread_id, score=0.8, state=DuplicateState.PROPOSED))
    return thread_id


def crawl(visitor, *more):
    """Return every page that links lead to, leaving aside the dashboard's endless past."""
    pages, waiting = {}, ["/review", *more]
    while waiting:
        if (path := waiting.pop()) not in pages and "until=" not in path:
            response = pages[path] = visitor.get(path)
            assert response.status_code in (200, 404), path
            if "/export/" not in path:
                waiting += [
                    urlsplit(link)._replace(fragment="").geturl()
                    for link in found(response, "//a/@href[starts-with(., '/')]")
                ]
    return "".join(page.text for page in pages.values())


def test_a_moderator_sees_nothing_of_other_chats_anywhere(world, mia, secret):
    places = ("/log?item=", "/log?chat=", "/entries?item=", "/entries?source=", "/entries?merge=", "/threads/")
    places += ("/sources?item=", "/dashboard?chat=", "/replay?chat=", "/export/csv?source=", "/review?item=held-")
    guesses = [f"{place}{number}" for place in places for number in range(1, 6)]
    guesses += [f"/answers/{number}/share" for number in range(1, 6)]

    everything = crawl(
        mia, *guesses, "/entries?q=zanz", "/log?q=zanz", *(f"/export/{f}" for f in ("jsonl", "md", "html"))
    )
    everything += mia.send_form("/try", text=KILN).text + mia.send_form("/try", text=KILN, chat_id=BOARD).text

    assert KILN_ANSWER in everything and "zanzibar" not in everything.lower()
    assert mia.read("/entries?q=zanz", "//li[@class='row']") == []
    assert "Asked once" in mia.read(f"/entries?item={world.entry_id(world.kiln)}")[0]


def test_only_the_operator_sees_direct_messages(world, secret):
    owners = crawl(world.visitor(OLGA), *(f"/log?item={number}" for number in range(1, 4)), f"/sources?item={DIRECT}")

    assert "zanzibar" in owners and "timbuktu" not in owners
    assert "timbuktu" in world.visitor().get("/log").text


def test_a_moderator_changes_neither_another_chat_nor_a_source_that_is_shared_with_theirs(world, mia, secret):
    world.visitor(BEN).send_form(f"/answers/{world.answer_id(secret)}/pick")
    forms = [("/undo", {"record": record.id}) for record in world.rows(AuditRecord)]
    for source_id, thread_id in ((BOARD, secret), (FAQ, world.parking)):
        forms += [(f"/threads/{thread_id}/{act}", {}) for act in ("answer", "phrasings", "reword", "split")]
        forms += [(f"/answers/{world.answer_id(thread_id)}/{act}", {}) for act in ("pick", "correct", "retract")]
        forms += [(f"/answers/{world.answer_id(thread_id)}/share", {"chat": STUDIO})]
        forms += [(f"/answers/{world.answer_id(world.kiln)}/share", {"chat": source_id})]
        forms += [(f"/phrasings/{world.rows(Phrasing.id, Phrasing.thread_id == thread_id)[0]}/remove", {})]
        forms += [(f"/sources/{source_id}/sharing", {"chat": STUDIO}), (f"/sources/{source_id}/remove", {"is_sure": 1})]
        forms += [(f"/chats/{source_id}/{act}", {"mode": "auto"}) for act in ("approve", "settings")]
        forms += [("/teach", {"source": source_id, "question": "Why?"}), ("/replay", {"chat": source_id})]
    forms += [("/entries/retire", {"item": world.entry_id(world.parking)}), ("/log/1/verdict", {"is_right": True})]
    forms += [("/review", {"item": item, "choice": "e"}) for item in ("reported-1", "unsure-2", "held-4")]
    before = world.dump()

    for path, fields in forms:
        assert mia.send_form(path, text="Mine now", **fields).status_code in (400, 404), path
    assert world.dump() == before


def test_changing_an_entry_that_spans_chats_touches_only_the_moderators_threads(world, mia, secret):
    mia.send_form("/entries/retire", item=world.entry_id(world.kiln))
    mia.send_form(f"/sources/{STUDIO}/sharing", chat=BOARD, with_all=True)

    assert world.rows(Thread.id, Thread.retired) == [world.kiln]
    assert world.rows(Share, Share.source_id == STUDIO) == []
    assert world.bot_says(KILN, BOARD) != KILN_ANSWER


def test_members_text_is_only_ever_text(world, mia):
    thread_id = world.thread(STUDIO, f"Why {HOSTILE}?", HOSTILE, by=HOSTILE, url="javascript:alert(1)")
    world.log(STUDIO, HOSTILE, "same_question", thread_id, members_say=False)

    everything = crawl(mia, "/export/html", f"/log?q={HOSTILE}")

    assert "&lt;img src=x onerror=alert(1)&gt; {{ 7*7 }} <code>&lt;script&gt;</code>" in everything
    assert not any(danger in everything for danger in ("<img src=x", "<script>", "javascript:"))
