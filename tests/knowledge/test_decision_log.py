from knowledge.decision import Question
from knowledge.decision_log import log_decision
from tests.knowledge.stocking import ask


def test_a_secret_in_a_question_is_not_logged(community):
    text = "Why can't I connect to postgres://app:hunter2secret@db.example.org/app?"
    decision = ask(community, text)
    with community.database.write() as session:
        row = log_decision(session, Question(text, None), decision, community.clock())
    assert "hunter2secret" not in row.text
    assert "db.example.org" in row.text
