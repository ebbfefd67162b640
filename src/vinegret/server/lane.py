"""A queue for some processes, in which every client gets an equal share of their time."""

import asyncio
import logging
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ..rules.errors import Refusal
from .worker import Worked, Worker

STUCK_SECONDS = 60
_ABREAST = 0.02  # clients whose shares differ by fewer seconds may be served together
logger = logging.getLogger("vinegret")


@dataclass(eq=False)
class Job:
    """It lets others go first, until their clients have had `patience` seconds more than its."""

    client: str
    patience: float
    work: Callable[..., object]
    arguments: tuple[object, ...]
    answer: asyncio.Future[Any] = field(default_factory=asyncio.Future)


class Lane:
    """A job that nobody waits for any more is dropped, or gets `grace` seconds if it has begun.
    A process with nothing to do for `idle` seconds gives its memory back.

    A busy server takes longer to hand a job over than a bot takes to do it, so a process may be
    given several `together`: one for each client, and none that is patient.
    """

    def __init__(
        self, processes: int, niceness: int, grace: float, idle: float | None, together: int = 1
    ) -> None:
        self._grace, self._idle, self._together = grace, idle, together
        self._workers = [Worker(niceness) for _ in range(processes)]
        self._waiting: list[Job] = []
        self._had: dict[str, float] = {}  # seconds of work, for those who have had more than...
        self._level = 0.0  # ...the client who was served last. A newcomer begins here.
        self._news = asyncio.Event()
        self._tasks = [asyncio.create_task(self._serve(worker)) for worker in self._workers]

    def wake(self) -> None:
        for _ in self._workers:
            self._add(Job("", 0, int, ()))

    async def run(self, job: Job, most: int) -> Any:
        """Refuses a client who has `most` jobs of this kind waiting already."""
        alike = (job.client, job.patience)
        if sum((one.client, one.patience) == alike for one in self._waiting) >= most:
            raise Refusal("busy")
        self._add(job)
        try:
            return await job.answer
        finally:
            if job in self._waiting:
                self._waiting.remove(job)

    def close(self) -> None:
        for task, worker in zip(self._tasks, self._workers, strict=True):
            task.cancel()
            worker.stop()

    def _add(self, job: Job) -> None:
        self._had[job.client] = max(self._had.get(job.client, 0), self._level)
        self._waiting.append(job)
        self._news.set()

    async def _serve(self, worker: Worker) -> None:
        while True:
            if self._waiting:
                await self._do(self._next(), worker)
                continue
            self._news.clear()
            try:
                async with asyncio.timeout(self._idle):
                    await self._news.wait()
            except TimeoutError:
                worker.stop()

    def _next(self) -> list[Job]:
        first, *rest = sorted(self._waiting, key=lambda one: self._had[one.client] + one.patience)
        self._level = max(self._level, self._had[first.client])
        jobs = {first.client: first}
        for job in () if first.patience else rest:
            if len(jobs) == self._together or self._had[job.client] > self._level + _ABREAST:
                break
            if not job.patience:
                jobs.setdefault(job.client, job)
        if len(self._had) > 100 + 2 * len(self._waiting):
            self._had = {one.client: self._had[one.client] for one in self._waiting}
        self._waiting = [job for job in self._waiting if jobs.get(job.client) is not job]
        return list(jobs.values())

    async def _do(self, jobs: list[Job], worker: Worker) -> None:
        def give_up(_: object) -> None:
            if running and not limit.expired():
                limit.reschedule(min(limit.when() or 0, loop.time() + self._grace))

        loop, running = asyncio.get_running_loop(), True
        began = loop.time()
        try:
            async with asyncio.timeout(STUCK_SECONDS) as limit:
                if len(jobs) == 1:
                    jobs[0].answer.add_done_callback(give_up)
                found = await worker.run([(job.work, job.arguments) for job in jobs])
        except Exception as trouble:  # whatever became of these jobs, the lane goes on
            logger.warning("A worker's process is stopped: %s", type(trouble).__name__)
            worker.stop()
            found = [Worked(None, Refusal("busy"), loop.time() - began) for _ in jobs]
        finally:
            running = False
        for job, (result, error, seconds) in zip(jobs, found, strict=True):
            self._had[job.client] = self._had.get(job.client, self._level) + seconds
            if not job.answer.done():
                job.answer.set_exception(error) if error else job.answer.set_result(result)
