"""The log in SQL, and all that is asked of it."""

import logging
import secrets
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain

import sqlalchemy as sql
from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DatabaseError, IntegrityError, SQLAlchemyError

from ..challenges.standings import CircleScore
from ..host.log import Row, Taken
from ..rules.errors import Refusal
from ..table.entries import Entry
from .engines import cause, is_damage, open_engine
from .schema import log, scores

CHANNEL = "vinegret"
REST_SECONDS = 1  # after a failure that took this long, nothing is tried for as long again
logger = logging.getLogger("vinegret")


class Database:
    """`place` is a folder for SQLite, or a database's URL. Every method blocks."""

    def __init__(self, place: str | None = None) -> None:
        self.engine = open_engine(place)
        self.shared = self.engine.dialect.name == "postgresql"
        self._blank_row = f"({', '.join(['%s' if self.shared else '?'] * len(Row._fields))})"
        self._resting_until = 0.0
        try:
            self._migrate()
        except Refusal as error:
            raise Refusal("store_damaged") if error.code == "table_damaged" else error from None

    def _migrate(self) -> None:
        with self.transaction(long=True) as connection:
            # Two servers may start at once.
            in_turn = "SET LOCAL lock_timeout = 0; SELECT pg_advisory_xact_lock(1)"
            connection.exec_driver_sql(in_turn if self.shared else "BEGIN IMMEDIATE")
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", f"{__package__}:migrations")
            try:
                command.upgrade(config, "head")
            except CommandError:
                raise Refusal("newer_store") from None

    def read(self, table_id: str, start: int = 0) -> list[Entry]:
        lines = log.select().where(log.c.table_id == table_id, log.c.number >= start)
        last = sql.select(sql.func.max(log.c.number)).where(log.c.table_id == table_id)
        with self.transaction() as connection:
            # A garbled key can end SQLite's scan early, so the end is looked up by itself.
            end = None if self.shared else connection.scalar(last)
            rows = connection.execute(lines.order_by(log.c.number)).all()
        numbers = range(start, start + len(rows))
        cut_short = end is not None and end not in range(numbers.stop)
        if cut_short or [row.number for row in rows] != list(numbers):
            raise Refusal("table_damaged")
        return [Entry(row.kind, row.data, row.at, row.version) for row in rows]

    def append(
        self, rows: Sequence[Row], notices: Sequence[str] = (), scored: Sequence[CircleScore] = ()
    ) -> None:
        """All the rows, durably, or none. Other servers hear the notices once they are stored."""
        with self.transaction() as connection:
            # One statement for many rows: after each statement this thread must win back the GIL.
            for first in range(0, len(rows), 500):
                some = rows[first : first + 500]
                blanks = ", ".join([self._blank_row] * len(some))
                connection.exec_driver_sql(f"INSERT INTO log VALUES {blanks}", tuple(chain(*some)))
            if scored:
                # A member's first try at a contest is the only one that may bring a result.
                scoring = self.upsert(scores, only_if_same="table_id")
                connection.execute(scoring, [score._asdict() for score in scored])
            if notices:
                notify = (
                    "SELECT pg_notify(:channel, notice) FROM unnest(CAST(:all AS text[])) notice"
                )
                connection.execute(sql.text(notify), {"channel": CHANNEL, "all": list(notices)})

    def upsert(self, table: sql.Table, only_if_same: str | None = None) -> sql.Insert:
        """Writes over the row that has the same key, and the same value in that column."""
        new = self.insert(table)
        return new.on_conflict_do_update(
            index_elements=table.primary_key,
            set_=dict(new.excluded.items()),
            where=table.c[only_if_same] == new.excluded[only_if_same] if only_if_same else None,
        )

    def insert(self, table: sql.Table) -> postgresql.Insert | sqlite.Insert:
        return postgresql.insert(table) if self.shared else sqlite.insert(table)

    def probe(self) -> None:
        """Write a row and take it back, to learn whether a move could be stored."""
        row = Row(f"probe {secrets.token_hex(4)}", 1, "", "", 0, 0)
        with self.transaction() as connection:
            connection.execute(log.insert().values(row))
            connection.execute(log.delete().where(log.c.table_id == row.table_id))

    def newest(self, count: int) -> list[Row]:
        """The first lines of the tables that were opened last, less any that is damaged."""
        first = log.c.number == sql.literal_column("0")
        names = sql.select(log.c.table_id).where(first).order_by(log.c.at.desc()).limit(count)
        line = log.select().where(first, log.c.table_id == sql.bindparam("name"))
        found: list[Row] = []
        with self.transaction() as connection:
            for name in connection.scalars(names).all():
                with suppress(DatabaseError):
                    found += (Row(*row) for row in connection.execute(line, {"name": name}))
        return found

    def expire(self, unstarted_before: float, untouched_before: float | None) -> list[str]:
        """Delete the tables that never started and, if asked, those long untouched."""
        other = log.alias()
        own = other.c.table_id == log.c.table_id
        stale: sql.ColumnElement[bool] = ~sql.exists().where(own, other.c.kind == "start")
        stale &= log.c.at < unstarted_before
        if untouched_before is not None:
            newest = sql.select(other.c.at).where(own).order_by(other.c.number.desc()).limit(1)
            stale |= newest.scalar_subquery() < untouched_before
        with self.transaction(long=True) as connection:
            openings = sql.select(log.c.table_id).where(log.c.number == sql.literal_column("0"))
            names = list(connection.scalars(openings.where(stale)))
        for name in names:
            with self.transaction() as connection:
                connection.execute(log.delete().where(log.c.table_id == name))
        return names

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def transaction(self, long: bool = False) -> Iterator[sql.Connection]:
        """Raises Taken, `table_damaged` or `store_failed`. Unless it is `long`, a statement has a
        few seconds. A commit that fails so may have been stored all the same.
        """
        began = time.monotonic()
        if began < self._resting_until:  # or each in the queue would wait his own few seconds
            raise Refusal("store_failed", cause="it has just failed to answer")
        try:
            with self.engine.begin() as connection:
                if long and self.shared:
                    from .postgres import allow_long_work

                    allow_long_work(connection)
                yield connection
        except IntegrityError:
            raise Taken from None
        except (SQLAlchemyError, UnicodeDecodeError) as error:
            if is_damage(error):
                logger.error("The store is damaged. A backup saves all that is still sound.")
                raise Refusal("table_damaged") from None
            if (now := time.monotonic()) - began > REST_SECONDS:
                self._resting_until = now + REST_SECONDS
            raise Refusal("store_failed", cause=cause(error)) from None
