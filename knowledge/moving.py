"""Copy all that one database holds into another, of either kind."""

from sqlalchemy import Connection, Table, column, delete, exists, func, insert, select, table, text

from knowledge.database import Database
from knowledge.errors import InputError
from knowledge.importers.options import Progress
from knowledge.tables.base import Base

_ROWS_AT_ONCE = 2000
_COUNTERS = table("sqlite_sequence", column("name"), column("seq"))


def copy_all(source: Database, target: Database, progress: Progress = lambda *_: None, *, replace: bool = False) -> int:
    """Return the number of rows. It is one transaction, so a copy that is cut short changes nothing."""
    tables = Base.metadata.sorted_tables
    with source.read() as reading, target.write() as writing:
        old, new = reading.connection(), writing.connection()
        if target.is_postgresql:
            new.execute(text("SET LOCAL idle_in_transaction_session_timeout = 0"))
        if not replace and any(new.scalar(select(exists(each.select()))) for each in tables):
            raise InputError(f"{target.name} already holds data. Nothing was moved: create an empty database for it.")
        # Buttons and logs name rows by id, so no id that either database has given out may be given again.
        counted = [each for each in tables if each.autoincrement_column is not None]
        last_ids = {each: max(last_id(old, each), last_id(new, each)) for each in counted}
        for each in reversed(tables):
            new.execute(delete(each))
        total, done = sum(old.scalar(select(func.count()).select_from(each)) or 0 for each in tables), 0
        for each in tables:
            stored = each.select().order_by(*each.primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
            for rows in old.execute(stored).mappings().partitions(_ROWS_AT_ONCE):
                progress("Copying", done, total)
                new.execute(insert(each), [dict(row) for row in rows])
                done += len(rows)
        for each, last in last_ids.items():
            set_last_id(new, each, last)
        if target.is_postgresql:
            new.execute(text("ANALYZE"))
    return done


def last_id(connection: Connection, counted: Table) -> int:
    """Return the highest id that a table has ever given out."""
    if connection.dialect.name == "sqlite":
        given = select(_COUNTERS.c.seq).where(_COUNTERS.c.name == counted.name)
    else:
        given = select(func.pg_sequence_last_value(func.pg_get_serial_sequence(counted.name, "id")))
    return max(connection.scalar(given) or 0, connection.scalar(select(func.max(counted.c.id))) or 0)


def set_last_id(connection: Connection, counted: Table, last: int) -> None:
    if connection.dialect.name == "sqlite":
        connection.execute(delete(_COUNTERS).where(_COUNTERS.c.name == counted.name))
        connection.execute(insert(_COUNTERS).values(name=counted.name, seq=last))
    elif last:
        connection.execute(select(func.setval(func.pg_get_serial_sequence(counted.name, "id"), last)))
