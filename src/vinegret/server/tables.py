"""The routes of a table."""

import secrets
from collections.abc import Callable
from typing import Annotated, Literal

import orjson
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.security import HTTPBearer

from ..dealer import sha256
from ..rules.errors import whole_number
from ..rules.house import HouseRules
from ..rules.moves import as_move
from ..table import lesson, requests
from ..table.table import HUMAN, Entry, Player, Refusal, Setup, Table, opening
from . import bodies, thoughts
from .bodies import described, read
from .hall import Hall
from .room import Room

routes = APIRouter(prefix="/api")
_KEYED = [Depends(HTTPBearer(auto_error=False))]  # only for the description


def answer(content: object) -> Response:
    body = content if isinstance(content, bytes) else orjson.dumps(content)
    return Response(body, media_type="application/json")


def known(table: Table, key: str | None) -> str | None:
    """The hash of a key that this table gave out; None for a spectator."""
    if key is None:
        return None
    if not table.knows(key_hash := sha256(key)):
        raise Refusal("wrong_key")
    return key_hash


async def _enter(request: Request, table: str) -> tuple[Room, str | None]:
    hall: Hall = request.state.hall
    room, key = await hall.room(table), None
    if "authorization" in request.headers:
        scheme, _, key = request.headers["authorization"].partition(" ")
        key = key.strip() if scheme.lower() == "bearer" else ""
    key_hash = known(room.table, key)
    await room.visit(key_hash, request.state.client.address)
    return room, key_hash


async def _open(request: Request, name: str, log: list[Entry]) -> Response:
    if not request.state.new_tables.take(request.state.client.address):
        raise Refusal("too_many_tables")
    await request.state.hall.open(name, log)
    return answer({"table": name})


@routes.post("/tables", openapi_extra=described(bodies.NewTable))
async def new_table(request: Request) -> Response:
    asked = read(bodies.NewTable, await request.body())
    hints = asked.seats.count(HUMAN) < 2 if asked.hints is None else asked.hints
    setup = Setup(HouseRules.of(asked.rules), asked.rounds, asked.tokens, hints, asked.clock)
    log = opening(setup, secrets.token_hex(32), [Player(kind) for kind in asked.seats])
    return await _open(request, secrets.token_hex(12), log)


@routes.post("/lessons")
async def new_lesson(request: Request) -> Response:
    log = opening(lesson.SETUP, lesson.SECRET, lesson.PLAYERS)
    return await _open(request, secrets.token_hex(12), log)


@routes.post("/tables/{table}/join", openapi_extra=described(bodies.Name))
async def join(request: Request, table: str) -> Response:
    return await _admit(request, table, requests.join)


@routes.post("/tables/{table}/queue", openapi_extra=described(bodies.Name))
async def queue_for_the_rematch(request: Request, table: str) -> Response:
    return await _admit(request, table, requests.queue)


async def _admit(request: Request, name: str, ask: Callable[[Table, str, str], Entry]) -> Response:
    hall: Hall = request.state.hall
    room, key = await hall.room(name), secrets.token_urlsafe(18)
    typed = read(bodies.Name, await request.body()).name
    player = requests.tidy_name(typed, hall.services.limits.name)
    await room.change(lambda table: ask(table, player, sha256(key)))
    await room.visit(sha256(key), request.state.client.address)
    return answer({"seat": room.table.seat_of(sha256(key)), "key": key})


@routes.get("/tables/{table}", dependencies=_KEYED)
async def look(request: Request, table: str) -> Response:
    room, key_hash = await _enter(request, table)
    return answer(room.picture(key_hash))


@routes.get("/tables/{table}/messages", dependencies=_KEYED)
async def poll(
    request: Request, table: str, cursor: Annotated[str, Query(max_length=40)] = ""
) -> Response:
    room, key_hash = await _enter(request, table)
    return answer(room.since(cursor, key_hash))


@routes.post("/tables/{table}/moves", dependencies=_KEYED, openapi_extra=described(bodies.Move))
async def move(request: Request, table: str) -> Response:
    room, key_hash = await _enter(request, table)
    await make_move(room, key_hash, request.state.client.address, await request.body())
    return answer(room.picture(key_hash))


async def make_move(room: Room, key_hash: str | None, address: str, text: str | bytes) -> None:
    room.charge(address)
    requests.seated(room.table, key_hash)
    asked = read(bodies.Move, text)
    move = as_move(asked.move)
    await room.change(lambda table: requests.move(table, key_hash, move, asked.revision))


@routes.post("/tables/{table}/actions", dependencies=_KEYED, openapi_extra=described(bodies.Action))
async def act(request: Request, table: str) -> Response:
    room, key_hash = await _enter(request, table)
    if key_hash is None:
        raise Refusal("wrong_key")
    asked = read(bodies.Action, await request.body())
    if asked.action == "rematch" and not room.table.rematch:
        requests.seated(room.table, key_hash)
        await _open(request, *requests.rematch(room.table))
    await room.change(lambda _: _entry_for(asked, room, key_hash))
    return answer(room.picture(key_hash))


def _entry_for(asked: bodies.Action, room: Room, key_hash: str | None) -> Entry | None:
    table = room.table
    if asked.action == "sit":
        return requests.sit(table, key_hash)
    own = requests.seated(table, key_hash)
    if asked.action == "back":
        return requests.stand_in(table, own, False)
    if asked.action == "rematch":
        return None if table.rematch else Entry("rematch", requests.rematch(table)[0])
    if asked.action != "stand_in" and not (table.players[own].host or room.company()["host_gone"]):
        raise Refusal("not_host")
    if asked.action == "start":
        return requests.start(table)
    if asked.action == "last_deal":
        return requests.last_deal(table)
    seat = whole_number("seat", asked.seat, 0, len(table.players) - 1)
    if asked.action == "bot":
        return requests.give_to_bot(table, seat, asked.level)
    if asked.action == "free":
        return requests.free_seat(table, seat)
    if seat != own and seat not in room.company()["missed"]:
        raise Refusal("not_missed")
    return requests.stand_in(table, seat, True)


@routes.post(
    "/tables/{table}/reactions", dependencies=_KEYED, openapi_extra=described(bodies.Reaction)
)
async def react(request: Request, table: str) -> Response:
    room, key_hash = await _enter(request, table)
    seat = requests.seated(room.table, key_hash)
    reaction = read(bodies.Reaction, await request.body()).reaction
    if not request.state.reactions.take(key_hash):
        raise Refusal("too_fast")
    room.react(seat, reaction)
    request.state.hall.services.announce(table, "reaction", str(seat), reaction)
    return answer({})


@routes.get("/tables/{table}/hint", dependencies=_KEYED)
async def hint(request: Request, table: str) -> Response:
    room, key_hash = await _enter(request, table)
    now = room.table
    seat = requests.seated(now, key_hash)
    if not now.setup.hints:
        raise Refusal("no_hints")
    if seat != now.turn:
        raise Refusal("not_your_turn")
    advice = await request.state.hall.services.thinkers.favour(
        thoughts.hint, now.begun().view(seat)
    )
    return answer(
        orjson.dumps(advice | {"revision": now.revision}, option=orjson.OPT_SERIALIZE_NUMPY)
    )


@routes.get("/tables/{table}/record")
async def record(request: Request, table: str, lang: Literal["en", "ru"] = "en") -> Response:
    room: Room = await request.state.hall.room(table)
    return answer(room.herald.record(room.table, lang))
