"""The server collects its garbage by the clock.

Python collects when the number of objects grows. Moves replace objects without adding any, so left
to itself it would come late, and stop every table for a tenth of a second.
"""

import asyncio
import gc
import time

YOUNG_SECONDS, OLD_SECONDS = 0.2, 600
LITTLE, RESTS = 100, 9  # after finding so few objects to free, it skips so many looks


def take_over() -> None:
    gc.disable()
    gc.freeze()
    _collect(time.monotonic() + OLD_SECONDS, 0)


def _collect(all_at: float, rests: int) -> None:
    if time.monotonic() > all_at:
        gc.unfreeze()
        gc.collect()
        all_at = time.monotonic() + OLD_SECONDS
    elif rests:
        rests -= 1
    elif gc.collect(1) < LITTLE:  # moves make no cycles, and looking costs a tenth of their time
        rests = RESTS
    gc.freeze()  # what is left counts as old
    asyncio.get_running_loop().call_later(YOUNG_SECONDS, _collect, all_at, rests)
