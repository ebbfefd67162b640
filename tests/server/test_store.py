"""The store, on SQLite and on PostgreSQL."""

import asyncio

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from vinegret.host.log import Row, Taken
from vinegret.rules.errors import Refusal
from vinegret.store.database import Database
from vinegret.store.schema import metadata
from vinegret.store.writer import Writer


@pytest.fixture
def database(either_store):
    yield (opened := Database(either_store))
    opened.close()


def test_the_migrations_build_the_schema_that_the_code_uses(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_store_from_a_newer_version_is_refused(database, either_store):
    with database.engine.begin() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '999'")
    with pytest.raises(Refusal, match="newer store"):
        Database(either_store)


def test_a_line_is_written_once_and_the_loser_of_a_race_spoils_no_other_table(database):
    async def race():
        writer = Writer(database)
        lines = [("a", "Я'; DROP TABLE log"), ("a", "late"), ("b", "other")]
        writes = [
            writer.append([Row(name, 0, "move", data, 1, 2)], "notice") for name, data in lines
        ]
        errors = await asyncio.gather(*writes, return_exceptions=True)
        await writer.close()
        return errors

    assert [type(error) for error in asyncio.run(race())] == [type(None), Taken, type(None)]
    assert database.read("a") == [("move", "Я'; DROP TABLE log", 1, 2)]
    assert (len(database.read("b")), database.read("b", 1), database.read("c")) == (1, [], [])


def test_unstarted_tables_expire_and_played_ones_stay_unless_the_host_says_so(database):
    logs = {"old": [("open", 1)], "new": [("open", 90)]}
    logs |= {"played": [("open", 1), ("start", 2)], "going": [("open", 1), ("start", 90)]}
    for name, log in logs.items():
        database.append(
            [Row(name, number, kind, "", at, 2) for number, (kind, at) in enumerate(log)]
        )
    assert database.expire(50, None) == ["old"]
    assert database.expire(50, 50) == ["played"]
    assert [name for name in logs if database.read(name)] == ["new", "going"]
