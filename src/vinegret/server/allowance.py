"""So much a second for each client, and some more at once."""

import time


class Allowance:
    """A token bucket for each client."""

    def __init__(self, per_second: float, burst: int) -> None:
        self._cost, self._depth = 1 / per_second, burst / per_second
        self._full_at: dict[str, float] = {}
        self._crowd = 1000

    def take(self, address: str, count: int = 1) -> bool:
        now = time.monotonic()
        full_at = max(self._full_at.get(address, now), now) + self._cost * count
        if full_at - now > self._depth + self._cost / 2:
            return False
        self._full_at[address] = full_at
        if len(self._full_at) > self._crowd:  # a full bucket need not be remembered
            self._full_at = {who: at for who, at in self._full_at.items() if at > now}
            self._crowd = 1000 + 2 * len(self._full_at)
        return True
