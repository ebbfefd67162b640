"""A table in memory: it stores each change, then tells everybody, and moves its bots."""

import asyncio
import logging
import secrets
import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

from ..bots import DEFAULT_LEVEL
from ..rules.errors import VinegretError
from ..store.database import Taken
from ..table import lesson, pictures, requests
from ..table.herald import Herald
from ..table.pictures import Json
from ..table.presence import Presence
from ..table.table import HUMAN, Entry, Refusal, Table
from .services import Services

RECENT = 64  # messages kept for pages that poll
logger = logging.getLogger("vinegret")


class Watcher(Protocol):
    key_hash: str | None

    def send(self, message: bytes) -> None: ...


class Room:
    def __init__(self, name: str, table: Table, services: Services) -> None:
        self.name, self.table = name, table
        self.watchers: set[Watcher] = set()
        self.visited = self._turn_began = time.monotonic()
        self.presence = Presence(self.visited, services.limits.away_seconds)
        self._services = services
        self._lock = asyncio.Lock()
        self.herald = Herald()
        self._visitors: set[str | None] = set()  # since the last tick
        self._recent: deque[Callable[[str | None], bytes]] | None = None
        self._last_address = ""
        self._told = 0
        self._mark = secrets.token_hex(4)  # a cursor from another process or run means nothing here
        self._driver: asyncio.Task[None] | None = None
        self._expired = False
        self._in_doubt = False  # a write failed, and may have been stored all the same
        self._company = self.company()  # as it was last told

    async def change(self, decide: Callable[[Table], Entry | None]) -> None:
        """The one way to change a table: decide, store, and only then tell."""
        async with self._lock:
            while True:
                if self._expired:
                    raise Refusal("no_table")
                try:
                    if (entry := decide(self.table)) is None:
                        return
                    after = self.table.after(entry)
                except VinegretError:
                    if self._services.shared and await self._catch_up():
                        continue  # another server knew better
                    raise
                try:
                    await self._services.append(self.name, self.table.entries, [entry])
                except Taken:
                    if not await self._catch_up():
                        raise Refusal("table_damaged") from None
                except Refusal:
                    self._in_doubt = True
                    raise
                else:
                    self._become(after)
                    return

    def charge(self, address: str) -> None:
        """Every message repeats the deal's history, so endless swapping has to slow down."""
        hundreds = len(self.table.match.deal.history) // 100 if self.table.match else 0
        if hundreds and not self._services.work.take(address, 5 * hundreds):
            raise Refusal("too_fast")

    def shut(self) -> None:
        """The table was deleted from the store, so nothing more may be written to it."""
        self._expired = True

    async def catch_up(self) -> None:
        async with self._lock:
            await self._catch_up()

    async def _catch_up(self) -> bool:
        self._in_doubt = True
        entries = await self._services.read(self.name, self.table.entries)
        self._in_doubt = False
        for entry in entries:
            self._become(self.table.after(entry))
        return bool(entries)

    def _become(self, table: Table) -> None:
        before, self.table = self.table, table
        events: list[Json] = []
        if table.revision > before.revision:
            was, now = before.begun(), table.begun()
            ended = len(now.finished) > len(was.finished)
            events = pictures.events(now.finished[-1] if ended else now.deal)
            if now.over:
                logger.info("Table %.6s finished after %d moves.", self.name, table.revision)
        reseated = before.players is not table.players
        if events or reseated:
            self._turn_began = time.monotonic()
        if reseated or self._company["missed"]:  # otherwise a move changes nothing in it
            self._company = self.company()
        self.tell(events)
        self._drive()

    def tell(self, events: list[Json]) -> None:
        self._told += 1
        message = self._message(self._company, events)
        if self._recent is not None:
            self._recent.append(message)
        for watcher in self.watchers:
            watcher.send(message(watcher.key_hash))

    def picture(self, key_hash: str | None) -> bytes:
        return self._message(self.company(), [])(key_hash)

    def since(self, cursor: str, key_hash: str | None) -> bytes:
        """For a page that polls: the messages that a socket would have got after this cursor."""
        if self._recent is None:
            self._recent = deque(maxlen=RECENT)
        room, _, told = cursor.partition(".")
        missed = self._told - int(told) if room == self._mark and told.isdecimal() else -1
        kept = list(self._recent)
        if 0 <= missed <= len(kept):
            messages = [message(key_hash) for message in kept[len(kept) - missed :]]
        else:
            messages = [self.picture(key_hash)]
        now = f"{self._mark}.{self._told}".encode()
        return b'{"cursor":"%b","messages":[%b]}' % (now, b",".join(messages))

    def _message(self, company: Json, events: list[Json]) -> Callable[[str | None], bytes]:
        left = self._seconds_left()
        clock = {"seconds_left": None if left is None else max(0, round(left))}
        return self.herald.message(self.table, company | clock, events)

    def company(self) -> Json:
        now, table = time.monotonic(), self.table
        slow = now - self._turn_began > self._services.limits.slow_seconds
        return {
            "connected": self.presence.connected(table, now),
            # The others may let a bot stand in for these.
            "missed": [
                seat
                for seat, player in enumerate(table.players)
                if player.key_hash
                and (self.presence.gone(player.key_hash, now) or (slow and seat == table.turn))
            ],
            "host_gone": any(
                player.host and self.presence.gone(player.key_hash, now) for player in table.players
            ),
        }

    def react(self, seat: int, reaction: str) -> None:
        self.tell([{"type": "reaction", "seat": seat, "reaction": reaction}])

    async def visit(self, key_hash: str | None, address: str) -> None:
        """Somebody asked for the table. If he had been away, he gets his seat back."""
        now = self.visited = time.monotonic()
        returned = not self.presence.here(key_hash or "", now)
        self._visitors.add(key_hash)
        self._last_address = address
        self.see([key_hash])
        if returned:
            self._services.announce(self.name, "here", key_hash or "")
            if (seat := self.table.seat_of(key_hash)) is not None:
                await self.change(lambda table: requests.stand_in(table, seat, False))

    def see(self, key_hashes: list[str | None]) -> None:
        now = time.monotonic()
        rested = not self.presence.playing(self.table, now)
        for key_hash in key_hashes:
            self.presence.see(key_hash, now)
        if rested:
            self._turn_began = now
        if (company := self.company()) != self._company:
            self._company = company
            self.tell([])
        self._drive()

    def tick(self) -> None:
        """Every few seconds: presence, the clock, and a new try at whatever failed."""
        came = self._visitors | {watcher.key_hash for watcher in self.watchers}
        # A key that has lost its seat is just a spectator, so this list stays short.
        here = list({key if key and self.table.knows(key) else None for key in came})
        self.presence.forget_strangers(self.table)
        self._visitors.clear()
        if here:
            self.visited = time.monotonic()
            self._services.announce(self.name, "here", *(key_hash or "" for key_hash in here))
        self.see(here)
        if self._in_doubt:
            self._services.in_background(self.catch_up())

    def _seconds_left(self) -> float | None:
        table = self.table
        if not table.setup.clock or table.turn is None:
            return None
        if not self.presence.playing(table, now := time.monotonic()):
            return None
        return self._turn_began + table.setup.clock - now

    def _due(self) -> str | None:
        """The kind of entry that a bot should write now, if any."""
        if self.presence.bot_to_move(self.table, time.monotonic()):
            return "bot"
        left = self._seconds_left()
        return "late" if left is not None and left <= 0 else None

    def _drive(self) -> None:
        if (self._driver is None or self._driver.done()) and self._due():
            self._driver = self._services.in_background(self._move_bots())

    async def _move_bots(self) -> None:
        while kind := self._due():
            if self._services.work.take(self._last_address):
                await self._move_bot(self.table, kind)
            else:
                await asyncio.sleep(1)

    async def _move_bot(self, table: Table, kind: str) -> None:
        assert table.turn is not None
        view, player = table.begun().view(table.turn), table.players[table.turn]
        level = DEFAULT_LEVEL if player.kind == HUMAN else player.kind
        thinkers = self._services.thinkers
        move = lesson.advice(view) if table.setup.lesson else await thinkers.move(level, view)
        async with self._services.bots_at_once:
            await self.change(lambda now: Entry(kind, move) if now is table else None)
