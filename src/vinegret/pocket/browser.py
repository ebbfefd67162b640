"""Joins the pocket to workers/engine.js. All that crosses is JSON, or the bytes of a file."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from ..bots import betting_solver, module, weights
from ..host.log import Row, Taken
from ..host.problems import refused
from ..locale import LANGUAGES, catalogue
from ..rules.errors import Refusal, VinegretError
from ..rules.house import HouseRules
from ..rules.match import MAX_SEATS, MIN_SEATS
from ..table.entries import Entry
from . import routes
from .host import Pocket
from .store import Memory

Js = Any  # an object of JavaScript's


def warm_up(run_bots: Js) -> None:
    """Slow work that every match needs, done before workers/snapshot.js keeps the memory."""
    for language in LANGUAGES:
        catalogue(language)
    weights.equity_net()
    usual, module.runner = module.runner, _runner(run_bots)
    for players in range(MIN_SEATS, MAX_SEATS + 1):
        betting_solver.forecast(HouseRules(), players, pot=players)
    module.runner = usual  # a snapshot can hold nothing of JavaScript's


def _runner(run_bots: Js) -> module.Runner:
    return lambda export, blocks: run_bots(export, blocks).to_bytes()


class IndexedDB:
    """The store in workers/store.js."""

    def __init__(self, store: Js) -> None:
        self._store = store

    async def tables(self) -> list[str]:
        return list(await _outcome(self._store.tables()))

    async def read(self, table_id: str, start: int = 0) -> list[Entry]:
        found = await _outcome(self._store.read(table_id, start))
        return [Entry(*(row[name] for name in Entry._fields)) for row in found]

    async def append(self, rows: Sequence[Row]) -> None:
        await _outcome(self._store.append(json.dumps([row._asdict() for row in rows])))


async def _outcome(promise: Awaitable[str]) -> Any:
    outcome = json.loads(await promise)
    match outcome.get("error"):
        case None:
            return outcome.get("value")
        case "ConstraintError":
            raise Taken
        case "QuotaExceededError":
            raise Refusal("device_full")
        case "VersionError":
            raise Refusal("newer_store")
    raise Refusal("store_away")


class Engine:
    """Answers the page's letters. web/pocket/letters.d.ts describes them."""

    def __init__(
        self, store: Js, run_bots: Js, post: Callable[[str], None], broadcast: Callable[[str], None]
    ) -> None:
        module.runner = _runner(run_bots)
        self._post = post
        self._pocket = Pocket(IndexedDB(store) if store else Memory(), broadcast, self._complain)
        self._open: dict[int, asyncio.Task[None]] = {}
        self._language = "en"

    def hear(self, notice: str) -> None:
        self._pocket.hear(notice)

    def take(self, letter: str, body: Js) -> None:
        asked = json.loads(letter)
        number = asked["number"]
        if "stop" in asked:
            if number in self._open:
                self._open[number].cancel()
            return
        self._language = asked["language"]
        self._open[number] = task = asyncio.create_task(self._answer(asked, body.to_bytes()))
        task.add_done_callback(lambda _: self._open.pop(number))

    async def _answer(self, asked: dict[str, Any], body: bytes) -> None:
        def reply(answer: object) -> None:
            self._post(json.dumps({"number": asked["number"], "answer": answer}))

        try:
            if "watch" in asked:
                await self._pocket.watch(asked["watch"], asked.get("key"), reply)
            else:
                request = routes.Request(asked["path"], body, asked.get("key"))
                reply(await routes.answer(self._pocket, request))
        except Exception as error:
            reply(self._worded(error))

    def _complain(self, error: BaseException) -> None:
        self._post(json.dumps({"complaint": self._worded(error)}))

    def _worded(self, error: BaseException) -> object:
        if not isinstance(error, VinegretError):  # its text might show a card
            error = Refusal("engine_fault", cause=type(error).__name__)
        return refused(error, self._language)
