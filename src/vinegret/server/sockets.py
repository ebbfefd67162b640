"""A table over a socket."""

import asyncio
from collections import deque
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from ..rules.errors import VinegretError
from ..table.table import Refusal
from . import bodies, errors
from .allowance import Turnstile
from .hall import Hall
from .room import Room
from .tables import known, make_move

routes = APIRouter(prefix="/api")
HELLO_SECONDS = 30
BACKLOG = 512 * 1024  # bytes that may wait for a slow reader
PING, PONG = '{"ping":true}', b'{"pong":true}'


class Line:
    """One client's socket. Sending never waits, so he cannot hold up his table."""

    def __init__(self, socket: WebSocket, table: str) -> None:
        self.key_hash: str | None = None
        self._socket, self._table = socket, table
        self._hall: Hall = socket.state.hall
        self._rate: Turnstile = socket.state.rate
        self._address: str = socket.state.client.address
        self._room: Room | None = None
        self._unsent: deque[bytes] = deque()
        self._size = 0
        self._news: asyncio.Future[None] | None = None  # what the idle writer waits for

    def send(self, message: bytes) -> None:
        self._unsent.append(message)
        self._size += len(message)
        # Each message has the whole view, so the newest makes up for those dropped.
        while self._size > BACKLOG and len(self._unsent) > 1:
            self._size -= len(self._unsent.popleft())
        if self._news and not self._news.done():
            self._news.set_result(None)

    async def write(self) -> None:
        loop = asyncio.get_running_loop()
        with suppress(WebSocketDisconnect, RuntimeError, OSError):  # he has gone
            while True:
                while self._unsent:
                    message = self._unsent.popleft()
                    self._size -= len(message)
                    await self._socket.send({"type": "websocket.send", "text": message.decode()})
                self._news = loop.create_future()
                await self._news

    async def read(self) -> None:
        try:
            async with asyncio.timeout(HELLO_SECONDS) as patience:
                while (message := await self._socket.receive())["type"] == "websocket.receive":
                    try:
                        await self._hear(message.get("text") or message.get("bytes") or "")
                    except VinegretError as error:
                        self.send(errors.as_json(error, self._socket.scope))
                        await asyncio.sleep(0)
                    if self._room and patience.when():
                        patience.reschedule(None)
        except TimeoutError:
            pass  # he never said who he is; the socket closes as we return
        finally:
            if self._room:
                self._room.watchers.discard(self)

    async def _hear(self, text: str | bytes) -> None:
        most = self._hall.services.limits.frame
        await self._rate.admit(self._address)
        if len(text.encode() if isinstance(text, str) else text) > most:
            raise Refusal("too_large", most=most)
        if text == PING:  # a page cannot see the protocol's own pings
            self.send(PONG)
            await asyncio.sleep(0)
        elif self._room:
            await make_move(self._room, self.key_hash, self._address, text)
        else:
            room = await self._hall.room(self._table)
            self.key_hash = known(room.table, bodies.read(bodies.Hello, text).key)
            await room.visit(self.key_hash, self._address)
            self._room = room
            room.watchers.add(self)
            self.send(room.picture(self.key_hash))


@routes.websocket("/tables/{table}/socket")
async def socket(socket: WebSocket, table: str) -> None:
    address, sockets = socket.state.client.address, socket.state.sockets
    await socket.accept()
    if sockets[address] >= socket.state.hall.services.limits.sockets:
        await socket.send_text(errors.as_json(Refusal("too_many_sockets"), socket.scope).decode())
        await socket.close()
        return
    sockets[address] += 1
    line = Line(socket, table)
    writer = asyncio.create_task(line.write())
    try:
        await line.read()
    finally:
        writer.cancel()
        sockets[address] -= 1
        if not sockets[address]:
            del sockets[address]
