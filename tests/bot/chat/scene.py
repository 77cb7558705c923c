"""The bot on a fake platform, through the real SDK. Its duties run in the test's thread, so nothing is waited for."""

from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

from sqlalchemy import select

from bot.chat import outbox
from bot.chat.citing import follow_messages
from bot.chat.context import Bot
from bot.chat.sender import Sender
from bot.chat.settings import ChatSettings
from bot.chat.worker import Worker
from bot.service import receiving, recover
from bot.settings import database_url
from knowledge import roles, sources
from knowledge.community import Community
from knowledge.drafts import AnswerDraft, ThreadDraft
from knowledge.posts import Author
from knowledge.store import save_threads
from knowledge.tables.log import LoggedDecision
from knowledge.tables.sources import Source, SourceKind

QUESTION = "How do I reset my password?"
REWORDED = "How can I reset my password?"
ANSWER = "Open Settings, choose Security and press Reset password. The link arrives by email."
UNRELATED = "Where can I park my bicycle?"


class Scene:
    """Olga is the owner. Ann, Bob and Cat are members."""

    def __init__(self, fake, home, shelf):
        self.fake, self.ahead = fake, timedelta()
        fake.clock = self.now
        self.community = Community(home, shelf, self.now, database_url())
        self.database = self.community.database
        self.bot = Bot(self.community, [fake.platform()], ChatSettings())
        self.olga, self.ann, self.bob, self.cat = map(fake.person, ("Olga", "Ann", "Bob", "Cat"))
        self.everyone = (self.olga, self.ann, self.bob, self.cat)
        with self.database.write() as session:
            roles.person_of(session, self.olga.key).is_owner = True
        fake.direct(self.olga)
        self.restart()

    def now(self):
        return datetime.now(UTC) + self.ahead

    def restart(self):
        recover(self.bot)
        self.worker, self.sender = Worker(self.bot), Sender(self.bot, self.bot.platforms[self.fake.name])

    def configure(self, **settings):
        self.bot.settings = ChatSettings(**settings)

    def think(self):
        """Handle every event, but send nothing."""
        self.fake.settle()
        self.bot.lobby.let_in()
        while self.worker.step():
            pass

    def settle(self, **time_passes):
        """Do all that is due, before and after the time passes, and return the messages that the bot sent."""
        seen = len(self.fake.sent)
        for step in (timedelta(**time_passes), timedelta()):
            self.think()
            outbox.follow_changes(self.database)
            follow_messages(self.database)
            while self.sender.step():
                pass
            self.ahead += step
        return self.fake.sent[seen:]

    def group(self, title="help", *members, mode=None, **traits):
        room = self.fake.group(title, *(members or self.everyone), **traits)
        room.command(self.olga, "approve")
        if mode:
            room.command(self.olga, f"mode {mode}")
        self.settle()
        return room

    def ask(self, room, person, text=REWORDED, **options):
        """Return the bot's one reply, or None."""
        self.settle()
        room.say(person, text, mention=not room.is_direct, **options)
        return only(self.settle())

    def overhear(self, room, person, text=QUESTION, **options):
        room.say(person, text, **options)
        return only(self.settle(seconds=30))

    def command(self, room, person, text, on=None):
        self.settle()
        room.command(person, text, on=on)
        return only(self.settle())

    def press(self, room, person, message, label):
        room.press(person, message, label)
        return only(self.settle())

    def talk(self, room, question=QUESTION, answer=ANSWER):
        """Ann asks, Bob answers and Ann thanks him. Return the first two messages."""
        asked = room.say(self.ann, question)
        answered = room.say(self.bob, answer, reply_to=asked)
        room.say(self.ann, "Thanks, that worked!", reply_to=answered)
        self.settle(minutes=15)
        return asked, answered

    def store(self, key, question=QUESTION, answer=ANSWER, *, share=None, kind=SourceKind.FAQ, **details):
        """Put an answer by Dora into a source, as an import does."""
        with self.database.write() as session:
            source = sources.source_with_key(session, key) or Source(key=key, kind=kind, title=key)
            session.add(source)
            session.flush()
            if share:
                sources.share(session, source, share)
        draft = AnswerDraft("a", answer, Author("forum:dora", "Dora"), **details)
        return save_threads(self.community, source.id, [ThreadDraft(question, question, (draft,))])

    def rows(self, table, *conditions):
        with self.database.read() as session:
            return session.scalars(select(table).where(*conditions)).all()

    def last_reason(self):
        return max(self.rows(LoggedDecision), key=lambda row: row.id).reason


def only(messages):
    assert len(messages) <= 1, messages
    return messages[0] if messages else None


@contextmanager
def staged(fake_type, home, shelf):
    with fake_type() as fake:
        scene = Scene(fake, home, shelf)
        with scene.community, receiving(scene.bot):
            yield scene
