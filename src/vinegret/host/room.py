"""The host of one table: it stores each change, passes on the news, and runs the bots."""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Coroutine, Sequence
from typing import Protocol, cast

from ..protocol.commands import Reaction
from ..protocol.messages import Message
from ..rules.errors import Refusal, VinegretError
from ..rules.view import View
from ..table.decisions import Caller
from ..table.encoder import Update
from ..table.entries import Entry
from ..table.state import TableState
from ..table.table import Arrive, BotTurn, Change, Command, Manners, Table
from .log import Row, Taken, rows


class Watcher(Protocol):
    key_hash: str | None

    def tell(self, update: Update) -> None: ...


class Host(Protocol):
    """With `shared`, other servers or tabs write to the same store, and hear what is announced."""

    shared: bool

    async def read(self, table_id: str, start: int = 0) -> list[Entry]: ...

    async def append(self, rows: Sequence[Row]) -> None: ...

    def announce(self, table_id: str, *words: str) -> None: ...

    def in_background(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]: ...


class Room(ABC):
    def __init__(self, name: str, state: TableState, host: Host, manners: Manners) -> None:
        self.name, self._host = name, host
        self.table = Table(state, time.time(), manners)
        self.watchers: set[Watcher] = set()
        self.visited = time.monotonic()
        self._lock = asyncio.Lock()
        self._visitors: set[str | None] = set()  # since the last tick
        self._bots: asyncio.Task[None] | None = None
        self._expired = False
        self._in_doubt = False  # a write failed, and may have been stored all the same

    async def do(self, command: Command, caller: Caller) -> None:
        """The one way to change a table: decide, store, and only then tell."""
        async with self._lock:
            while not self._expired:
                try:
                    if (change := self.table.decide(command, caller, time.time())) is None:
                        return None
                except VinegretError:
                    if self._host.shared and await self._catch_up():
                        continue  # another host knew better
                    raise
                if await self._store(change):
                    return self._apply(change)
                if not await self._catch_up():
                    raise Refusal("table_damaged")
            raise Refusal("no_table")

    async def _store(self, change: Change) -> bool:
        """False if somebody else wrote that line first."""
        lines = rows(self.name, [change.entry], self.table.state.entries)
        # The first release opened a rematch on its own, and may have stopped before naming it.
        if change.rematch and not await self._host.read(following := change.state.rematch or ""):
            lines += rows(following, change.rematch)
        try:
            await self._append(lines, change)
        except Taken:
            return False
        except Refusal:
            self._in_doubt = True
            raise
        return True

    async def _append(self, lines: Sequence[Row], change: Change) -> None:
        await self._host.append(lines)

    def _apply(self, change: Change | Entry) -> None:
        self.tell(self.table.apply(change, time.time()))

    def shut(self) -> None:
        """The table was deleted from the store, so nothing more may be written to it."""
        self._expired = True

    async def catch_up(self) -> None:
        async with self._lock:
            await self._catch_up()

    async def _catch_up(self) -> bool:
        self._in_doubt = True
        entries = await self._host.read(self.name, self.table.state.entries)
        self._in_doubt = False
        for entry in entries:
            self._apply(entry)
        return bool(entries)

    def tell(self, update: Update | None) -> None:
        """Pass on the news, if there is any, and see to whatever has fallen due."""
        if update:
            for watcher in self.watchers:
                watcher.tell(update)
        if (self._bots is None or self._bots.done()) and self.table.needs_a_bot(time.time()):
            self._bots = self._host.in_background(self._move_bots())

    def look(self, key_hash: str | None) -> Message:
        return self.table.look(key_hash, time.time())

    def to_advise(self, key_hash: str | None) -> View:
        """The view for a hint. The move that follows is no longer the player's own."""
        view = self.table.to_advise(key_hash)
        self.share("hinted", str(self.table.state.revision))
        return view

    def share(self, kind: str, *words: str) -> None:
        """Something that is not stored, for this table on every host."""
        self.hear(kind, *words)
        self._host.announce(self.name, kind, *words)

    def hear(self, kind: str, *words: str) -> None:
        """What a host has announced."""
        table, now = self.table, time.time()
        match kind:
            case "changed":
                self._host.in_background(self.catch_up())
            case "here":
                self.tell(table.hear([*words], now))
            case "seen":
                self.tell(table.seen(words[0], int(words[1]), now))
            case "hinted":
                table.hinted = int(words[0])
            case "reaction":
                self.tell(table.react(int(words[0]), cast(Reaction, words[1]), now))

    async def arrive(self, caller: Caller) -> None:
        self.visited = time.monotonic()
        arrives = self.table.arrives(caller.key_hash, time.time())
        self._visitors.add(caller.key_hash)
        self.tell(self.table.hear([caller.key_hash], time.time()))
        if arrives:
            self._host.announce(self.name, "here", caller.key_hash or "")
            await self.do(Arrive(), caller)

    def tick(self) -> None:
        """Every few seconds: presence, the clock, and a new try at whatever failed."""
        came = self._visitors | {watcher.key_hash for watcher in self.watchers}
        # A key that has lost its seat is just a spectator, so this list stays short.
        known = self.table.state.keys
        here = list({key if key in known else None for key in came})
        self._visitors.clear()
        if here:
            self.visited = time.monotonic()
            self._host.announce(self.name, "here", *(key_hash or "" for key_hash in here))
        self.tell(self.table.hear(here, time.time()))
        if self._in_doubt:
            self._host.in_background(self.catch_up())

    async def _move_bots(self) -> None:
        while turn := self.table.due(time.time()):
            await self._move_bot(turn)

    @abstractmethod
    async def _move_bot(self, turn: BotTurn) -> None:
        """Think of a move, and `do` it."""
