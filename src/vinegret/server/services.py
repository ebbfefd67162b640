"""What every room needs from its process: the store, the other servers and the workers."""

import asyncio
import logging
import secrets
from collections import Counter
from collections.abc import Coroutine, Sequence

from ..challenges.standings import CircleScore
from ..host.log import Row
from ..rules.errors import Refusal
from ..store.database import Database
from ..store.writer import Writer
from ..table.entries import Entry
from ..table.seating import MOST_ASKING
from .rate_limit import Pace, TokenBucket, Turns
from .settings import Limits
from .traffic import Traffic
from .workers import Workers

logger = logging.getLogger("vinegret")


class Services:
    def __init__(self, database: Database, limits: Limits) -> None:
        self.database, self.limits, self.shared = database, limits, database.shared
        self.workers = Workers(limits)
        # What a client causes beyond his requests, such as bots' moves, is held to the same rate.
        self.work = TokenBucket(limits.rate, limits.burst)
        self.bots_pace = Pace.within(limits.rate)
        self.circles_at_once = Turns(1)
        # One client cannot push all the others out of the list of those who ask for a seat.
        self.asking = TokenBucket(1 / 30, MOST_ASKING // 2)
        self.sockets: Counter[str] = Counter()  # that each client has open
        self.traffic = Traffic(limits)
        self.name = secrets.token_hex(4)  # to know its own notices
        self._writer = Writer(database)
        self._tasks: set[asyncio.Task[None]] = set()

    async def read(self, table_id: str, start: int = 0) -> list[Entry]:
        try:
            return await asyncio.to_thread(self.database.read, table_id, start)
        except Refusal as error:
            logger.error("Table %.6s cannot be read: %s", table_id, error)
            raise Refusal("store_away" if error.code == "store_failed" else error.code) from None

    async def append(self, rows: Sequence[Row], scores: Sequence[CircleScore] = ()) -> None:
        await self._writer.append(rows, f"{self.name} {rows[0].table_id} changed", scores)

    def announce(self, table_id: str, *words: str) -> None:
        if self.shared:
            self._writer.notify(" ".join((self.name, table_id, *words)))

    def in_background(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        # A refusal was logged where it arose, and the next tick tries again.
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, Refusal):
            logger.error("A task failed: %s", getattr(error, "code", type(error).__name__))

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._writer.close()
        self.workers.close()
        self.database.close()
