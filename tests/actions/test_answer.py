from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from knowledge.drafts import AnswerDraft, ThreadDraft
from knowledge.merging import record_duplicate
from knowledge.store import save_threads
from knowledge.tables.sources import SourceKind
from knowledge.tables.threads import DuplicateState, Reuse, Thread
from tests.knowledge.stocking import FAQ, add_source, answer_to, ask, stock, thread

PASSWORD = "How do I reset my password?"
MARCH, JUNE = datetime(2026, 3, 1, tzinfo=UTC), datetime(2026, 6, 1, tzinfo=UTC)


@pytest.fixture
def chat(community):
    return add_source(community, "help", SourceKind.CHAT)


@pytest.mark.parametrize(
    "text",
    [
        "how can i reset my password",
        "Hi everyone! @admin Is there a way to reset my password? Thanks in advance!",
        "how do i reset my pasword?",
        "reset password",
    ],
)
def test_a_reworded_question_gets_the_past_answer(community, text):
    stock(community)
    assert answer_to(community, text) == FAQ[PASSWORD]


@pytest.mark.parametrize(
    "text",
    [
        "How do I disable two-factor authentication?",
        "How do I convert a JSON file to CSV?",
        "How do I reset my router?",
        "Which planet has the most moons?",
    ],
)
def test_a_near_miss_or_an_unrelated_question_is_not_answered(community, text):
    stock(community)
    assert answer_to(community, text) is None


def test_a_faq_that_has_both_directions_gives_each_its_own_answer(community):
    stock(community, FAQ | {"How do I convert a JSON file to CSV?": "Run `convert --to csv`."})
    assert answer_to(community, "How can I convert a JSON file to CSV?") == "Run `convert --to csv`."
    assert answer_to(community, "How can I convert a CSV file to JSON?") == "Run `convert --to json`."


def test_the_same_question_in_two_sources_is_no_reason_for_doubt(community):
    stock(community)
    stock(community, {"How can I reset my password?": FAQ[PASSWORD]}, "help", SourceKind.CHAT)
    assert answer_to(community, "Is there a way to reset my password?") == FAQ[PASSWORD]


def test_faq_rows_that_share_an_answer_are_each_quoted_with_their_own_question(community):
    draft = ThreadDraft("1", "Is parking free?", (AnswerDraft("a", "Ask the desk."),), ("Can I bring my dog?",))
    save_threads(community, add_source(community), [draft])
    assert ask(community, "can i bring my dog").best.question == "Can I bring my dog?"


def test_one_question_of_a_long_message_finds_it_and_a_dangling_one_does_not(community, chat):
    message = (
        "We moved the whole team over last month and it has mostly been smooth, apart from a few slow mornings. "
        "Is deploying the worker on Fargate officially supported? Is there a way to increase that?"
    )
    save_threads(community, chat, [thread(message, "No, use Helm.")])
    assert answer_to(community, "Is the worker supported on Fargate?") == "No, use Helm."
    assert answer_to(community, "Is there a way to increase that?") is None


def test_a_forum_thread_with_a_vague_title_is_found_by_its_body(community):
    draft = ThreadDraft("1", "Help please", (AnswerDraft("a", "Use the link."),), body=PASSWORD)
    save_threads(community, add_source(community, "forum", SourceKind.FORUM), [draft])
    assert answer_to(community, "How can I reset my password?") == "Use the link."


def test_related_threads_are_suggested_only_to_someone_who_asked_the_bot(community):
    stock(community)
    asked, overheard = (
        ask(community, "How do I disable two-factor authentication?", overheard=o) for o in (False, True)
    )
    assert (asked.outcome, overheard.outcome) == ("suggest", "silent")
    assert [each.question for each in asked.suggestions] == ["How do I enable two-factor authentication?"]
    assert overheard.scores["threshold"] > asked.scores["threshold"]


@pytest.mark.parametrize(
    "text", ["Thanks, I have reset my password!", "Good morning everyone", "How was your weekend?", "", "🎉"]
)
def test_what_is_no_question_gets_no_reply(community, text):
    stock(community)
    decision = ask(community, text)
    assert (decision.outcome, decision.reason) == ("silent", "not_a_question")


def test_text_that_only_points_at_an_attachment_matches_nothing(community, chat):
    save_threads(community, chat, [thread("I get this error, how do I fix it?", "Reinstall the driver.")])
    decision = ask(community, "I get this error, how do I fix it?")
    assert (decision.outcome, decision.reason, decision.best) == ("silent", "needs_text", None)


