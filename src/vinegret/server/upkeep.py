"""What a server does besides answering: it hears the other servers, and deletes stale tables."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from ..host.rooms import Rooms
from ..host.services import HOUR
from ..rules.errors import Refusal
from ..store.listener import listen
from .services import ServerServices

logger = logging.getLogger("vinegret")


@asynccontextmanager
async def upkeep(rooms: Rooms, services: ServerServices) -> AsyncIterator[None]:
    def hear(notice: str) -> None:
        sender, *words = notice.split(" ")
        if sender != services.name:
            rooms.hear(*words)

    call, stop = asyncio.get_running_loop().call_soon_threadsafe, threading.Event()
    hearing = (
        services.database,
        lambda notice: call(hear, notice),
        lambda: call(rooms.catch_up),
        stop,
    )
    listener = threading.Thread(target=listen, args=hearing, daemon=True)
    if services.shared:
        listener.start()
    services.jobs.wake()
    services.in_background(_keep_sweeping(rooms, services))
    try:
        yield
    finally:
        stop.set()
        rooms.loaded.clear()
        if services.shared:
            await asyncio.to_thread(listener.join)
        await services.close()


async def _keep_sweeping(rooms: Rooms, services: ServerServices) -> None:
    while True:
        limits, now = services.limits, time.time()
        unstarted = now - limits.unstarted_hours * HOUR
        untouched = now - limits.keep_days * 24 * HOUR if limits.keep_days else None
        with suppress(Refusal):
            for name in await asyncio.to_thread(services.database.expire, unstarted, untouched):
                rooms.hear(name, "expired")
                services.announce(name, "expired")
                logger.info("Table %.6s expired.", name)
        await asyncio.sleep(HOUR)
