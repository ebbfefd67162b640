"""A WebSocket, from the moment when Uvicorn hands its connection over.

Through ASGI, an idle socket keeps two tasks and a hundred objects, and nothing can tell how much
its client has left unread. This keeps a quarter as many, and writes without waking anything.
"""

import asyncio
import logging
from abc import ABC, abstractmethod
from contextlib import ExitStack
from typing import Any, cast
from urllib.parse import unquote

from starlette.types import Scope
from uvicorn import Config
from uvicorn.server import ServerState
from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from ..rules.errors import Refusal
from . import errors
from .guard import Client
from .traffic import LARGE, Traffic

BEAT_SECONDS = 10  # after a whole one of silence he is pinged, and after another he has gone
SLICE = 1024  # bytes that are parsed at a time, since they may be hundreds of frames
logger = logging.getLogger("vinegret")


class SocketLine(asyncio.Protocol, ABC):
    client: Client

    def __init__(
        self, config: Config, server_state: ServerState, app_state: dict[str, Any]
    ) -> None:
        self.state, self._server, self._most = app_state, server_state, config.ws_max_size
        self.traffic: Traffic = app_state["registry"].services.traffic
        self.blocked: ExitStack | None = None  # while he has much to read, it counts against him
        self._long: ExitStack | None = None  # and so does a long message that he has not finished
        self._wire = ServerProtocol(max_size=self._most, logger=logging.getLogger("uvicorn.error"))
        self._unparsed, self._message, self._pending = b"", b"", 0
        self._reader: asyncio.Task[None] | None = None
        self._silence = 0

    @abstractmethod
    def accepts(self, scope: Scope) -> None:
        """Raises a Refusal if there is no socket at that path."""

    @abstractmethod
    def opened(self) -> None: ...

    @abstractmethod
    async def hear(self, message: bytes | None) -> None:
        """None stands for a frame that is no message, which counts towards his rate too."""

    @property
    def open(self) -> bool:
        return self._wire.state is State.OPEN and not self._transport.is_closing()

    def write(self, text: bytes) -> None:
        if self.open:
            self.traffic.spend(self.client.address, len(text))
            self._transport.write(Frame(Opcode.TEXT, text).serialize(mask=False))

    def close(self, code: int = CloseCode.NORMAL_CLOSURE) -> None:
        if self.open:
            self._wire.send_close(code)
            self._flush()
        self._transport.abort() if self.blocked else self._transport.close()

    def beat(self) -> None:
        # While a message of his is being seen to, we are not listening.
        self._silence = 0 if self._reader and not self.blocked else self._silence + 1
        if self._silence > 2:
            return self._transport.abort()
        self._timer = asyncio.get_running_loop().call_later(BEAT_SECONDS, self.beat)
        if self._silence == 2 and self.open:
            self._wire.send_ping(b"")
            self._flush()
        return None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(LARGE, 0)
        self._server.connections.add(cast(Any, self))
        self._timer = asyncio.get_running_loop().call_later(BEAT_SECONDS, self.beat)

    def connection_lost(self, _: Exception | None) -> None:
        self._server.connections.discard(cast(Any, self))
        self._timer.cancel()
        self._unparsed = b""
        for counted in filter(None, (self.blocked, self._long)):
            counted.close()
        self.blocked = self._long = None

    def data_received(self, data: bytes) -> None:
        self._silence = 0
        self._unparsed += data
        if self._reader or self.blocked:
            self._transport.pause_reading()
        else:
            self._begin_reading()

    def pause_writing(self) -> None:
        self.blocked = ExitStack()
        unread = self._transport.get_write_buffer_size()
        self.blocked.enter_context(self.traffic.unread(self.client.address, unread))

    def resume_writing(self) -> None:
        if self.blocked:
            self.blocked.close()
        self.blocked, self._silence = None, 0
        if not self._reader:
            self._begin_reading()

    def shutdown(self) -> None:
        self.close(CloseCode.SERVICE_RESTART)

    def retire(self, within: float) -> None:
        """Uvicorn asks this of every connection, but a socket has no way to pass it on."""

    def _begin_reading(self) -> None:
        self._reader = asyncio.create_task(self._read())

    async def _read(self) -> None:
        try:
            while self._unparsed and not self.blocked:
                some, self._unparsed = self._unparsed[:SLICE], self._unparsed[SLICE:]
                self._wire.receive_data(some)
                self._pending += len(some)
                for event in self._wire.events_received():
                    if isinstance(event, Frame):
                        await self._frame(event)
                    elif not await self._greet(event):
                        return self.close()
                self._flush()
                if self._pending > LARGE and self.open and not self._long:
                    self._long = ExitStack()
                    self._long.enter_context(
                        self.traffic.unanswered(self.client.address, self._most)
                    )
        except Exception as error:  # its text might show a card
            if not isinstance(error, Refusal):
                logger.error("A socket failed: %s", type(error).__name__)
            self.close(CloseCode.TRY_AGAIN_LATER)
        finally:
            self._reader = None
        if not (self.blocked or self._transport.is_closing()):
            self._transport.resume_reading()
        return None

    async def _frame(self, frame: Frame) -> None:
        if frame.opcode in (Opcode.TEXT, Opcode.BINARY, Opcode.CONT):
            self._message += frame.data
            if frame.fin:
                message, self._message, self._pending = self._message, b"", 0
                if self._long:
                    self._long.close()
                    self._long = None
                return await self.hear(message)
        else:
            self._pending = len(self._message)
        return await self.hear(None)

    async def _greet(self, request: object) -> bool:
        """Answers the request for a socket. False if it was refused."""
        assert isinstance(request, Request)
        headers = request.headers.raw_items()
        scope = {
            "path": unquote(request.path.partition("?")[0]),
            "headers": [
                (name.lower().encode(), text.encode(errors="replace")) for name, text in headers
            ],
            "client": self._transport.get_extra_info("peername") or ("",),
            "server": self._transport.get_extra_info("sockname") or ("",),
        }
        try:
            self.client = await self.state["guard"].admit(scope)
            self.accepts(scope)
            response = self._wire.accept(request)
        except Refusal as refusal:
            status, text = errors.STATUS[refusal.code], errors.as_json(refusal, scope).decode()
            response = self._wire.reject(status, text)
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = "application/json"
        self._wire.send_response(response)
        self._flush()
        request.headers.clear()  # the parser keeps the request for good
        self._pending = 0
        if self.open:
            self.opened()
        return self.open

    def _flush(self) -> None:
        for data in self._wire.data_to_send():
            if not self._transport.is_closing():
                self._transport.write(data) if data else self._transport.close()
