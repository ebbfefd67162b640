"""A table over a socket."""

import asyncio
import re
from contextlib import suppress

import orjson
from starlette.types import Receive, Scope, Send

from ..host import api
from ..host.operation import Call
from ..host.polling import BACKLOG
from ..host.problems import refused
from ..host.rooms import Rooms
from ..host.services import Client
from ..protocol.commands import Hello, Seen
from ..protocol.messages import Message
from ..protocol.validation import from_json
from ..rules.errors import Refusal, VinegretError
from ..table.messages import Update
from . import errors
from .guard import RateLimit
from .traffic import BUFFERED, Traffic

PATH = re.compile(r"/api/tables/([^/]+)/socket")
HELLO_SECONDS = 30
MOST_UNSENT = 128
PING, PONG = b'{"ping":true}', b'{"pong":true}'
SEEN = re.compile(rb'\{"seen": ?([0-9]{1,9})\}')

News = Update | Message | bytes


class Connection:
    """One client's socket. Telling him never waits, so he cannot hold up his table."""

    def __init__(self, rooms: Rooms, traffic: Traffic, rate: RateLimit, scope: Scope) -> None:
        if not (path := PATH.fullmatch(scope["path"])):
            raise Refusal("no_route")
        self._rooms, self._traffic, self._rate = rooms, traffic, rate
        self._table, self._language = path[1], errors.language(scope)
        self._client: Client = scope["state"]["client"]
        self.address = self._client.address
        self.key_hash: str | None = None
        self._call: Call | None = None
        self._lean = False
        self._unsent: list[News] = []
        self._writer: asyncio.Task[None] | None = None
        self._unread = 0  # bytes that count against him

    async def serve(self, receive: Receive, send: Send) -> None:
        self._send = send
        await receive()
        with suppress(OSError):  # he has gone
            await send({"type": "websocket.accept"})
            try:
                with self._traffic.socket(self.address):
                    await self._listen(receive)
            except Refusal as refusal:
                await self._write(self._worded(refusal))
            finally:
                self._leave()
            with suppress(RuntimeError):  # it is closed already
                await send({"type": "websocket.close"})

    def tell(self, update: News) -> None:
        self._unsent.append(update)
        if len(self._unsent) > MOST_UNSENT:
            self._skip()
        self._writer = self._writer or asyncio.create_task(self._write_all())

    async def _listen(self, receive: Receive) -> None:
        with suppress(TimeoutError):  # he never said who he is
            async with asyncio.timeout(HELLO_SECONDS):
                while not self._call and await self._hear(receive):
                    pass
        while self._call and await self._hear(receive):
            pass

    async def _hear(self, receive: Receive) -> bool:
        if (message := await receive())["type"] != "websocket.receive":
            return False
        try:
            await self._rate.admit(self.address)
            await self._obey(message.get("bytes") or (message.get("text") or "").encode())
        except VinegretError as error:
            self.tell(self._worded(error))
            await asyncio.sleep(0)
        return True

    async def _obey(self, message: bytes) -> None:
        if len(message) > (most := self._rooms.services.limits.frame):
            raise Refusal("too_large", most=most)
        if message == PING:  # a page cannot see the protocol's own pings
            self.tell(PONG)
        elif not self._call:
            hello = from_json(Hello, message)
            call = await Call.of(self._rooms, self._client, hello.key).enter(self._table)
            self._call, self.key_hash, self._lean = call, call.caller.key_hash, hello.lean
            self.tell(call.room.look(self.key_hash))
            call.room.watchers.add(self)
        elif seen := SEEN.fullmatch(message):
            await api.seen.perform(self._call, Seen(int(seen[1])))
        else:
            await api.move.perform(self._call, message, lean=True)

    def _leave(self) -> None:
        if self._call:
            self._call.room.watchers.discard(self)
        if self._writer:
            self._writer.cancel()
        self._count_unread(0)

    async def _write_all(self) -> None:
        with suppress(OSError, RuntimeError):  # he has gone, or has answered no ping
            while self._unsent:
                await self._traffic.turn(self._client, counted=self._unread > 0)
                size = await self._write(self._unsent.pop(0))
                if not self._lean and size * (len(self._unsent) - 1) > BACKLOG:
                    self._skip()
            self._writer = None

    async def _write(self, news: News) -> int:
        """Only when the next message goes out is it known that he has read a long one."""
        text = self._encoded(news).decode()
        self._traffic.spend(self.address, size := len(text))
        self._count_unread(self._unread + (beyond := max(0, size - BUFFERED)))
        await self._send({"type": "websocket.send", "text": text})
        self._count_unread(beyond)
        return size

    def _encoded(self, news: News) -> bytes:
        if isinstance(news, Update):
            return orjson.dumps((news.lean if self._lean else news.whole)(self.key_hash))
        return news if isinstance(news, bytes) else orjson.dumps(news)

    def _count_unread(self, size: int) -> None:
        if size != self._unread:
            self._traffic.add_unread(self.address, size - self._unread)
            self._unread = size

    def _skip(self) -> None:
        """The whole view makes up for all that is dropped."""
        self._unsent = [self._call.room.look(self.key_hash)] if self._call else []

    def _worded(self, error: VinegretError) -> bytes:
        return orjson.dumps(refused(error, self._language))
