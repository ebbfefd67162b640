"""How an operation is declared, found and called. A binding only carries a `Request` to it."""

import re
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from inspect import Parameter, signature
from typing import Any, NamedTuple, TypeVar
from urllib.parse import parse_qsl

from ..protocol.validation import from_json, from_word
from ..rules.errors import Refusal
from ..rules.moves import Seat
from ..table import decisions
from ..table.decisions import Caller
from ..table.state import TableState
from .limits import Limits
from .room import Room
from .rooms import Rooms
from .services import Client, Job

T = TypeVar("T")
Handler = Callable[..., Awaitable[object]]


class Who(Enum):
    """Who may call. From `VISITOR` down, the key is checked, and the call shows that he is here."""

    ANYBODY = auto()
    OWNER = auto()  # of the device
    KEY_HOLDER = auto()  # the handler checks the key
    VISITOR = auto()  # with a key of this table, or as a spectator with none
    PERSON = auto()  # in a seat, or waiting for one
    PLAYER = auto()  # in a seat


class Request(NamedTuple):
    client: Client
    method: str
    path: str
    query: str = ""
    key: str | None = None
    body: bytes = b""


@dataclass
class Call:
    """What a handler is given first. It has a `room` if its route names a table."""

    rooms: Rooms
    client: Client
    key: str | None
    caller: Caller
    at: Room | None = None

    @property
    def room(self) -> Room:
        assert self.at
        return self.at

    @property
    def state(self) -> TableState:
        return self.room.table.state

    @property
    def seat(self) -> Seat:
        return decisions.seated(self.state, self.caller.key_hash)

    async def enter(self, table: str) -> "Call":
        self.at = await self.rooms.get(table)
        self.caller = Caller(self.room.table.known(self.key), self.client.owner)
        await self.room.arrive(self.caller, self.client.address)
        return self

    async def run(self, job: Job, work: Callable[..., T], *arguments: object) -> T:
        return await self.rooms.services.run(self.client, job, work, *arguments)

    @staticmethod
    def of(rooms: Rooms, client: Client, key: str | None) -> "Call":
        return Call(rooms, client, key, Caller(owner=client.owner))


class Operation:
    """A handler's annotations are its types. `body` is the request's JSON, or with `bytes` the file
    itself, and the other parameters come from the route or the query.
    """

    def __init__(
        self, route: str, who: Who, most: Callable[[Limits], float], handler: Handler
    ) -> None:
        self.method, self.path = route.split()
        self.who, self.most, self.handler = who, most, handler
        self.pattern = re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>[^/]+)", re.escape(self.path)))
        declared = signature(handler)
        _, *self.parameters = declared.parameters.values()
        self.gives = declared.return_annotation

    async def answer(self, rooms: Rooms, request: Request) -> object:
        if len(request.body) > (most := self.most(rooms.services.limits)):
            raise Refusal("too_large", most=most)
        route = self.pattern.fullmatch(request.path)
        words = dict(parse_qsl(request.query)) | (route.groupdict() if route else {})
        call = Call.of(rooms, request.client, request.key)
        if self.who in (Who.VISITOR, Who.PERSON, Who.PLAYER):
            await call.enter(words["table"])
        elif "table" in self.pattern.groupindex:
            call.at = await rooms.get(words["table"])
        self._admit(call)  # a wrong key is said before a bad value
        values = {one.name: _value(one, request.body, words) for one in self.parameters}
        return await self.handler(call, **values)

    async def perform(self, call: Call, body: object, **values: object) -> object:
        """For a binding that has a `call` already, as a socket does. The body may still be JSON."""
        self._admit(call)
        if isinstance(body, bytes):
            body = from_json(self.handler.__annotations__["body"], body)
        return await self.handler(call, body, **values)

    def _admit(self, call: Call) -> None:
        if self.who is Who.PLAYER:
            decisions.seated(call.state, call.caller.key_hash)
        elif self.who is Who.PERSON and call.caller.key_hash is None:
            raise Refusal("wrong_key")
        elif self.who is Who.OWNER and not call.client.owner:
            raise Refusal("not_local")


def _value(parameter: Parameter, body: bytes, words: Mapping[str, str]) -> Any:
    name, kind = parameter.name, parameter.annotation
    if name == "body":
        return body if kind is bytes else from_json(kind, body)
    if name not in words and parameter.default is not Parameter.empty:
        return parameter.default
    return from_word(kind, words.get(name, ""), name)


class Api(list[Operation]):
    def declare(
        self, route: str, who: Who, most: Callable[[Limits], float] = lambda limits: limits.body
    ) -> Callable[[Handler], Operation]:
        """`most` is the size in bytes that the body may have."""

        def add(handler: Handler) -> Operation:
            self.append(Operation(route, who, most, handler))
            return self[-1]

        return add

    def find(self, method: str, path: str) -> Operation:
        found = {one.method: one for one in self if one.pattern.fullmatch(path)}
        if method in found:
            return found[method]
        raise Refusal("wrong_method", allowed=", ".join(found)) if found else Refusal("no_route")
