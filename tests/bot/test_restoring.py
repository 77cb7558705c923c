"""`backup` and `restore`, around a chat."""

import gzip
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from sqlalchemy import select
from typer.testing import CliRunner

from bot import restoring
from bot.chat.backfill import Backfill
from bot.chat.presence import SERVE, present
from bot.chat.quizzing import make_quiz
from bot.chat.referrals import refer_unanswered
from bot.cli.main import build_app
from bot.console.digest import send_digests
from bot.console.sign_in import make_link
from bot.settings import database_url
from knowledge import roles, sources
from knowledge.backups import back_up
from knowledge.community import Community
from knowledge.database import Database
from knowledge.errors import InputError
from knowledge.moving import copy_all
from knowledge.tables.console import ConsoleToken, DigestReader
from knowledge.tables.log import LoggedDecision
from knowledge.tables.messages import Message
from knowledge.tables.quizzes import QuizRequest
from knowledge.tables.sources import Chat, ChatState, Source
from tests.bot.chat.scene import ANSWER, REWORDED, staged
from tests.fakes.slack import FakeSlack
from tests.knowledge.stocking import FAQ, add_source, answer_to, stock

on_both = pytest.mark.databases("sqlite", "postgresql")


@pytest.fixture
def scene(home, shelf):
    with staged(FakeSlack, home, shelf) as scene:
        yield scene


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "backup.db"


@pytest.fixture
def restore(home, shelf, backup):
    def run(path=backup, keep="kept.db", undelete=False):
        return restoring.restore(
            path, backup.parent / keep, home, database_url(), shelf, undelete=undelete, regrant=False
        )

    return run


def run(*arguments):
    return (
        CliRunner().invoke(build_app(["backup", "restore"]), list(map(str, arguments)), catch_exceptions=False).output
    )


def titles(home, shelf):
    with Community(home, shelf, url=database_url()) as community, community.database.read() as session:
        return sorted(session.scalars(select(Source.title)))


def texts(scene):
    return [message.text for message in scene.rows(Message)]


def lose_everything(scene, tmp_path):
    with closing(Database(tmp_path / "empty/askedbefore.db")) as empty:
        copy_all(empty, scene.database, replace=True)


@on_both
def test_a_restore_brings_answers_back_and_can_be_undone(community, home, shelf, tmp_path):
    folder = tmp_path / "backups"
    stock(community)
    make_link(community)
    backup = run("backup", f"{folder}/").strip()
    later_id = add_source(community, "later")

    said = run("restore", backup)

    [kept] = folder.glob("before-restore-*.db")
    assert str(kept) in said and titles(home, shelf) == ["faq"]
    with Community(home, shelf, url=database_url()) as restored:
        assert answer_to(restored, "How can I reset my password?") == FAQ["How do I reset my password?"]
        assert add_source(restored, "new") > later_id
        with restored.database.read() as session:
            assert not session.scalars(select(ConsoleToken)).all()
    run("restore", kept, "--keep", tmp_path)
    assert titles(home, shelf) == ["faq", "later"]
    assert not list((home / "expiring").iterdir())


@on_both
def test_the_first_releases_database_restores_on_a_new_machine(home, shelf, backup, restore):
    with closing(sqlite3.connect(backup)) as connection:
        connection.executescript((Path(__file__).parents[1] / "releases/0001.sqlite.sql").read_text("utf-8"))
        stored = sorted(title for [title] in connection.execute("SELECT title FROM sources"))
    before = backup.read_bytes()

    assert not restore().has_kept

    assert titles(home, shelf) == stored != []
    assert backup.read_bytes() == before


def test_a_folder_without_a_database_is_not_backed_up(backup):
    with pytest.raises(InputError, match="There is no database"):
        run("backup", backup)


