"""The operations of any host, and three for what a browser alone keeps."""

from contextlib import suppress
from math import inf
from typing import cast

from ..host import api
from ..host.operation import Api, Call, Who
from ..host.rooms import replayed
from ..protocol.answers import LocalTables
from ..rules.errors import Refusal
from ..table.messages import listing
from . import backup
from .services import TabServices

API = Api(api.API)


def _services(call: Call) -> TabServices:
    return cast(TabServices, call.rooms.services)


@API.declare("POST forgotten", Who.OWNER, most=lambda _: inf)
async def forgotten(call: Call, body: list[str]) -> LocalTables:
    """Matches that are stored, though the page knows the keys of only these others."""
    store, found = _services(call).store, []
    for name in set(await store.tables()) - set(body):
        with suppress(Refusal):  # a damaged table must not hide the others
            state = await replayed(name, await store.read(name))
            if state.match and state.company.seats and not state.setup.lesson:
                found.append(listing(name, state))
    return LocalTables(tables=sorted(found, key=lambda table: -table["opened"]))


@API.declare("POST save", Who.OWNER, most=lambda _: inf)
async def save(call: Call, body: backup.Remembered) -> dict[str, object]:
    return {"files": await backup.save(_services(call).store, body)}


@API.declare("POST restore", Who.OWNER, most=lambda _: inf)  # it names its own limit
async def restore(call: Call, body: bytes) -> backup.Restored:
    return await backup.restore(_services(call), body)
