"""So much a second for each client, and some more at once."""

import asyncio
import time
from math import inf
from weakref import WeakValueDictionary

from ..rules.errors import Refusal

FLOOD_PAUSE = 0.1  # before a refusal, so that a flood slows itself down
BUSY, MOST_STRAIN = 0.7, 8  # the share of a core beyond which things cost more, and how much more


class TokenBucket:
    """A token bucket for each client."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._cost, self._depth = 1 / per_second, (burst + 0.5) / per_second
        self._full_at: dict[str, float] = {}
        self._crowd = 1000

    def take(self, address: str, count: int = 1) -> bool:
        """False, and nothing is taken, if the bucket has too little."""
        if self.borrow(address, count) <= 0:
            return True
        self._full_at[address] -= self._cost * count
        return False

    def borrow(self, address: str, count: float = 1) -> float:
        """Take in any case, and say in how many seconds the bucket will have made it up."""
        now = time.monotonic()
        if len(self._full_at) > self._crowd:  # a full bucket need not be remembered
            self._full_at = {who: at for who, at in self._full_at.items() if at > now}
            self._crowd = 1000 + 2 * len(self._full_at)
        self._full_at[address] = max(self._full_at.get(address, now), now) + self._cost * count
        return self._full_at[address] - now - self._depth

    def debt(self, address: str) -> float:
        """In how many seconds the bucket will have made up what was borrowed, if above zero."""
        return self._full_at.get(address, -inf) - time.monotonic() - self._depth


class Pace(TokenBucket):
    """A bucket to wait for. While the server is busy everything costs more, so that the few
    clients who are at their limit make way for the many who are far from it.
    """

    def __init__(self, per_second: float, burst: int) -> None:
        super().__init__(per_second, burst)
        self._strain, self._measured = 1.0, (time.monotonic(), time.process_time())

    @staticmethod
    def within(rate: int) -> "Pace":
        """For a burst that the rate allows, but that must not come all at once."""
        return Pace(max(rate * 1.5, 400), 40)

    def borrow(self, address: str, count: float = 1) -> float:
        since, used = self._measured
        if (passed := time.monotonic() - since) > 0.1:
            self._measured = time.monotonic(), time.process_time()
            busy = self._measured[1] - used > BUSY * passed
            self._strain = (
                min(self._strain * 2, MOST_STRAIN) if busy else max(self._strain * 0.5**passed, 1)
            )
        return super().borrow(address, count * self._strain)

    async def wait(self, address: str) -> None:
        if (seconds := self.borrow(address)) > 0:
            await asyncio.sleep(seconds)


class Turns:
    """So many at once for each client. The rest of his wait in order, and hold up nobody else."""

    def __init__(self, at_once: int) -> None:
        self._at_once = at_once
        self._lines: WeakValueDictionary[str, asyncio.Semaphore] = WeakValueDictionary()

    def of(self, address: str) -> asyncio.Semaphore:
        return self._lines.setdefault(address, asyncio.Semaphore(self._at_once))


class RateLimit:
    """Refuses a client over his rate. A burst within it is spread out, to leave others a turn."""

    def __init__(self, rate: int, burst: int) -> None:
        self._allowed = TokenBucket(rate, burst)
        self._spread = Pace.within(rate)

    async def admit(self, address: str) -> None:
        await self._spread.wait(address)
        if not self._allowed.take(address):
            await asyncio.sleep(FLOOD_PAUSE)
            raise Refusal("too_fast")
