from knowledge.audit import OPERATOR
from knowledge.curation import Curator
from knowledge.drafting.choosing import start_round
from knowledge.drafting.reviewing import accept
from knowledge.drafting.writing import draft_in_background
from knowledge.tables.drafting import Draft
from knowledge.tables.sources import Source
from knowledge.tables.threads import Phrasing

POST = "From March on, the annual membership costs 240 euros. Members pay it at the front desk, by card or in cash."


def test_an_owners_announcement_answers_its_drafted_question_until_it_is_edited(scene):
    room, community = scene.group(), scene.community
    post = room.say(scene.olga, POST)
    scene.settle(minutes=15)
    [chat_id] = scene.rows(Source.id, Source.key == room.key)
    start_round(community, chat_id)
    assert draft_in_background(community)
    question = scene.rows(Draft)[0].question
    assert not scene.ask(room, scene.ann, question).quote

    with scene.database.read() as session:
        accept(Curator(community, OPERATOR, {chat_id}), session.get_one(Draft, 1), question)
    reply = scene.ask(room, scene.cat, question)
    assert reply.quote == POST and "From an announcement" in reply.text and "Olga" in reply.text
    assert question not in reply.text and "Asked before" not in reply.text

    room.edit(post, "The fees are still to be decided.")
    scene.settle(minutes=1)
    assert "240" not in reply.text
    assert scene.rows(Draft) == scene.rows(Phrasing, Phrasing.origin == "generated") == []
