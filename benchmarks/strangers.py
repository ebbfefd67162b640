"""The misbehaving clients of `load.py`. Each is one address, and runs until it is cancelled."""

import asyncio
import json
import os
import re
import socket
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import cycle
from random import Random

import httpx
import uvloop
from crowd import UPGRADE, Crowd, frame, head
from tables import play_on, seated

from vinegret import HouseRules
from vinegret.host.log import rows
from vinegret.table.entries import Setup

LONG, KEYS = "long", "ABCDE"


def long_match():
    """The rows of a table that has come to its 5,000th deal, by walkovers."""
    log = play_on(
        seated(Setup(HouseRules(), 1000, 10_000, hints=False), "secret", KEYS),
        until=lambda table: len(table.match.finished) == 4999,
        choose=lambda match: "pass" if match.deal.history else "keep",
    )
    return rows(LONG, log)


class Stranger:
    def __init__(self, port, client, others):
        self.port, self.client, self.others = port, client, others
        self.crowd, self.lines, self.counts = Crowd(port, client=client), ExitStack(), Counter()
        self.http, self.moving = self.crowd.http, None
        self.http.headers["X-Forwarded-For"] = client

    async def uploads(self):
        """Uploads records of 5,000 deals, eight at a time, and waits for only half of them."""
        record = (await self.http.get(f"tables/{LONG}/record")).json()
        record["deals"] = [{key: one[key] for key in ("cards", "moves")} for one in record["deals"]]
        file = json.dumps(record).encode()

        async def upload(patience):
            while True:
                with suppress(httpx.TimeoutException):
                    self.counts[f"uploads of {len(file) // 1000} KB"] += 1
                    answer = await self.http.post("records", content=file, timeout=patience)
                    self.counts[answer.status_code] += 1

        await asyncio.gather(*map(upload, [1, 60] * 4))

    async def spent_allowance(self):
        """Spends his allowance on fifty tables of bots, and looks at other people's."""
        await self.crowd.seat(50, ("random",) * 4)
        for name in cycle(self.others):
            self.counts[(await self.http.get(f"tables/{name}")).status_code] += 1
            self.counts["his bots' moves"] = len(self.crowd.bots_waits)
            await asyncio.sleep(0.02)

    async def unread_sockets(self):
        """Opens 500 sockets for whole messages at deal 5,000, and reads none of them."""
        self.moving = asyncio.create_task(self._keep_the_long_match_moving())
        for _ in range(500):
            line = await self._unread(f"GET /api/tables/{LONG}/socket", UPGRADE)
            self.counts[
                (await asyncio.get_running_loop().sock_recv(line, 1000))[9:12].decode()
            ] += 1
            line.send(frame(b'{"key":null}'))
        await self.moving

    async def unread_polls(self):
        """Polls that table for whole messages from an old cursor, 40 at a time, and reads none."""
        cursor = (await self.http.get(f"tables/{LONG}/messages")).json()["cursor"]
        self.moving = asyncio.create_task(self._keep_the_long_match_moving())
        while not self.moving.done():
            await asyncio.sleep(4)
            self.lines.close()
            for _ in range(40):
                await self._unread(f"GET /api/tables/{LONG}/messages?cursor={cursor}")
                self.counts["polls"] += 1
        await self.moving

    async def redeals(self):
        """Redeals without end at five tables, as fast as he can, with whole messages."""

        async def redeal(table):
            while True:
                mover = next(seat for seat in table.seats if seat.move)
                table.move("redeal" if mover.move == "force" else "pass")
                await table.told.wait()
                self.counts.update(moves=len(self.crowd.waits), refused=len(self.crowd.errors))
                self.crowd.waits, self.crowd.errors = [], []

        self.crowd.lean = False
        await self.crowd.seat(5)
        await asyncio.gather(*map(redeal, self.crowd.tables))

    async def hints_and_a_flood(self):
        """Asks for hints at ten tables of experts, and floods over fifty connections."""

        async def ask(table, rng):
            while await asyncio.sleep(0.5 + rng.random(), True):
                key = {"Authorization": f"Bearer {table.seats[0].key}"}
                with suppress(httpx.TransportError):
                    hint = await self.http.get(f"tables/{table.name}/hint", headers=key)
                    self.counts[f"hints {hint.status_code}"] += 1
                table.move()

        async def flood():
            reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
            self.lines.callback(writer.close)
            while True:
                writer.write(head(f"GET /api/tables/{self.others[0]}", f"{self.client}0"))
                heading = await reader.readuntil(b"\r\n\r\n")
                await reader.readexactly(int(re.search(rb"content-length: (\d+)", heading)[1]))
                self.counts[f"flood {heading[9:12].decode()}"] += 1

        await self.crowd.seat(10, ("human", "expert", "expert", "expert"))
        asking = (ask(table, Random(at)) for at, table in enumerate(self.crowd.tables))
        await asyncio.gather(*asking, *(flood() for _ in range(50)))

    async def _unread(self, request, more=""):
        line = self.lines.enter_context(socket.socket())
        line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        line.setblocking(False)
        await asyncio.get_running_loop().sock_connect(line, ("127.0.0.1", self.port))
        line.send(head(request, self.client, more))
        return line

    async def _keep_the_long_match_moving(self):
        table = await self.crowd.join(LONG, KEYS, "127.3.0.1")  # its players are another client
        while await asyncio.sleep(0.25, True):
            table.move("swap")
            await table.told.wait()


STRANGERS = [
    Stranger.uploads,
    Stranger.spent_allowance,
    Stranger.unread_sockets,
    Stranger.unread_polls,
    Stranger.redeals,
    Stranger.hints_and_a_flood,
]


def misbehave(port, number, others, seconds):
    """In a process of its own. Returns what he did, and what he was answered."""

    async def for_a_while():
        stranger = Stranger(port, f"127.2.0.{number + 1}", others)
        with stranger.lines, suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await STRANGERS[number](stranger)
        if stranger.moving:
            stranger.moving.cancel()
        await stranger.crowd.leave()
        return dict(stranger.counts)

    return uvloop.run(for_a_while())


def step_back():
    os.nice(10)  # he would be on another machine, and not take the server's cores
