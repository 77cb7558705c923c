from dataclasses import replace

from knowledge.learning.chat import forget_author
from knowledge.learning.fitting import fit_ranker
from knowledge.learning.forum import Topic, learn_topics

TITLE = "How should I store beer?"
ANSWER = "Keep the bottles upright in a cool, dark cellar, because light spoils beer."


def learn(room, *replies):
    topic = Topic(TITLE, room.post("ann", "I bought more than I can drink."), replies)
    learn_topics(room.community, room.id, [topic])
    return topic


def test_acceptance_and_votes_decide_on_a_qa_site(room):
    plain = room.post("bob", "The site is down right now, see https://example.org and try again later.", votes=0)
    liked, disliked = room.post("carol", ANSWER, votes=40), room.post("dave", "In the sun.", votes=-1)
    accepted = room.post("eve", "In the fridge.", votes=2, accepted=True, licence="CC BY-SA 4.0")
    learn(room, plain, liked, disliked, accepted)
    assert room.offered() == {TITLE: [accepted.text, liked.text, plain.text]}
    assert room.answer(accepted).licence == "CC BY-SA 4.0"


def test_the_ranker_decides_where_there_are_no_votes(room):
    chatter = room.post("bob", "haha, just invite me over")
    learn(room, chatter, room.post("carol", "What kind of beer is it?"), room.post("dave", ANSWER))
    assert room.offered() == {TITLE: [ANSWER]}


def test_a_newer_dump_updates_a_topic_and_the_same_one_changes_nothing(room):
    topic = learn(room, room.post("bob", ANSWER, votes=1))
    assert learn_topics(room.community, room.id, [topic]) == []
    learn_topics(room.community, room.id, [replace(topic, replies=(replace(topic.replies[0], votes=-3),))])
    assert room.offered() == {TITLE: []}


def test_forgetting_the_asker_deletes_the_topic_and_makes_no_reply_a_question(room):
    topic = learn(room, room.post("bob", "How long does a bottle of stout keep in a cellar?"))
    forget_author(room.community, "test:ann")
    learn_topics(room.community, room.id, [topic])
    assert room.offered() == {}


def test_a_fitted_ranker_takes_effect(room):
    preferred = "You can put it in the fridge."
    topics = [
        Topic(TITLE, room.post("ann", ""), (room.post("bob", ANSWER), room.post("carol", preferred))) for _ in range(30)
    ]
    learn_topics(room.community, room.id, topics)
    assert room.offered()[TITLE][0] == ANSWER
    good = [room.answer(topic.replies[1]).id for topic in topics]
    assert fit_ranker(room.community, good[:19]) is None

    fit = fit_ranker(room.community, good)
    assert (fit.before, fit.after, fit.is_kept) == (0.5, 1.0, True)
    assert room.offered() == {TITLE: [preferred]}
    assert not fit_ranker(room.community, good).is_kept
