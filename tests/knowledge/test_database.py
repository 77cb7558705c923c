import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from knowledge.database import Database
from knowledge.errors import InputError
from knowledge.tables.base import Base


def test_the_migrations_build_the_tables_that_the_code_declares(community):
    with community.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_only_its_owner_can_read_the_database(community):
    assert community.database.path.stat().st_mode & 0o077 == 0


def test_a_database_from_a_newer_release_is_refused(community):
    with community.database.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(InputError, match="newer release"):
        Database(community.database.path)
