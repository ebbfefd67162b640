"""Nothing is waited for on behalf of a client who has gone."""

import asyncio
from collections.abc import Coroutine
from typing import TypeVar

from starlette.types import Receive

from ..rules.errors import Refusal
from .traffic import Traffic

T = TypeVar("T")


async def wait_for_turn(traffic: Traffic, address: str, receive: Receive) -> None:
    if not traffic.ready(address):  # most requests need not wait, and are spared two tasks
        await unless_gone(traffic.turn(address), receive)


async def unless_gone(work: Coroutine[None, None, T], receive: Receive) -> T:
    """Whatever of his request's body is still unread is lost."""

    async def going() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    job, gone = asyncio.create_task(work), asyncio.create_task(going())
    try:
        await asyncio.wait([job, gone], return_when=asyncio.FIRST_COMPLETED)
        if not job.done():
            raise Refusal("busy")
        return job.result()
    finally:
        job.cancel()
        gone.cancel()
