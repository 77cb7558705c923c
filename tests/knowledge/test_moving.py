import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import delete, select

from bot.chat.presence import SERVE
from bot.cli import move
from bot.settings import database_url, settings_file
from knowledge.database import Database
from knowledge.errors import InputError
from knowledge.moving import copy_all
from knowledge.tables.base import Base
from knowledge.tables.sources import Source
from knowledge.tables.threads import Entry

pytestmark = pytest.mark.databases("sqlite")


@pytest.fixture
def installed(home):
    home.mkdir()
    with closing(sqlite3.connect(home / "askedbefore.db")) as connection:
        connection.executescript(max(Path(__file__).parents[1].glob("releases/*.sqlite.sql")).read_text("utf-8"))
    with closing(Database(home / "askedbefore.db")) as database:
        yield database


@pytest.fixture
def target(installed, postgresql):
    with closing(Database(installed.path, url := postgresql.create())) as database:
        database.url = url
        yield database


def contents(database):
    with database.read() as session:
        tables = Base.metadata.sorted_tables
        return {each.name: session.execute(each.select().order_by(*each.primary_key)).all() for each in tables}


def next_id(database):
    with database.write() as session:
        session.add(entry := Entry())
        session.flush()
        session.execute(delete(Entry).filter_by(id=entry.id))
    return entry.id


def test_move_copies_every_row_gives_no_id_twice_and_leaves_the_original(installed, target, postgresql, capsys):
    deleted, before = next_id(installed), contents(installed)

    move.command(target.url)

    assert contents(target) == before == contents(installed)
    assert next_id(target) == deleted + 1
    assert database_url() == target.url and settings_file().stat().st_mode & 0o077 == 0
    assert postgresql.password not in capsys.readouterr().out
    with pytest.raises(InputError, match="already holds data"):
        move.command()


def test_move_waits_for_serve_to_stop_and_one_that_is_cut_short_leaves_nothing(installed, target):
    with installed.locked(SERVE), pytest.raises(InputError, match="Stop it first"):
        move.command(target.url)

    def interrupt(_stage, done, total):
        if done > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        copy_all(installed, target, interrupt)

    assert database_url() is None
    with target.read() as session:
        assert session.scalars(select(Source)).all() == []
    assert copy_all(installed, target) == sum(map(len, contents(installed).values()))
