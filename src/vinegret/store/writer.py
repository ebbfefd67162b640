"""Commits the moves of many tables together, off the event loop."""

import asyncio
import logging
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from ..challenges.standings import CircleScore
from ..host.log import Row, Taken
from ..rules.errors import Refusal
from .database import Database

STUCK_SECONDS = 5
logger = logging.getLogger("vinegret")


class _Write(NamedTuple):
    rows: Sequence[Row]
    notices: list[str]
    stored: asyncio.Future[None] | None
    scores: Sequence[CircleScore] = ()


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._thread = ThreadPoolExecutor(1, "writer")
        self._waiting: list[_Write] = []
        self._task: asyncio.Task[None] | None = None
        self._stuck = False

    async def append(
        self, rows: Sequence[Row], notice: str, scores: Sequence[CircleScore] = ()
    ) -> None:
        """Return once all the rows are on disk. Raises Taken, or a Refusal."""
        stored = asyncio.get_running_loop().create_future()
        self._add(_Write(rows, [notice] if self._database.shared else [], stored, scores))
        await stored

    def notify(self, notice: str) -> None:
        """Tell the other servers of something that is not stored."""
        self._add(_Write([], [notice], None))

    async def close(self) -> None:
        if self._task:
            await self._task
        self._thread.shutdown()

    def _add(self, job: _Write) -> None:
        if self._stuck:
            _answer(job, Refusal("store_away"))
            return
        self._waiting.append(job)
        if self._task is None:
            self._task = asyncio.create_task(self._drain())

    async def _drain(self) -> None:
        loop = asyncio.get_running_loop()
        while jobs := self._waiting:
            self._waiting = []
            watch = loop.call_later(STUCK_SECONDS, self._give_up, jobs)
            errors = await loop.run_in_executor(self._thread, self._commit, jobs)
            watch.cancel()
            self._stuck = False
            for job, error in zip(jobs, errors, strict=True):
                _answer(job, error)
            await gather_after(len(jobs))
        self._task = None

    def _give_up(self, jobs: list[_Write]) -> None:
        """The thread cannot be stopped. If it stores these after all, the log's key will tell."""
        logger.error("The store has not answered for %s seconds.", STUCK_SECONDS)
        for job in jobs + self._waiting:
            _answer(job, Refusal("store_away"))
        self._stuck, self._waiting = True, []

    def _commit(self, jobs: list[_Write]) -> list[Exception | None]:
        try:
            rows = [row for job in jobs for row in job.rows]
            notices = [notice for job in jobs for notice in job.notices]
            self._database.append(rows, notices, [one for job in jobs for one in job.scores])
        except (Taken, Refusal) as error:
            if isinstance(error, Refusal) and error.code == "store_failed":
                logger.error("The store refused a write: %s", error.details["cause"])
                return [Refusal("store_away") for _ in jobs]
            # One table lost a race, or is damaged. Find which, so that the others are stored.
            return [error] if len(jobs) == 1 else [self._commit([job])[0] for job in jobs]
        return [None] * len(jobs)


async def gather_after(jobs: int) -> None:
    """A commit costs as much as a move, so the busier the store is, the fuller it wants them."""
    if jobs > 1:
        await asyncio.sleep(min(0.0015 * jobs, 0.012))


def _answer(job: _Write, error: Exception | None) -> None:
    if job.stored is None or job.stored.done():
        return
    if error:
        job.stored.set_exception(error)
    else:
        job.stored.set_result(None)
