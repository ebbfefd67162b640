"""So much a second for each client, and some more at once."""

import asyncio
import time
from math import inf
from typing import Self


class TokenBucket:
    """A token bucket for each client."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._cost, self._depth = 1 / per_second, (burst + 0.5) / per_second
        self._full_at: dict[str, float] = {}
        self._crowd = 1000

    @classmethod
    def spreading(cls, rate: int) -> Self:
        """For a burst that the rate allows, but that must not come all at once."""
        return cls(max(rate * 1.5, 400), 40)

    def take(self, address: str, count: int = 1) -> bool:
        """False, and nothing is taken, if the bucket has too little."""
        if self.borrow(address, count) <= 0:
            return True
        self._full_at[address] -= self._cost * count
        return False

    async def wait(self, address: str) -> None:
        if (seconds := self.borrow(address)) > 0:
            await asyncio.sleep(seconds)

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
