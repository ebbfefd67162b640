"""One tab's services. Other tabs share the store, as several servers share a database."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ..host.limits import Limits
from ..host.log import Row
from ..host.services import Client, Job, Services
from ..table.entries import Entry
from ..table.table import Change
from .store import Store

T = TypeVar("T")


class TabServices(Services):
    """`broadcast` reaches the other tabs. `complain` gets what fails in the background."""

    def __init__(
        self,
        store: Store,
        broadcast: Callable[[str], None],
        complain: Callable[[BaseException], None],
    ) -> None:
        super().__init__(Limits(idle_seconds=60), shared=True)
        self.store, self._broadcast, self._complain = store, broadcast, complain

    async def read(self, table_id: str, start: int = 0) -> list[Entry]:
        return await self.store.read(table_id, start)

    async def append(self, rows: Sequence[Row], change: Change | None = None) -> None:
        await self.store.append(rows)
        self.announce(rows[0].table_id, "changed")

    def announce(self, table_id: str, *words: str) -> None:
        self._broadcast(" ".join((table_id, *words)))

    async def run(self, client: Client, job: Job, work: Callable[..., T], *arguments: object) -> T:
        return work(*arguments)  # the worker is off the page's thread already

    def report(self, error: BaseException) -> None:
        self._complain(error)
