"""The operations of any host, and those that only a server has."""

from contextlib import suppress

from ..host import api
from ..host.operation import Api, Call, Who
from ..host.services import Job
from ..protocol.answers import LocalTable, LocalTables, Network, QrCode
from ..protocol.commands import QrText
from ..table.entries import Entry
from ..table.messages import listing
from ..table.state import TableState
from . import circles, qr
from .services import services_of

SEARCHED, LISTED = 500, 20  # tables, for somebody who has lost his own
API = Api([*api.API, *circles.API])


@API.declare("GET tables", Who.OWNER)
async def tables_begun_here(call: Call) -> LocalTables:
    """The latest matches that somebody at this machine opened and sat down to."""
    services = services_of(call)
    found: list[LocalTable] = []
    for row in await services.ask_the_store(
        call.client, lambda: services.database.newest(SEARCHED)
    ):
        with suppress(ValueError, KeyError):  # a damaged table must not hide the others
            setup = TableState.of([Entry(*row[2:])]).setup
            if setup.local and not setup.lesson and len(found) < LISTED:
                found.append(
                    listing(row.table_id, (await call.rooms.get(row.table_id)).table.state)
                )
    return LocalTables(tables=[table for table in found if table["seats"]])


@API.declare("POST qr", Who.ANYBODY)
async def qr_code(call: Call, body: QrText) -> QrCode:
    """By POST, since a private link holds a key, and addresses end up in logs."""
    return await call.run(Job.QUICK, qr.code, body.text)


@API.declare("GET network", Who.ANYBODY)
async def network(call: Call) -> Network:
    local = call.client.owner
    return Network(local=local, addresses=services_of(call).listeners.addresses() if local else [])


@API.declare("POST network", Who.OWNER)
async def play_over_wifi(call: Call) -> Network:
    (listeners := services_of(call).listeners).open_to_network()
    return Network(local=True, addresses=listeners.addresses())
