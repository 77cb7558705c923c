import errno
import os
import shutil
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from alembic import command
from alembic.config import Config
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import create_engine, delete

from knowledge import backups, snapshots
from knowledge.database import _MIGRATIONS, Database
from knowledge.errors import InputError
from knowledge.tables.sources import Source, SourceKind
from tests.knowledge.stocking import add_source

on_both = pytest.mark.databases("sqlite", "postgresql")


def query(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return [row[0] for row in connection.execute(statement)]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


@on_both
def test_a_backup_is_one_private_file_of_what_was_committed_and_waits_for_no_writer(community, folder):
    add_source(community, "committed")
    add_source(community, "quokka")
    with community.database.write() as session:
        session.execute(delete(Source).filter_by(title="quokka"))

    with community.database.write() as session:
        session.add(Source(key="open", kind=SourceKind.FAQ, title="open"))
        session.flush()
        backups.back_up(community.database, path := folder / "it's 100%?.db")

    assert list(folder.iterdir()) == [path]
    assert path.stat().st_mode & 0o777 == 0o600
    assert query(path, "SELECT title FROM sources") == ["committed"]
    assert b"quokka" not in path.read_bytes()
    assert backups.fault_of(path) is None


@on_both
def test_a_backup_that_fails_leaves_nothing_and_overwrites_nothing(community, folder, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (folder / "old.db").write_text("precious")
    with pytest.raises(InputError, match="exists already"):
        backups.back_up(community.database, folder / "old.db")
    with pytest.raises(InputError, match=r"new\.db could not be written: No such file"):
        backups.back_up(community.database, folder / "missing/new.db")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="No space left"):
        backups.back_up(community.database, folder / "new.db")

    assert {path.name: path.read_text() for path in folder.iterdir()} == {"old.db": "precious"}


def test_any_changed_byte_or_cut_is_noticed(community, folder):
    add_source(community)
    backups.back_up(community.database, folder / "whole")
    whole = (folder / "whole").read_bytes()

    @given(st.integers(100, len(whole) - 1), st.integers(1, 255))
    def check(place, bits):
        for damaged in (whole[:place] + bytes([whole[place] ^ bits]) + whole[place + 1 :], whole[:place]):
            (folder / "damaged").write_bytes(damaged)
            assert "is damaged" in backups.fault_of(folder / "damaged")

    check()


def test_an_upgrade_keeps_the_old_database_for_less_than_a_day(home):
    home.mkdir()
    engine = create_engine(f"sqlite:///{home / 'askedbefore.db'}")
    with engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS))
        command.upgrade(config, "0001")
        connection.exec_driver_sql("INSERT INTO sources VALUES (1, 'faq', 'faq', 'Old', 0)")
    engine.dispose()

    Database(home / "askedbefore.db").close()

    [kept] = (home / "expiring").iterdir()
    assert query(kept, "SELECT version_num FROM alembic_version UNION SELECT title FROM sources") == ["0001", "Old"]
    shutil.copy(kept, own := home / "my-own-copy.db")
    snapshots.expire(home, datetime.now(UTC) + timedelta(hours=19))
    assert kept.exists()
    snapshots.expire(home, datetime.now(UTC) + timedelta(hours=21))
    assert (kept.exists(), own.exists()) == (False, True)
