"""A queue in which every client gets an equal share of the time."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass, field

from ..rules.errors import Refusal


@dataclass(eq=False)
class _Waiter:
    client: str
    patience: float
    called: asyncio.Event = field(default_factory=asyncio.Event)
    called_at: float = 0


class FairQueue:
    def __init__(self, at_once: int) -> None:
        self._free = at_once
        self._waiting: list[_Waiter] = []
        self._had: dict[str, float] = {}  # seconds, for those who have had more than...
        self._level = 0.0  # ...the client who was served last. A newcomer begins here.

    async def turn(self, client: str, patience: float, most: int) -> Callable[[], None]:
        """Returns the way to end it. He lets others go first, until they have had `patience`
        seconds more than he has. He is refused if he has `most` of this kind waiting already.
        """

        def end() -> None:
            self._had[client] = self._time_of(client) + time.monotonic() - waiter.called_at
            self._free += 1
            self._call_the_next()

        if sum((one.client, one.patience) == (client, patience) for one in self._waiting) >= most:
            raise Refusal("busy")
        self._waiting.append(waiter := _Waiter(client, patience))
        self._call_the_next()
        try:
            await waiter.called.wait()
        except asyncio.CancelledError:
            end() if waiter.called.is_set() else self._waiting.remove(waiter)
            raise
        return end

    def _time_of(self, client: str) -> float:
        return self._had.get(client, self._level)

    def _call_the_next(self) -> None:
        if self._free and self._waiting:
            first = min(self._waiting, key=lambda one: self._time_of(one.client) + one.patience)
            self._waiting.remove(first)
            self._level = min(self._time_of(one.client) for one in (first, *self._waiting))
            self._had = {client: had for client, had in self._had.items() if had > self._level}
            self._free -= 1
            first.called_at = time.monotonic()
            first.called.set()
