import random
import re
from dataclasses import replace

import pytest

from bot.labelled import read_labels
from knowledge.confidence import calibration_of, shipped_calibration, store_calibration
from knowledge.decision import Question
from knowledge.decision_log import give_verdict, log_decision
from knowledge.errors import InputError
from knowledge.tuning import Case, judged_cases, tune
from tests.knowledge.stocking import FAQ, answer_to, ask, stock

SHIPPED = shipped_calibration("english")


def cases(is_right):
    """A community in which a match is right or wrong by its shipped confidence."""
    chance = random.Random(0)
    for n in range(300):
        signals = {name: 0.0 for factor in SHIPPED.verified.factors for name in factor if name != "bias"}
        signals |= {"word_for_word": 0.0, "cosine": 0.8, "words": 0.5, "answer": 1.0, "vote": chance.uniform(-0.5, 1.5)}
        yield Case(str(n), signals, is_right(SHIPPED.probability(signals)), [])


def test_a_community_whose_unsure_matches_are_right_gets_more_answers():
    tuning = tune(SHIPPED, list(cases(lambda confidence: confidence > 0.4)))
    assert tuning.after.right > 1.3 * tuning.before.right
    assert tuning.after.wrong <= 2
    assert tuning.calibration != SHIPPED


def test_the_old_model_stays_when_the_new_one_is_no_better():
    assert tune(SHIPPED, list(cases(lambda confidence: confidence >= SHIPPED.threshold))).calibration == SHIPPED


def test_too_few_verdicts_are_refused_with_their_number():
    with pytest.raises(InputError, match="There are 10, of which 10 right"):
        tune(SHIPPED, list(cases(lambda _: True))[:10])


def test_a_stored_calibration_decides_the_next_question(community):
    stock(community)
    assert answer_to(community, "how can i reset my password")
    with community.database.write() as session:
        store_calibration(session, replace(SHIPPED, threshold=0.999))
        assert calibration_of(session, "multilingual") == shipped_calibration("multilingual")
    assert answer_to(community, "how can i reset my password") is None


def test_a_moderator_overrules_members(community):
    stock(community)
    text, now = "how can i reset my password", community.clock()
    decision = ask(community, text)
    with community.database.write() as session:
        row = log_decision(session, Question(text, None), decision, now)
        for person in ("ann", "bob"):
            give_verdict(session, row, person, now, is_right=False, by_moderator=False)
        give_verdict(session, row, "mod", now, is_right=True, by_moderator=True)
    with community.database.read() as session:
        [case] = judged_cases(session, "english")
        assert judged_cases(session, "multilingual") == []
    assert case.is_right
    assert [right for _, right in case.candidates] == [True, False, False, False, False]


def test_a_labelled_file_names_entries_by_answer_or_question_or_none(community, tmp_path):
    stock(community)
    path = tmp_path / "labels.csv"
    path.write_text("Question;Answer\nwhen open;nine to five.\nhours?;What are the office opening hours?\nweather;\n")
    best = ask(community, "What are the office opening hours?").best
    with community.database.read() as session:
        assert read_labels(session, path).right == {
            "when open": {(best.entry_id, best.answer_id)},
            "hours?": {(best.entry_id, None)},
            "weather": set(),
        }
        path.write_text("question,answer\nwhen open,Never\n")
        with pytest.raises(InputError, match="line 2: 'Never'"):
            read_labels(session, path)


def test_tune_reports_before_and_after_on_a_labelled_file(community, cli, tmp_path):
    stock(community)
    rows = [
        f'{opening} {question},"{answer}"' for question, answer in FAQ.items() for opening in ("so", "ok", "and", "but")
    ]
    rows += [
        f"How do I {verb} my {thing}?,"
        for verb in ("sell", "paint", "lock")
        for thing in ("car", "bike", "boat", "shed")
    ]
    (tmp_path / "labels.csv").write_text("\n".join(["question,answer", *rows]))
    result = cli("tune", tmp_path / "labels.csv")
    assert result.returncode == 0, result.stderr
    assert re.search(r"before +[1-9]\d* right, 0 wrong.*\n +after +\d+ right", result.stdout)
