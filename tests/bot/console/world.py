"""Two chats that share a FAQ, and a direct message. Mia moderates the studio and Ben the board; Olga is the owner.

Everything that Mia may not see holds the word "zanzibar", and everything in the direct message "timbuktu" too.
"""

import re
from datetime import UTC, datetime, timedelta

from fastapi.testclient import TestClient
from lxml import html
from sqlalchemy import select

from actions.pipeline import Pipeline
from bot.console.app import build_app
from bot.console.sign_in import make_link
from bot.settings import database_url
from knowledge import roles
from knowledge.audience import audience_of
from knowledge.community import Community
from knowledge.decision import Question
from knowledge.drafts import AnswerDraft, ThreadDraft
from knowledge.posts import Author
from knowledge.store import save_threads
from knowledge.tables.base import Base
from knowledge.tables.log import LoggedDecision, Outcome, Verdict
from knowledge.tables.sources import Chat, ChatState, Share, Source, SourceKind
from knowledge.tables.threads import Answer, Thread

MIA, BEN, OLGA = "slack:UMIA", "slack:UBEN", "slack:UOLGA"
STUDIO, BOARD, FAQ, DIRECT = 1, 2, 3, 4
KILN, KILN_ANSWER = "How do I book the kiln?", "Write your name on the sheet beside the kiln."
PARKING, PARKING_ANSWER = "Where can I park my car?", "Behind the building, in the yard."


class World:
    def __init__(self, home, shelf):
        self.now = datetime.now(UTC).replace(hour=12)
        self.community = Community(home, shelf, lambda: self.now, database_url())
        self.database = self.community.database
        self.pipeline = Pipeline(self.community)
        self.app = build_app(self.community, self.pipeline)
        with self.database.write() as session:
            for id_, key, kind, title in [
                (STUDIO, "slack:CSTUDIO", SourceKind.CHAT, "#studio"),
                (BOARD, "slack:CBOARD", SourceKind.CHAT, "#zanzibar-board"),
                (FAQ, "faq:handbook", SourceKind.FAQ, "Handbook"),
                (DIRECT, "slack:DDORA", SourceKind.DIRECT, "zanzibar timbuktu"),
            ]:
                session.add(source := Source(key=key, kind=kind, title=title))
                if id_ != FAQ:
                    session.add(Chat(source=source, state=ChatState.APPROVED))
                session.flush()
            session.add_all(Share(source_id=FAQ, chat_id=chat) for chat in (STUDIO, BOARD))
            roles.appoint(session, MIA, STUDIO, "moderator", name="Mia")
            roles.appoint(session, BEN, BOARD, "moderator", name="Ben zanzibar")
            roles.person_of(session, OLGA, "Olga").is_owner = True
        self.kiln = self.thread(STUDIO, KILN, KILN_ANSWER, days_ago=9)
        self.parking = self.thread(FAQ, PARKING, PARKING_ANSWER, days_ago=9)

    def thread(self, source_id, question, answer=None, *, days_ago=1, by="Bob", **details):
        at = self.now - timedelta(days=days_ago)
        author = Author(f"slack:{by}", by)
        answers = (AnswerDraft("a", answer, author, at + timedelta(minutes=5), **details),) if answer else ()
        draft = ThreadDraft(question, question, answers, asker=Author("slack:UANN", "Ann"), asked_at=at)
        [thread_id] = save_threads(self.community, source_id, [draft])
        return thread_id

    def log(self, chat_id, text, reason, best=None, *, members_say=None, days_ago=1):
        """Log a decision whose best candidate is that thread's answer."""
        with self.database.write() as session:
            row = LoggedDecision(
                chat_id=chat_id,
                message_key=text,
                asker_key="slack:UANN",
                decided_at=self.now - timedelta(days=days_ago),
                text=text,
                overheard=False,
                outcome=Outcome.ANSWER if reason == "same_question" else Outcome.SILENT,
                reason=reason,
                confidence=0.7,
                thread_id=best,
                answer_id=best and self.answer_id(best),
                act="question",
                scores={"threshold": 0.8},
                candidates=[{"thread_id": best, "score": 0.7}] if best else [],
            )
            if members_say is not None:
                row.verdicts = [
                    Verdict(person_key="slack:UANN", by_moderator=False, is_right=members_say, given_at=self.now)
                ]
            session.add(row)
        return row.id

    def rows(self, table, *conditions):
        with self.database.read() as session:
            return session.scalars(select(table).where(*conditions)).all()

    def answer_id(self, thread_id):
        return min(self.rows(Answer.id, Answer.thread_id == thread_id))

    def entry_id(self, thread_id):
        return self.rows(Thread.entry_id, Thread.id == thread_id)[0]

    def bot_says(self, text, chat_id=STUDIO):
        with self.database.read() as session:
            audience = audience_of(session, session.get(Chat, chat_id))
        decision = self.pipeline.decide(Question(text, audience))
        return decision.best.text if decision.outcome is Outcome.ANSWER else None

    def dump(self, *left_out):
        with self.database.read() as session:
            tables = (table for table in Base.metadata.sorted_tables if table.name not in left_out)
            return {table.name: session.execute(select(table).order_by(*table.primary_key)).all() for table in tables}

    def token(self, *person_key):
        return make_link(self.community, *person_key).partition("token=")[2]

    def visitor(self, *person_key):
        visitor = Visitor(self.app)
        page = visitor.post("/sign-in", data={"token": self.token(*person_key)})
        visitor.csrf = re.search(r'name="csrf" value="(\w+)"', page.text)[1]
        return visitor


class Visitor(TestClient):
    def send_form(self, path, files=None, **fields):
        return self.post(path, data={"csrf": self.csrf, "back": "/review", **fields}, files=files)

    def read(self, path, xpath="//main"):
        response = self.get(path)
        assert response.status_code == 200, response.text
        return found(response, xpath)

    def queue(self):
        return self.read("/review", "//li[@class='row']/input/@value")

    def undo(self, response):
        return self.send_form("/undo", record=found(response, "//*[@id='news']//input[@name='record']/@value"))


def found(response, xpath):
    nodes = html.fromstring(response.text).xpath(xpath)
    return [node if isinstance(node, str) else " ".join(node.text_content().split()) for node in nodes]
