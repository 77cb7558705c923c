from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from sqlalchemy import select

from knowledge.learning.chat import learn_posts
from knowledge.posts import Author, Post
from knowledge.ranking import offerable, ranked
from knowledge.tables.people import Person, Role
from knowledge.tables.sources import Source, SourceKind
from knowledge.tables.threads import Answer, Thread


class Room:
    """A chat in which people say things, a minute apart unless told otherwise."""

    def __init__(self, community):
        self.community = community
        self.now = datetime(2026, 3, 2, 9, tzinfo=UTC)
        self._keys = count(1)
        with community.database.write() as session:
            session.add(source := Source(key="test:room", kind=SourceKind.CHAT, title="room"))
        self.id = source.id

    def post(self, name, text, to=None, under=None, after=timedelta(minutes=1), is_bot=False, **fields):
        self.now += after
        author = Author(f"test:{name}", name, is_bot)
        return Post(str(next(self._keys)), author, text, self.now, under and under.key, to and to.key, **fields)

    def say(self, *arguments, **fields):
        post = self.post(*arguments, **fields)
        self.learn(post)
        return post

    def learn(self, *posts, import_id=None):
        return learn_posts(self.community, self.id, posts, import_id)

    def appoint(self, name, **role):
        with self.community.database.write() as session:
            session.merge(Person(key=f"test:{name}"))
            session.flush()
            session.add(Role(person_key=f"test:{name}", chat_id=self.id, **role))

    def settle(self, *names):
        """Make them long-standing members."""
        self.learn(*(self.post(name, "hi", after=timedelta(days=3)) for _ in range(3) for name in names))
        self.now += timedelta(days=3)

    def offered(self):
        """Each question, with the texts that the bot may offer for it, best first."""
        with self.community.database.read() as session:
            allowed = set(session.scalars(select(Answer).where(offerable(self.now))))
            return {
                thread.question: [answer.text for answer in ranked(thread.answers) if answer in allowed]
                for thread in session.scalars(select(Thread))
            }

    def answer(self, post):
        with self.community.database.read() as session:
            return next(each for each in session.scalars(select(Answer)) if post.key in each.message_keys)


@pytest.fixture
def room(community):
    return Room(community)
