"""Give the demo an invented month of chat, learned and decided by the real pipeline, for the console to show."""

import random
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path

from sqlalchemy import select

from actions.pipeline import Pipeline
from knowledge.audience import audience_of
from knowledge.community import Community
from knowledge.decision import Decision, Question
from knowledge.decision_log import give_verdict, log_decision
from knowledge.learning.chat import learn_posts
from knowledge.posts import Author, Post
from knowledge.tables.delivery import Delivery, Outgoing, Purpose
from knowledge.tables.log import Outcome
from knowledge.tables.sources import Chat, ChatState, Mode, Source, SourceKind

_MEMBERS = ("Amara", "Bruno", "Chen", "Dalia", "Emil", "Farah", "Gus", "Hana", "Ivo", "Jun", "Keira", "Luca")
_HELPERS = {"pottery": ("Ines", "Ines", "Tomas", "Priya"), "woodwork": ("Walter", "Walter", "Noor", "Sam")}
_THANKS = ("Thanks, that worked!", "Perfect, thank you!", "Great, that answers it. Thanks!")


@dataclass(frozen=True)
class _Topic:
    """demo_history.toml explains the fields."""

    asked: Sequence[str]
    answer: str | None = None
    near_miss: str | None = None
    later: str | None = None
    by: str | None = None
    days_ago: int | None = None
    outdated: bool = False


@dataclass(frozen=True)
class _Asking:
    topic: _Topic
    post: Post
    replies: Sequence[Post]


def make_history(community: Community, pipeline: Pipeline) -> None:
    """Add two approved chats with their log, and one that waits for approval."""
    chance, now = random.Random(7), community.clock()
    script = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    for name, topics in script.items():
        chat = _add_chat(community, name, state=ChatState.APPROVED, mode=Mode.AUTO)
        askings = [each for topic in topics for each in _act_out(_Topic(**topic), _HELPERS[name], chance, now)]
        askings.sort(key=lambda asking: asking.post.key)
        posts = sorted((post for each in askings for post in (each.post, *each.replies)), key=lambda post: post.key)
        thread_ids = learn_posts(community, chat.id, posts)
        with community.database.read() as session:
            audience = audience_of(session, session.get_one(Chat, chat.id))
        for asking in askings:
            question = Question(asking.post.text, audience, overheard=chance.random() < 0.4, as_of=asking.post.sent_at)
            _log(community, chat, asking, question, pipeline.decide(question), chance)
        pipeline.group_duplicates(thread_ids)
    _add_chat(community, "open-evenings", anyone_can_join=True)
    with community.database.write() as session:
        if latest := session.scalar(select(Outgoing).order_by(Outgoing.created_at.desc())):
            latest.state = Delivery.UNCONFIRMED


def _add_chat(community: Community, name: str, **settings: object) -> Chat:
    chat = Chat(source=Source(key=f"demo:{name}", kind=SourceKind.CHAT, title=f"#{name} (invented)"), **settings)
    with community.database.write() as session:
        session.add(chat)
    return chat


def _act_out(topic: _Topic, helpers: Sequence[str], chance: random.Random, now: datetime) -> Iterator[_Asking]:
    texts = [*topic.asked, *filter(None, [topic.near_miss])]
    first = topic.days_ago or chance.uniform(5 * len(texts) - 4, 29)
    ages = [first, *sorted((chance.uniform(0.2, min(first, 29) - 0.5) for _ in texts[1:]), reverse=True)]
    answers = {len(topic.asked) - 1: topic.later, 0: topic.answer}
    for number, (text, age) in enumerate(zip(texts, ages, strict=True)):
        asker, asked_at = chance.choice(_MEMBERS), now - timedelta(days=age)
        post, replies = _post(asker, text, asked_at), []
        if answer := answers.get(number):
            answered_at = asked_at + timedelta(minutes=min(chance.lognormvariate(3.4, 1.2), 240))
            replies.append(_post(topic.by or chance.choice(helpers), answer, answered_at, post.key))
            if len(topic.asked) > 1:
                replies.append(_post(asker, chance.choice(_THANKS), answered_at + timedelta(minutes=9), post.key))
        yield _Asking(topic, post, replies)


def _post(name: str, text: str, sent_at: datetime, thread_key: str | None = None) -> Post:
    return Post(f"{sent_at.timestamp():.6f}", Author(f"demo:{name}", name), text, sent_at, thread_key)


def _log(
    community: Community, chat: Chat, asking: _Asking, question: Question, decision: Decision, chance: random.Random
) -> None:
    """Log the decision and, if the bot spoke, its reply and what the asker made of that."""
    post, topic = asking.post, asking.topic
    assert post.author and post.sent_at
    at = post.sent_at + timedelta(seconds=30 if question.overheard else 2)
    with community.database.write() as session:
        row = log_decision(
            session, question, decision, at, chat_id=chat.id, message_key=post.key, asker_key=post.author.key
        )
        if decision.outcome is not Outcome.ANSWER or decision.best is None:
            return
        reply = {"key": f"demo:{row.id}", "chat_key": chat.source.key, "created_at": at, "due_at": at, "sent_at": at}
        session.add(Outgoing(purpose=Purpose.ANSWER, state=Delivery.SENT, decision_id=row.id, **reply))
        is_reported = topic.outdated and post.text == topic.asked[1]
        is_misread = post.text == topic.near_miss
        if is_reported or is_misread or (not topic.outdated and chance.random() < 0.65):
            give_verdict(
                session, row, post.author.key, at, is_right=not (is_reported or is_misread), by_moderator=False
            )