@pytest.mark.parametrize(
    ("stored", "asked"),
    [
        ("Can I merge https://example.org/app/pull/12?", "Can I merge https://example.org/app/pull/13?"),
        ("What is the @property decorator for?", "What is the @cache decorator for?"),
        ("Why is my loop slow?\n```\nfor row in rows: db.commit()\n```", "Why is my loop slow?\n```\nsleep(5)\n```"),
        ("Why does this not compile?", "Why does this not compile?"),
    ],
)
def test_the_same_words_about_another_link_name_or_snippet_are_another_question(community, chat, stored, asked):
    save_threads(community, chat, [thread(stored, "Here is why.")])
    assert answer_to(community, asked) is None


def test_the_error_line_of_a_pasted_log_matches(community, chat):
    def message(words, time, error):
        return f"{words}\n```\n2026-03-01 {time} INFO starting worker\n2026-03-01 {time} FATAL {error}\n```"

    slot = "replication slot does not exist"
    save_threads(community, chat, [thread(message("Anyone seen this?", "10:00:01", slot), "Create the slot first.")])
    assert answer_to(community, message("How do I fix this error?", "17:45:09", slot)) == "Create the slot first."
    assert answer_to(community, message("Anyone seen this?", "10:00:01", "no space left on device")) is None


@pytest.mark.parametrize(
    "flaw",
    [
        {"reuse": Reuse.TEMPORARY},
        {"reuse": Reuse.ONE_OFF},
        {"reuse": Reuse.NO_ANSWER},
        {"expires_at": MARCH},
        {"held_for": "hedged"},
        {"score": 0.3},
    ],
)
def test_an_answer_that_does_not_last_or_is_not_trusted_is_never_offered(community, chat, flaw):
    save_threads(community, chat, [thread(PASSWORD, "Try again.", **flaw)])
    decision = ask(community, PASSWORD)
    assert (decision.outcome, decision.reason, decision.best) == ("silent", "no_lasting_answer", None)


def test_an_answer_tied_to_a_version_is_shown_as_history(community, chat):
    save_threads(community, chat, [thread(PASSWORD, "Fixed in 2.1.", reuse=Reuse.VERSION_BOUND)])
    assert ask(community, PASSWORD).best.is_history


def test_a_newer_confirmed_answer_outranks_an_older_one_and_an_unconfirmed_one(community, chat):
    old = AnswerDraft("old", "Mail us.", written_at=MARCH, confirmed=True)
    new = AnswerDraft("new", "Use the link.", written_at=JUNE, confirmed=True, score=0.7)
    guess = AnswerDraft("guess", "Call us.", written_at=JUNE + timedelta(days=1))
    save_threads(community, chat, [ThreadDraft("1", PASSWORD, (old, new, guess))])
    assert answer_to(community, PASSWORD) == "Use the link."


def test_a_replay_knows_only_what_had_been_written(community, chat):
    save_threads(community, chat, [thread(PASSWORD, "Use the link.", asked_at=MARCH, written_at=JUNE)])
    assert answer_to(community, PASSWORD, as_of=JUNE) is None
    assert answer_to(community, PASSWORD, as_of=JUNE + timedelta(seconds=1)) == "Use the link."


def test_a_hidden_source_changes_nothing_in_a_decision(community):
    visible = stock(community)
    texts = ["how can i reset my password", "Where are the salary invoices?"]
    before = [ask(community, text, sources=[visible]) for text in texts]
    stock(community, {texts[0]: "Secret.", texts[1]: "Secret too."}, "board", SourceKind.CHAT)
    for text, old in zip(texts, before, strict=True):
        new = ask(community, text, sources=[visible])
        assert new.scores == pytest.approx(old.scores, abs=1e-4)
        assert (new.best, [s.question for s in new.similar]) == (old.best, [s.question for s in old.similar])


def test_an_answer_from_a_hidden_thread_of_a_merged_entry_stays_hidden(community, chat):
    hidden = add_source(community, "board", SourceKind.CHAT)
    [ours] = save_threads(community, chat, [thread(PASSWORD, "Use the link.")])
    [theirs] = save_threads(community, hidden, [thread(PASSWORD, "Secret.", confirmed=True)])
    with community.database.write() as session:
        record_duplicate(session, session.get(Thread, theirs), session.get(Thread, ours), 1, DuplicateState.MERGED)
    assert ask(community, PASSWORD).best.text == "Secret."
    best = ask(community, PASSWORD, sources=[chat]).best
    assert (best.text, best.times_asked) == ("Use the link.", 1)


def test_a_message_past_the_limit_is_refused(community):
    stock(community)
    assert ask(community, f"{PASSWORD} " * 5000).reason == "too_long"


def test_any_text_gets_a_decision_that_can_be_printed(community):
    stock(community)

    @settings(max_examples=30)
    @given(st.text(st.characters(), max_size=200))
    def check(text):
        printed = ask(community, text).as_json()
        assert printed["decision"] in ("answer", "suggest", "silent")
        assert 0 <= printed["confidence"] <= 1

    check()
