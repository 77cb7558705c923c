from datetime import timedelta

from knowledge.learning.chat import is_answered, whole_question
from knowledge.posts import Post

INVOICE, INVOICE_ANSWER = "Where can I download last year's invoices?", "They are under Billing, in the History tab."
PRINTER, PRINTER_ANSWER = "How do I add the office printer on a Mac?", "Open System Settings, Printers, and press Add."
SECONDS = timedelta(seconds=15)


def test_a_question_typed_as_three_messages_is_one(room):
    parts = ["hi all", "my laptop stopped finding the office printer", "how do I add it again?"]
    posts = [room.say("ann", part, after=SECONDS) for part in parts]
    assert not is_answered(room.community, room.id, posts[0].key)
    room.say("bob", PRINTER_ANSWER, to=posts[2])

    assert room.offered() == {"\n".join(parts): [PRINTER_ANSWER]}
    assert {whole_question(room.community, room.id, post.key) for post in posts} == {"\n".join(parts)}
    assert is_answered(room.community, room.id, posts[0].key)


def test_interleaved_talk_without_reply_links_is_pulled_apart(room):
    room.say("ann", INVOICE)
    room.say("bob", PRINTER)
    room.say("carol", f"ann: {INVOICE_ANSWER}")
    room.say("dave", f"bob: {PRINTER_ANSWER}")
    assert room.offered() == {INVOICE: [f"ann: {INVOICE_ANSWER}"], PRINTER: [f"bob: {PRINTER_ANSWER}"]}


def test_in_a_quiet_chat_the_next_message_can_answer_without_naming_anyone(room):
    room.say("ann", INVOICE)
    room.say("bob", INVOICE_ANSWER, after=timedelta(minutes=20))
    room.say("carol", PRINTER, after=timedelta(hours=3))
    room.say("bob", PRINTER_ANSWER, after=timedelta(minutes=5))
    assert room.offered() == {INVOICE: [INVOICE_ANSWER], PRINTER: [PRINTER_ANSWER]}


def test_telegram_topics_do_not_mix(room):
    room.say("ann", INVOICE, topic="billing")
    room.say("bob", PRINTER, topic="office")
    room.say("carol", INVOICE_ANSWER, topic="billing")
    assert room.offered() == {INVOICE: [INVOICE_ANSWER], PRINTER: []}


def test_two_questions_in_a_row_keep_their_own_answers(room):
    first, second = room.say("ann", INVOICE), room.say("ann", PRINTER)
    room.say("bob", INVOICE_ANSWER, to=first)
    room.say("bob", PRINTER_ANSWER, to=second)
    assert room.offered() == {INVOICE: [INVOICE_ANSWER], PRINTER: [PRINTER_ANSWER]}


def test_a_new_question_inside_a_thread_starts_its_own(room):
    root = room.say("ann", INVOICE)
    room.say("bob", INVOICE_ANSWER, under=root)
    room.say("carol", PRINTER, under=root)
    room.say("bob", PRINTER_ANSWER, under=root)
    assert room.offered() == {INVOICE: [INVOICE_ANSWER], PRINTER: [PRINTER_ANSWER]}


def test_asking_back_and_following_up_start_nothing(room):
    root = room.say("ann", PRINTER)
    room.say("bob", "Which version of macOS do you have?", under=root)
    assert not is_answered(room.community, room.id, root.key)
    room.say("ann", "It's 14.2", under=root)
    room.say("bob", PRINTER_ANSWER, under=root)
    room.say("ann", "Do I have to restart afterwards?", under=root)
    assert room.offered() == {PRINTER: [PRINTER_ANSWER]}


def test_small_talk_and_announcements_are_no_threads(room):
    room.say("ann", "Good morning everyone!")
    news = room.say("bob", "We have released the new website today.")
    room.say("carol", "Nice, congratulations!", to=news)
    assert room.offered() == {}


def test_replies_that_came_before_their_question_join_it(room):
    question = room.post("ann", INVOICE)
    asked_back = room.post("bob", "Which plan are you on?", to=question)
    details = room.post("ann", "The business one", to=asked_back)
    room.say("bob", INVOICE_ANSWER, to=details)
    room.learn(details)
    room.learn(question, asked_back)
    assert room.offered() == {INVOICE: [INVOICE_ANSWER]}


def test_posts_without_dates_or_authors_are_learned(room):
    room.learn(Post("a", None, INVOICE, None), Post("b", None, INVOICE_ANSWER, None, reply_to="a"))
    assert room.offered() == {INVOICE: [INVOICE_ANSWER]}


def test_one_members_questions_on_one_subject_stay_apart(room):
    questions = [INVOICE, "How do I change the address on my invoices?", "Can I pay an invoice by bank transfer?"]
    posts = [room.say("ann", question) for question in questions]
    assert [whole_question(room.community, room.id, post.key) for post in posts] == questions
