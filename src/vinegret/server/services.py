"""A server's services: the store, the other servers and the workers' processes."""

import asyncio
import logging
import secrets
from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from ..host.limits import Limits
from ..host.log import Row
from ..host.operation import Call
from ..host.services import Client, Job, Services
from ..rules.errors import Refusal
from ..store.database import Database
from ..store.writer import Writer
from ..table.entries import Entry
from ..table.table import Change
from .jobs import Jobs
from .listeners import Listeners
from .scores import scores
from .traffic import OneAtATime, Traffic, unless_gone

T = TypeVar("T")
logger = logging.getLogger("vinegret")


class ServerServices(Services):
    def __init__(self, database: Database, limits: Limits, listeners: Listeners) -> None:
        super().__init__(limits, database.shared)
        self.database, self.listeners = database, listeners
        self.jobs, self.traffic = Jobs(limits), Traffic(limits)
        self.name = secrets.token_hex(4)  # to know its own notices
        self._writer = Writer(database)
        self._questions = OneAtATime()

    async def read(self, table_id: str, start: int = 0) -> list[Entry]:
        try:
            return await _in_a_thread(lambda: self.database.read(table_id, start))
        except Refusal as error:
            logger.error("Table %.6s cannot be read: %s", table_id, error.__cause__ or error)
            raise

    async def ask_the_store(self, client: Client, question: Callable[[], T]) -> T:
        """One of his at a time, so that he cannot crowd out the moves."""
        async with self._questions.of(client.address):
            return await _in_a_thread(question)

    async def append(self, rows: Sequence[Row], change: Change | None = None) -> None:
        name = rows[0].table_id
        await self._writer.append(
            rows, f"{self.name} {name} changed", scores(name, change) if change else ()
        )

    def announce(self, table_id: str, *words: str) -> None:
        if self.shared:
            self._writer.notify(" ".join((self.name, table_id, *words)))

    async def run(self, client: Client, job: Job, work: Callable[..., T], *arguments: object) -> T:
        return await unless_gone(client, self.jobs.run(client.address, job, work, *arguments))

    async def wait_to_move_a_bot(self, address: str) -> None:
        await super().wait_to_move_a_bot(address)
        await self.traffic.turn(Client(address))  # no faster than he can be told of it

    def report(self, error: BaseException) -> None:
        if not isinstance(error, Refusal):  # that was logged where it arose, and is tried again
            logger.error("A task failed: %s", getattr(error, "code", type(error).__name__))

    async def close(self) -> None:
        await super().close()
        await self._writer.close()
        self.jobs.close()
        self.database.close()


def services_of(call: Call) -> ServerServices:
    return cast(ServerServices, call.rooms.services)


async def _in_a_thread(question: Callable[[], T]) -> T:
    try:
        return await asyncio.to_thread(question)
    except Refusal as error:
        if error.code == "store_failed":  # its cause is for the log alone
            raise Refusal("store_away") from error
        raise
