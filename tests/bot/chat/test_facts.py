from knowledge.facts.search import FactSearch
from knowledge.importers.options import ImportOptions
from knowledge.tables.facts import Fact, FactVerdict
from knowledge.tables.messages import Message
from tests.knowledge.facts.company import TABLE, import_text

SAID = "Priya owns quokka-relay"


def test_a_reply_cites_the_table_and_the_chat_and_follows_a_deletion(scene):
    room = scene.group()
    import_text(scene.community, "facts.csv", TABLE, options=ImportOptions(share=("all",)))
    said = room.say(scene.bob, SAID)
    scene.settle()
    FactSearch(scene.community).run()
    [fact], [message] = scene.rows(Fact, Fact.message_id > 0), scene.rows(Message, Message.text == SAID)
    with scene.database.write() as session:
        session.add(FactVerdict(source_id=message.source_id, claim=fact.claim, wording=fact.wording, is_right=True))

    reply = scene.ask(room, scene.cat, "which services does Priya own?")
    assert "search-indexer, quokka-relay" in reply.text
    assert all(part in reply.text for part in ("facts.csv", SAID, "Bob"))

    room.delete(said)
    scene.settle()
    again = scene.ask(room, scene.ann, "what does Priya own?")
    assert "search-indexer" in again.text
    assert "quokka" not in reply.text + again.text
