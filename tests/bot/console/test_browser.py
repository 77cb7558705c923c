import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.console.server import running_console
from bot.console.sign_in import make_link
from knowledge.tables.threads import Answer, Review
from tests.bot.chat.scene import ANSWER, QUESTION, staged
from tests.bot.console.world import KILN, KILN_ANSWER, MIA, STUDIO
from tests.fakes.slack import FakeSlack

ROTA = "Who looks after the firing rota?"


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on PATH")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """A page on which a script error, or anything that the security policy blocks, fails the test."""
    with browser.new_context(viewport={"width": 1280, "height": 800}) as context:
        page, errors = context.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda message: "Content Security Policy" in message.text and errors.append(message.text))
        yield page
        assert errors == []


@pytest.fixture
def address(world):
    with running_console(world.community, world.pipeline, port=0) as address:
        yield address


def aside(act, *arguments):
    """Playwright keeps an event loop running in the test's thread, and the pipeline cannot be called on one."""
    with ThreadPoolExecutor() as thread:
        return thread.submit(act, *arguments).result()


def sign_in(page, link):
    page.goto(link)
    page.get_by_role("button", name="Sign in").press("Enter")
    page.wait_for_url("**/review")


def test_a_moderator_signs_in_once_and_reviews_by_keyboard_with_undo(world, address, page):
    first, second, third = (world.thread(STUDIO, f"Is wheel {n} free?", "Maybe.", held_for="hedged") for n in (3, 2, 1))
    link, rows = make_link(world.community, MIA), page.locator(".row")
    sign_in(page, link)

    page.keyboard.type("jn")
    expect(page.locator(".question")).to_have_text("Is wheel 3 free?")
    assert world.rows(Answer.thread_id, Answer.review == Review.REJECTED) == [second]
    page.keyboard.press("z")
    expect(page.locator(".question")).to_have_text("Is wheel 2 free?")
    page.keyboard.type("xjxy")
    expect(rows).to_have_count(1)
    assert sorted(world.rows(Answer.thread_id, Answer.review == Review.APPROVED)) == [first, second]

    page.keyboard.type("r ")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("status")).to_have_text("The answer is empty.")
    page.keyboard.type("No, just ask Dora.")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_text("All caught up")).to_be_visible()
    assert world.rows(Answer.thread_id, Answer.text == "No, just ask Dora.") == [third]
    page.goto(link)
    expect(page.get_by_role("heading")).to_have_text("That link no longer works")


def test_entries_are_merged_and_the_merge_is_undone(world, address, page):
    world.thread(STUDIO, ROTA)
    sign_in(page, make_link(world.community, MIA))

    page.keyboard.type("ge")
    for question in (KILN, ROTA):
        page.get_by_label(f"Select: {question}").check()
    page.keyboard.press("m")
    expect(page.locator(".reader .facts")).to_contain_text("Asked 2 times")
    assert aside(world.bot_says, ROTA) == KILN_ANSWER

    page.get_by_role("button", name="Undo").click()
    expect(page.locator(".row")).to_have_count(3)
    assert aside(world.bot_says, ROTA) is None


def test_every_page_fits_a_phone_and_follows_its_colour_scheme(world, address, page):
    world.log(STUDIO, f"Why does {'x' * 300} fail?", "unsure", world.kiln)
    page.set_viewport_size({"width": 360, "height": 700})
    sign_in(page, make_link(world.community, MIA))
    too_wide = "[...document.querySelectorAll('html, .sheet, .pane, .rows')].some(e => e.scrollWidth > e.clientWidth)"

    page.locator(".row a").click()
    expect(page.get_by_role("button", name="Right answer")).to_be_in_viewport()
    for path in page.locator("nav a:not(.folder)").evaluate_all("links => links.map(link => link.href)"):
        page.goto(f"{path}?item=1")
        assert not page.evaluate(too_wide), path
    expect(page.locator("main")).to_have_css("background-color", "rgb(255, 255, 255)")
    page.emulate_media(color_scheme="dark")
    expect(page.locator("main")).to_have_css("background-color", "rgb(23, 25, 30)")


def test_a_correction_reaches_the_posted_reply_and_the_next_one(home, shelf, page):
    corrected = "Press Forgot password on the sign-in page."
    with staged(FakeSlack, home, shelf) as scene, running_console(scene.community, scene.bot.pipeline, port=0):
        room = aside(scene.group)
        aside(scene.talk, room)
        posted = aside(scene.ask, room, scene.cat)
        assert posted.quote == ANSWER
        sign_in(page, make_link(scene.community, scene.olga.key))

        page.get_by_role("link", name="Entries").click()
        page.locator(".row", has_text=QUESTION).get_by_role("link").click()
        page.keyboard.press("r")
        page.get_by_label("The corrected answer").first.fill(corrected)
        page.get_by_role("button", name="Save under my name").click()
        expect(page.get_by_role("status")).to_contain_text("Corrected an answer")

        following = aside(scene.ask, room, scene.ann, QUESTION)
        assert (posted.quote, following.quote) == (corrected, corrected)
        assert "A moderator" in following.text and "Bob" not in following.text
        page.keyboard.press("z")
        expect(page.get_by_role("status")).to_contain_text("Undid")
        aside(scene.settle)
        assert posted.quote == ANSWER
