from bot.importing import import_paths
from knowledge.decision import Question
from knowledge.decision_log import log_decision
from knowledge.importers.options import ImportOptions
from tests.bot.console.world import STUDIO, found
from tests.knowledge.stocking import ask

ASKED = "Who is the treasurer?"


def test_try_it_and_the_log_show_the_short_answer_and_its_sentence(world, mia, tmp_path):
    (tmp_path / "club.md").write_text("# Club\n\nThe treasurer is Vera Holm. Meetings are never long.")
    import_paths(world.community, [tmp_path / "club.md"], ImportOptions(("all",)))
    decision = ask(world.community, ASKED)
    with world.community.database.write() as session:
        log_decision(session, Question(ASKED, None), decision, world.community.clock(), chat_id=STUDIO)

    [bubble] = found(mia.send_form("/try", text=ASKED, chat_id=STUDIO), "//div[@class='bubble']")
    quoted, passage = mia.read("/log", "//article[contains(@class, 'card')]")

    assert bubble.startswith("Vera Holm From Club The treasurer is Vera Holm. club.md")
    assert quoted.startswith("Vera Holm") and quoted.endswith("The treasurer is Vera Holm.")
    assert "Meetings are never long." in passage
    assert "A document answers it." in mia.read("/log")[0]
    assert "Tuning learns" not in mia.read("/log")[0]
