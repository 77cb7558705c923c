import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import event, func, insert, select, text
from sqlalchemy.exc import DBAPIError, OperationalError

from bot.logs import storage_fault
from knowledge.backends import sqlite
from knowledge.database import Database
from knowledge.errors import InputError
from knowledge.tables.base import Base
from knowledge.tables.people import Person
from knowledge.tables.state import State

pytestmark = pytest.mark.databases("sqlite", "postgresql")
only_sqlite, only_postgresql = pytest.mark.databases("sqlite"), pytest.mark.databases("postgresql")


@pytest.fixture
def database(community):
    return community.database


@pytest.fixture
def elsewhere(database, database_url):
    """The same database, as another process opens it."""
    with closing(Database(database.path, database_url)) as other:
        yield other


@pytest.mark.filterwarnings("ignore:Did not recognize type 'halfvec'")
def test_the_migrations_build_the_tables_that_the_code_declares(database):
    options = {"include_name": lambda name, *_: not (name or "").startswith("search_")}
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection, opts=options), Base.metadata) == []


@only_sqlite
def test_only_its_owner_can_read_the_database(database):
    assert database.path.stat().st_mode & 0o077 == 0


def test_a_database_from_a_newer_release_is_refused(database, database_url):
    with database.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(InputError, match="newer release"):
        Database(database.path, database_url)


def test_writers_take_turns_while_a_reader_keeps_its_snapshot(database, elsewhere):
    def count_up(database):
        with database.write() as session:
            session.add(Person(key=str(session.scalar(select(func.count(Person.key))))))

    with database.read() as before, ThreadPoolExecutor(4) as threads:
        assert before.scalars(select(Person)).all() == []
        list(threads.map(count_up, [database, elsewhere] * 20))
        assert before.scalars(select(Person)).all() == []

    with database.read() as after:
        assert sorted(map(int, after.scalars(select(Person.key)))) == list(range(40))


def test_a_lock_shuts_out_others_but_not_the_thread_that_holds_it(database, elsewhere):
    with database.locked("import"):
        with database.locked("import"):
            pass
        assert database.is_locked("import") and elsewhere.is_locked("import") and not elsewhere.is_locked("serve")
    assert not elsewhere.is_locked("import")


def test_a_search_ignores_case_and_takes_any_character(database):
    with database.write() as session:
        session.add(Person(key="a", name="100% Quokka"))
    with database.read() as session:
        found = [
            session.scalar(select(Person.key).where(Person.name.icontains(word, autoescape=True)))
            for word in ("qUOKKA", "0% q", "1%a", "wombat\0")
        ]
    assert found == ["a", "a", None, None]


def test_an_error_quotes_no_stored_text_and_is_not_blamed_on_the_storage(database):
    twice = [{"key": "quokka", "name": "quokka"}] * 2
    for statement, rows in ((insert(Person), twice), (text("INSERT INTO entries (id) VALUES (:id)"), {"id": "quokka"})):
        with pytest.raises(DBAPIError) as caught, database.write() as session:
            session.execute(statement, rows)
        assert "quokka" not in f"{caught.value} {caught.value.orig}"
        assert storage_fault(caught.value) is None


@only_sqlite
def test_a_write_outwaits_a_rewrite_but_not_a_stuck_writer(home, monkeypatch):
    monkeypatch.setattr(sqlite, "_BUSY_SECONDS", 0.01)
    database, gave_up = Database(home / "askedbefore.db"), threading.Event()
    event.listen(database.engine, "handle_error", lambda _: gave_up.set())

    def write():
        with database.write() as session:
            session.add(State(name="written", value={}))

    with ThreadPoolExecutor(1) as thread:
        with database.write() as stuck, pytest.raises(OperationalError, match="locked"):
            stuck.connection()
            thread.submit(write).result()
        gave_up.clear()
        with database.locked("rewrite"), database.write() as rewriting:
            rewriting.connection()
            writing = thread.submit(write)
            assert gave_up.wait(30)
            with pytest.raises(TimeoutError):
                writing.result(0.1)
        writing.result()


@only_postgresql
def test_a_database_that_cannot_be_used_is_explained_without_the_password(postgresql, database_url, home):
    password, plain = postgresql.password, postgresql.create("TEMPLATE template0")
    postgresql.execute(f"CREATE ROLE guest LOGIN PASSWORD '{password}'")
    postgresql.execute("CREATE TABLE messages (id int)", foreign := postgresql.create("TEMPLATE template0"))
    explanations = {
        password: "must look like",
        database_url.replace("postgresql:", "mysql:"): "must look like",
        database_url.replace(":quince", ":x@quince"): "write @ as %40",
        database_url.replace("@127", "/127"): "must look like",
        database_url.replace(password, f"{password}s"): "password authentication failed",
        database_url + "_absent": "does not exist",
        database_url + "?sslmod=require": "sslmod",
        plain.replace("tests:", "guest:"): "As a superuser, run: CREATE EXTENSION vector",
        foreign: '"messages" already exists',
        postgresql.create("TEMPLATE template0 ENCODING 'LATIN1'"): "encoded as LATIN1",
    }
    for url, explanation in explanations.items():
        with pytest.raises(InputError, match=explanation) as caught:
            Database(home / "askedbefore.db", url)
        assert "quince" not in str(caught.value)
    assert not list(home.iterdir())


@only_postgresql
def test_a_lost_server_is_a_storage_fault_and_its_locks_can_be_taken_again(postgresql, database, database_url):
    lock = database.lock("serve")
    assert lock.take()

    with pytest.raises(DBAPIError) as cut_off, ExitStack() as outage, database.write() as session:
        session.add(Person(key="a"))
        session.flush()
        outage.enter_context(postgresql.down())
        with pytest.raises(InputError, match=r"PostgreSQL at 127\.0\.0\.1:\d+/test\d+ cannot be opened"):
            Database(database.path, database_url)
        with pytest.raises(DBAPIError) as refused:
            lock.take()

    assert storage_fault(cut_off.value) and storage_fault(refused.value)
    assert not database.is_locked("serve") and lock.take() and database.is_locked("serve")
    lock.release()
