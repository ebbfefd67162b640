"""The bytes that a client is sent, and those that the server has to keep for him meanwhile."""

import asyncio
from collections import Counter
from collections.abc import Coroutine, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import TypeVar
from weakref import WeakValueDictionary

from ..host.limits import Limits
from ..host.rate_limit import TokenBucket
from ..host.services import Client
from ..rules.errors import Refusal

T = TypeVar("T")
BUFFERED = 64 * 1024  # bytes that any connection may have waiting before a write to it blocks
# Sending any message takes as long as this many bytes do, and any request as much memory.
MESSAGE, REQUEST = 2_000, 16_000
RETRY_SECONDS = 0.1


class OneAtATime:
    """For each client. The rest of his wait in order, and hold up nobody else."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def of(self, address: str) -> asyncio.Lock:
        return self._locks.setdefault(address, asyncio.Lock())


class Traffic:
    """Nothing is put into bytes for a client before his `turn`, so waiting costs little memory."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._pace = TokenBucket(limits.traffic, limits.traffic // 10)
        self._turns = OneAtATime()
        self._unread: Counter[str] = Counter()
        self._unanswered: Counter[str] = Counter()
        self._sockets: Counter[str] = Counter()

    async def turn(self, client: Client, counted: bool = False) -> None:
        """Waits while he has been sent too much of late, or leaves too much of it unread.
        A socket that is `counted` among the unread already must go on, or it would stay so.
        """

        async def wait() -> None:
            async with self._turns.of(f"{client.address} {counted}"):
                while (seconds := self._delay(client.address, counted)) > 0:
                    await asyncio.sleep(max(seconds, 0.001))

        if self._delay(client.address, counted) > 0:  # seldom, so most are spared two tasks
            await unless_gone(client, wait())

    def spend(self, address: str, size: int) -> None:
        self._pace.borrow(address, MESSAGE + size)

    def unread(self, address: str, size: int) -> AbstractContextManager[None]:
        return _counted(self._unread, address, size)

    def add_unread(self, address: str, size: int) -> None:
        _add(self._unread, address, size)

    def unanswered(self, address: str, size: int) -> AbstractContextManager[None]:
        """A request with a body of this size. It is refused if he has too many under way."""
        if self._unanswered[address] > self._limits.held:
            raise Refusal("too_fast")
        return _counted(self._unanswered, address, REQUEST + size)

    def socket(self, address: str) -> AbstractContextManager[None]:
        if self._sockets[address] >= self._limits.sockets:
            raise Refusal("too_many_sockets")
        return _counted(self._sockets, address, 1)

    def _delay(self, address: str, counted: bool) -> float:
        if not counted and self._unread.get(address, 0) > self._limits.held:
            return RETRY_SECONDS
        return self._pace.debt(address)


async def unless_gone(client: Client, work: Coroutine[None, None, T]) -> T:
    """Nothing is waited for on behalf of a client who has hung up."""
    if client.gone is None:
        return await work
    job, gone = asyncio.create_task(work), asyncio.create_task(client.gone())
    try:
        await asyncio.wait([job, gone], return_when=asyncio.FIRST_COMPLETED)
        if not job.done():
            raise Refusal("busy")
        return job.result()
    finally:
        job.cancel()
        gone.cancel()


@contextmanager
def _counted(counts: Counter[str], address: str, size: int) -> Iterator[None]:
    _add(counts, address, size)
    try:
        yield
    finally:
        _add(counts, address, -size)


def _add(counts: Counter[str], address: str, size: int) -> None:
    counts[address] += size
    if not counts[address]:
        del counts[address]