@pytest.mark.parametrize("is_lost", [False, True])
def test_nothing_is_said_twice(scene, backup, restore, tmp_path, is_lost):
    room, overheard_in = scene.group(), scene.group("auto", mode="auto")
    scene.store("faq", share="all")
    Backfill(scene.bot).step()
    with scene.database.write() as session:
        session.add(DigestReader(person_key=scene.olga.key, due_at=scene.now()))
    first = scene.ask(room, scene.ann)
    room.say(scene.bob, REWORDED, mention=True)
    overheard_in.say(scene.ann, REWORDED)
    scene.think()
    room.say(scene.cat, REWORDED, mention=True)
    room.press(scene.ann, first, "Helpful")
    scene.fake.settle()
    back_up(scene.database, backup)
    room.say(scene.olga, REWORDED, mention=True)
    send_digests(scene.community)
    assert len(scene.settle(seconds=30)) == 6
    last_id = max(row.id for row in scene.rows(LoggedDecision))
    scene.ahead = timedelta()
    if is_lost:
        lose_everything(scene, tmp_path)

    restore()

    scene.restart()
    backfill = Backfill(scene.bot)
    while backfill.step():
        send_digests(scene.community)
    assert scene.settle(seconds=30) == []
    assert texts(scene).count(REWORDED) == 5
    answer = scene.ask(room, scene.ann)
    assert answer.quote == ANSWER and int(answer.buttons["Wrong"].split()[1]) > last_id


@pytest.mark.parametrize("is_queued", [False, True])
def test_a_referral_and_a_quiz_from_before_stay_unsent(scene, backup, restore, tmp_path, is_queued):
    def goes_unanswered(question):
        room.say(scene.cat, question)
        scene.settle(minutes=61)

    def referred():
        refer_unanswered(scene.bot)
        return [message.quote for message in scene.settle()]

    scene.ahead = -timedelta(hours=2)
    room = scene.group()
    scene.talk(room)
    scene.fake.direct(scene.bob)
    scene.command(room, scene.bob, "expert on")
    scene.command(room, scene.cat, "quiz gardening")
    goes_unanswered(before := "Why does the password reset link not arrive?")
    if is_queued:
        refer_unanswered(scene.bot)
    back_up(scene.database, backup)
    assert referred() == [before] and scene.rows(QuizRequest)
    lose_everything(scene, tmp_path)
    scene.ahead = timedelta()

    restore()

    scene.restart()
    assert not make_quiz(scene.bot) and referred() == []
    goes_unanswered(after := "How often can I reset a password?")
    assert referred() == [after]


def grants(community):
    with community.database.read() as session:
        shown = {each.title: sources.visibility(session, each) for each in session.scalars(select(Source))}
        titled = {title: roles.holders(session, 1, title) for title in ("moderator", "expert")}
        return shown | titled | {"owners": roles.owners(session)}


@on_both
def test_what_was_taken_away_since_comes_back_only_on_request(community, backup, tmp_path):
    def change_shares(change, **readers):
        for key, chats in readers.items():
            for chat in chats:
                change(session, sources.find_source(session, key), chat)

    stays, leaves = "slack:CSTAYS", "slack:CLEAVES"
    with community.database.write() as session:
        for key in (stays, leaves):
            session.add(Chat(source=sources.chat_source(session, key), state=ChatState.APPROVED))
    ids = {key: add_source(community, key) for key in ("same", "fewer", "narrowed", "widened", "removed")}
    with community.database.write() as session:
        both = [stays, leaves]
        change_shares(sources.share, same=["all"], fewer=both, narrowed=["all"], widened=[stays], removed=[stays])
        for key in ("slack:UANN", "slack:UBOB"):
            roles.person_of(session, key).is_owner = True
            roles.appoint(session, key, 1, "moderator")
        roles.appoint(session, "slack:UANN", 1, "expert")
    back_up(community.database, backup)
    before = grants(community)
    sources.remove_source(community, ids["removed"])
    with community.database.write() as session:
        change_shares(sources.unshare, fewer=[leaves], narrowed=["all"])
        change_shares(sources.share, narrowed=[stays], widened=["all"])
        session.get(Chat, 2).state = ChatState.LEFT
        roles.person_of(session, "slack:UBOB").is_owner = False
        roles.appoint(session, "slack:UBOB", 1, "moderator", holds=False)
        roles.appoint(session, "slack:UANN", 1, "expert", holds=False)
    since = grants(community)

    said = run("restore", backup, "--keep", tmp_path / "first.db")

    assert grants(community) == since | {"widened": stays, "removed": sources.NO_CHAT}
    assert said.count("\n  ") == 7 and f"the share of fewer (source {ids['fewer']}) with {leaves}\n" in said
    run("restore", backup, "--regrant")
    assert grants(community) == before


