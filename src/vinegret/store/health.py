"""Whether the store takes writes, for `/healthz`."""

import asyncio
import logging
import time

from ..rules.errors import Refusal
from .database import Database

FRESH_SECONDS = 1  # anybody may ask, so one probe answers all who ask within this time
ANSWER_SECONDS = 4
logger = logging.getLogger("vinegret")


class HealthCheck:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._probe: asyncio.Task[bool] | None = None
        self._began = 0.0

    async def passes(self) -> bool:
        now = time.monotonic()
        if self._probe is None or (self._probe.done() and now - self._began > FRESH_SECONDS):
            self._probe, self._began = asyncio.create_task(asyncio.to_thread(self._write)), now
        await asyncio.wait([self._probe], timeout=max(0, self._began + ANSWER_SECONDS - now))
        return self._probe.done() and self._probe.result()

    def _write(self) -> bool:
        try:
            self._database.probe()
        except Refusal as error:
            logger.error("The store failed its check: %s", error)
            return error.code == "table_damaged"  # the other tables can still be played
        return True
