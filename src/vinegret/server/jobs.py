"""Slow work, in processes of its own, so that it can neither stall nor bring down a table."""

import asyncio
import logging
import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import TypeVar

from pebble import ProcessExpired, ProcessPool

from ..arena.workers import follow_parent
from ..host.limits import Limits
from ..host.services import Job
from ..rules.errors import Refusal
from .fair_queue import FairQueue

T = TypeVar("T")
STUCK_SECONDS = 60
GRACE_SECONDS = 1  # for a job that nobody waits for any more
QUICK_NICENESS, LONG_NICENESS = 10, 19
BOTS_GO_FIRST = 0.25  # seconds
logger = logging.getLogger("vinegret")


class Jobs:
    """What may take long has other processes than the bots, so it can never delay their moves."""

    def __init__(self, limits: Limits) -> None:
        self._most = limits.queue
        self._quick = _Processes(limits.thinkers, QUICK_NICENESS, ahead=4)
        self._long = _Processes(limits.thinkers, LONG_NICENESS, ahead=1)

    def wake(self) -> None:
        """A process starts with its first job, and no bot should wait for that."""
        self._quick.pool().schedule(int)

    async def run(self, client: str, job: Job, work: Callable[..., T], *arguments: object) -> T:
        """Refuses with `busy` if he has too many jobs waiting, or this one takes over a minute."""
        processes = self._long if job is Job.LONG else self._quick
        most = self._most if job is Job.BOT else self._most // 2 + 1
        end_turn = await processes.queue.turn(client, BOTS_GO_FIRST * (job is Job.QUICK), most)
        done = asyncio.wrap_future(processes.pool().schedule(work, arguments, {}, STUCK_SECONDS))
        done.add_done_callback(lambda _: end_turn())
        try:
            result: T = await asyncio.shield(done)
        except asyncio.CancelledError:
            # Cancelling kills the process, and a quick job ends before another would start.
            if job is Job.LONG:
                asyncio.get_running_loop().call_later(GRACE_SECONDS, done.cancel)
            raise
        except (TimeoutError, ProcessExpired, BrokenExecutor) as trouble:
            logger.warning("A worker's process is stopped: %s", type(trouble).__name__)
            raise Refusal("busy") from None
        return result

    def close(self) -> None:
        self._quick.close()
        self._long.close()


class _Processes:
    def __init__(self, count: int, niceness: int, ahead: int) -> None:
        """Handing a job over can take longer than doing it, so each may be given some `ahead`."""
        self._count, self._niceness, self.queue = count, niceness, FairQueue(count * ahead)
        self._pool: ProcessPool | None = None

    def pool(self) -> ProcessPool:
        """Pebble replaces a process that dies in a job, but gives up if an idle one is killed."""
        if not (self._pool and self._pool.active):
            self.close()
            spawn = multiprocessing.get_context("spawn")  # a fork would inherit threads and locks
            self._pool = ProcessPool(self._count, 0, _step_back, [self._niceness], spawn)
        return self._pool

    def close(self) -> None:
        if self._pool:
            self._pool.stop()  # type: ignore[no-untyped-call]
            self._pool.join()


def _step_back(niceness: int) -> None:
    follow_parent()
    if hasattr(os, "nice"):
        os.nice(niceness)
