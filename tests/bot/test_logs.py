"""What a real `serve` writes when it says all that it can."""

import re

import httpx
from sqlalchemy import select

from bot.console.sign_in import make_link
from knowledge import sources
from knowledge.tables.delivery import Delivery, Incoming, Outgoing, Step
from knowledge.tables.sources import Chat, ChatState
from tests.bot.chat.scene import ANSWER, REWORDED
from tests.bot.test_action_server import call
from tests.bot.test_serve import add_faq, serving
from tests.fakes.slack import FakeSlack
from tests.fakes.telegram import FakeTelegram
from tests.postgresql import Server

ACTION_TOKEN = "quokka-token-for-the-actions"


def test_the_log_and_the_metrics_hold_no_text_name_or_secret(community, tmp_path):
    def rows(table, *conditions):
        with community.database.read() as session:
            return session.scalars(select(table).where(*conditions)).all()

    add_faq(community)
    log, settings = tmp_path / "log", {"LOG_LEVEL": "debug", "MONITOR_PORT": "0"}
    settings |= {"ACTION_TOKEN": ACTION_TOKEN, "ACTION_SOURCES": "1"}
    with FakeTelegram() as telegram, FakeSlack() as slack, httpx.Client(trust_env=False, timeout=60) as browser:
        rooms = [fake.group("Quokka fans", fake.person("Quokka Ann")) for fake in (telegram, slack)]
        with community.database.write() as session:
            for room in rooms:
                session.add(Chat(source=sources.chat_source(session, room.key), state=ChatState.APPROVED))
            unreadable = {"event": {"kind": "said", "post": "quokka"}, "chat_key": rooms[0].key, "step": Step.RESPOND}
            session.add(Incoming(key="1", received_at=community.clock(), due_at=community.clock(), **unreadable))

        with serving(log, telegram, slack, **{f"ASKEDBEFORE_{k}": v for k, v in settings.items()}) as process:
            for room in rooms:
                [ann] = room.members
                room.fake.fail("send", 500)
                room.say(ann, "Where is my quokka? My password is Quokka-77!", mention=True)
                room.edit(said := room.say(ann, "/quokka {\0"), "Two quokkas")
                room.delete(said)
                room.command(ann, "quokka")
                room.say(ann, REWORDED, mention=True)
                room.fake.wait(lambda room=room: any(reply.quote == ANSWER for reply in room.replies))

            console, token = make_link(community).split("/sign-in?token=")
            browser.get(f"{console}/sign-in", params={"token": token})
            browser.post(f"{console}/sign-in", data={"token": token})
            assert browser.get(f"{console}/entries", params={"q": "quokka"}).status_code == 200
            for body, status in ((call("Is it a quokka?"), 200), ("quokka", 400)):
                called = browser.post(f"{console}/rasa/webhook", params={"token": ACTION_TOKEN}, json=body)
                assert called.status_code == status
            monitor = "http://127.0.0.1:{}".format(*re.findall(r"metrics are on port (\d+)", log.read_text()))
            assert browser.get(f"{monitor}/ready").status_code == 200
            metrics = browser.get(f"{monitor}/metrics").text
            process.terminate()
            written = process.greeting + process.stdout.read() + log.read_text() + metrics

    assert rows(Outgoing, Outgoing.state == Delivery.UNCONFIRMED) and "ValidationError" in written
    secrets = (
        telegram.token,
        slack.token,
        slack.app_token,
        token,
        browser.cookies["askedbefore_session"],
        Server.password,
    )
    assert [each for each in (*secrets, "quokka", "password", "Security") if each.lower() in written.lower()] == []
