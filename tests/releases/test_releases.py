"""The databases of earlier releases open, whole. `make.py` wrote them."""

import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import NullPool, create_engine, inspect, select, text

from actions.pipeline import Pipeline
from bot.chat import inbox, outbox
from knowledge.audience import operator_audience
from knowledge.community import Community
from knowledge.decision import Question
from knowledge.tables.delivery import Incoming, Outgoing


def columns_of(engine):
    """Return each table's columns. Those for searching are worked out from the others."""
    schema = inspect(engine)
    return {
        table: [column["name"] for column in schema.get_columns(table) if not column["name"].startswith("search_")]
        for table in schema.get_table_names()
        if table != "alembic_version"
    }


def rows_of(engine, columns):
    with engine.connect() as connection:
        quoted = {table: ", ".join(f'"{name}"' for name in names) for table, names in columns.items()}
        found = {table: connection.execute(text(f"SELECT {names} FROM {table}")) for table, names in quoted.items()}
        return {table: sorted(map(repr, rows)) for table, rows in found.items()}


@pytest.mark.databases("sqlite")
@pytest.mark.filterwarnings("ignore:Did not recognize type 'halfvec'")
@pytest.mark.parametrize("dump", sorted(Path(__file__).parent.glob("*.sql")), ids=lambda path: path.stem)
def test_a_released_database_keeps_every_value_and_still_answers(dump, request, home, shelf):
    home.mkdir()
    if dump.stem.endswith("postgresql"):
        server = request.getfixturevalue("postgresql")
        url = server.create("TEMPLATE template0")
        subprocess.run([server.programs / "psql", "-qX", "-vON_ERROR_STOP=1", "-f", dump, url], check=True)
        engine = create_engine(url.replace(":", "+psycopg:", 1), poolclass=NullPool)
    else:
        with closing(sqlite3.connect(home / "askedbefore.db")) as connection:
            connection.executescript(dump.read_text("utf-8"))
        url, engine = None, create_engine(f"sqlite:///{home}/askedbefore.db", poolclass=NullPool)
    columns = columns_of(engine)
    before = {table: rows for table, rows in rows_of(engine, columns).items() if rows}

    with Community(home, shelf, url=url) as community, community.database.read() as session:
        assert rows_of(engine, {table: columns[table] for table in before}) == before
        for asked, answer in (("what time does the canteen open?", "At noon"), ("where do I park my bicycle?", "yard")):
            assert answer in Pipeline(community).decide(Question(asked, operator_audience(session))).best.text
        events = session.scalars(select(Incoming.event).where(Incoming.event.is_not(None))).all()
        notices = session.scalars(select(Outgoing.notice).where(Outgoing.notice.is_not(None))).all()
    assert [inbox.EVENT.validate_python(event) for event in events]
    assert [outbox.NOTICE.validate_python(notice) for notice in notices]