@pytest.mark.parametrize("remains", ["database", "file"])
def test_a_forgotten_member_stays_forgotten(scene, backup, restore, home, tmp_path, remains):
    room = scene.group()
    scene.talk(room)
    back_up(scene.database, backup)
    scene.command(room, scene.bob, "forgetme confirm")
    if remains == "file":
        lose_everything(scene, tmp_path)
    else:
        (home / "forgotten.txt").unlink()

    restore(undelete=True)

    assert ANSWER not in texts(scene) and "Thanks, that worked!" in texts(scene)
    assert not any(ANSWER.encode() in path.read_bytes() for path in home.rglob("*") if path.is_file())


@pytest.mark.parametrize("undelete", [False, True])
def test_a_deleted_message_comes_back_only_on_request(scene, backup, restore, undelete):
    room = scene.group()
    _, answered = scene.talk(room)
    back_up(scene.database, backup)
    room.delete(answered)
    scene.settle()

    restore(undelete=undelete)

    assert (ANSWER in texts(scene)) == undelete


@on_both
def test_it_is_refused_while_anything_runs(community, home, shelf, backup, restore):
    back_up(community.database, backup)
    add_source(community, "present")
    workers = {"worker-1": "A worker"} if database_url() else {}

    for name, who in {SERVE: "`askedbefore serve`", "import": "An import", **workers}.items():
        with present(community.database, name, lambda: None), pytest.raises(InputError, match=f"{who} is running"):
            restore()

    assert titles(home, shelf) == ["present"]


def changed(path, statement):
    """As a live database would be, which has no checksum."""
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(f"PRAGMA journal_mode = WAL; {statement}")


def zero_middle(path):
    changed(path, "")
    whole = path.read_bytes()
    path.write_bytes(whole[:8192] + bytes(40960) + whole[49152:])


FAULTS = {
    "is not a SQLite file": lambda path: path.write_bytes(gzip.compress(path.read_bytes())),
    "is damaged": zero_middle,
    "is not a database of askedbefore": lambda path: changed(path, "DROP TABLE alembic_version"),
    "was written by a newer release": lambda path: changed(path, "UPDATE alembic_version SET version_num = '9999'"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_bad_file_is_refused_and_a_bad_database_is_replaced_but_kept(home, shelf, backup, restore, fault):
    with Community(home, shelf) as community:
        add_source(community, "old")
        back_up(community.database, backup)
        add_source(community, "present")
    shutil.copy(backup, bad := backup.with_name("bad.db"))
    FAULTS[fault](bad)

    with pytest.raises(InputError, match=f"Nothing was restored. .*bad.db {fault}"):
        restore(bad)
    assert titles(home, shelf) == ["old", "present"]

    shutil.copy(bad, home / "askedbefore.db")
    assert restore().fault.startswith(fault)
    assert titles(home, shelf) == ["old"]
    assert backup.with_name("kept.db").read_bytes() == bad.read_bytes()


@on_both
def test_a_restore_that_fails_changes_nothing(community, home, shelf, backup, restore, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    add_source(community, "old")
    back_up(community.database, backup)
    add_source(community, "present")

    with pytest.raises(InputError, match="could not be written"):
        restore(keep="backup.db/kept.db")
    monkeypatch.setattr(restoring, "copy_all", lambda *both, replace: copy_all(*both, interrupt, replace=replace))
    with pytest.raises(KeyboardInterrupt):
        restore()

    assert titles(home, shelf) == ["old", "present"]
