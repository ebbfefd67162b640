"""All the rooms of one process: they are loaded when asked for, and leave when idle."""

import asyncio
import logging
import re
import threading
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from ..store.database import Database, Taken
from ..store.listener import listen
from ..table.table import Entry, Refusal, Table
from .room import Room
from .services import Services
from .settings import Limits

logger = logging.getLogger("vinegret")
HOUR = 3600


class Hall:
    def __init__(self, services: Services) -> None:
        self.services = services
        self.rooms: dict[str, Room] = {}
        self._loading: dict[str, asyncio.Task[Room]] = {}

    async def open(self, name: str, log: list[Entry]) -> None:
        with suppress(Taken):  # the same rematch, asked for twice
            await self.services.append(name, 0, log)
            logger.info("Table %.6s opened.", name)

    async def room(self, name: str) -> Room:
        if room := self.rooms.get(name):
            if self.services.shared:
                await room.catch_up()  # a client may have just heard more from another server
            return room
        if not re.fullmatch(r"[\w-]{1,64}", name, re.ASCII):
            raise Refusal("no_table")
        if name not in self._loading:
            self._loading[name] = asyncio.create_task(self._load(name))
        return await asyncio.shield(self._loading[name])

    async def _load(self, name: str) -> Room:
        try:
            if not (log := await self.services.read(name)):
                raise Refusal("no_table")
            room = self.rooms[name] = Room(name, await self._replay(name, log), self.services)
        finally:
            del self._loading[name]
        self._tick(room)
        if self.services.shared:
            await room.catch_up()  # notices that came during the replay found no room
        return room

    async def _replay(self, name: str, log: list[Entry]) -> Table:
        try:
            table = Table.of(log[:1])
            for entry in log[1:]:
                table = table.after(entry)
                if table.entries % 20 == 0:
                    await asyncio.sleep(0)  # a long match must not hold up the others
        except Exception as error:  # its text might show a card
            logger.error("Table %.6s is damaged: %s", name, type(error).__name__)
            raise Refusal("table_damaged") from None
        return table

    def _tick(self, room: Room) -> None:
        limits = self.services.limits
        if self.rooms.get(room.name) is not room:
            return
        room.tick()
        if time.monotonic() - room.visited > limits.idle_seconds:
            del self.rooms[room.name]
            return
        # Each room keeps its own time, so that a thousand do not all tick at once.
        pause = min(limits.away_seconds / 3, 1 if room.table.setup.clock else HOUR)
        asyncio.get_running_loop().call_later(pause, self._tick, room)

    def hear(self, notice: str) -> None:
        sender, name, kind, *words = notice.split(" ")
        if sender == self.services.name or (room := self.rooms.get(name)) is None:
            return
        if kind == "changed":
            self.services.in_background(room.catch_up())
        elif kind == "expired":
            self.rooms.pop(name).shut()
        elif kind == "here":
            room.see([*words])
        elif kind == "reaction":
            room.react(int(words[0]), words[1])

    def catch_up(self) -> None:
        for room in self.rooms.values():
            self.services.in_background(room.catch_up())

    async def sweep(self) -> None:
        limits, now = self.services.limits, time.time()
        unstarted = now - limits.unstarted_hours * HOUR
        untouched = now - limits.keep_days * 24 * HOUR if limits.keep_days else None
        for name in await asyncio.to_thread(self.services.database.expire, unstarted, untouched):
            if room := self.rooms.pop(name, None):
                room.shut()
            self.services.announce(name, "expired")
            logger.info("Table %.6s expired.", name)

    async def keep_sweeping(self) -> None:
        while True:
            with suppress(Refusal):
                await self.sweep()
            await asyncio.sleep(HOUR)


@asynccontextmanager
async def open_hall(database: Database, limits: Limits) -> AsyncIterator[Hall]:
    hall = Hall(Services(database, limits))
    hall.services.in_background(hall.keep_sweeping())
    call, stop = asyncio.get_running_loop().call_soon_threadsafe, threading.Event()
    hearing = (database, lambda notice: call(hall.hear, notice), lambda: call(hall.catch_up), stop)
    listener = threading.Thread(target=listen, args=hearing, daemon=True)
    if database.shared:
        listener.start()
    try:
        yield hall
    finally:
        stop.set()
        hall.rooms.clear()
        if database.shared:
            await asyncio.to_thread(listener.join)
        await hall.services.close()
