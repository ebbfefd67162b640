"""Slow work, in processes of its own, so that it can neither stall nor bring down a table."""

import asyncio
import logging
from collections.abc import Callable
from enum import Enum, auto
from random import Random
from typing import TypeVar

from ..bots import COMPILED_LEVELS, bot
from ..table.table import BotTurn
from .lane import STUCK_SECONDS, Job, Lane
from .settings import Limits
from .worker import think

T = TypeVar("T")
logger = logging.getLogger("vinegret")


class Priority(Enum):
    """What may take long has other processes than the bots, so it can never delay their moves."""

    QUICK = auto()  # no longer than an expert's move, such as a hint; just after the bots' moves
    LONG = auto()  # somebody waits for it, as for a review or an upload


class Workers:
    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._quick = Lane(
            limits.thinkers, niceness=10, grace=STUCK_SECONDS, idle=None, together=200
        )
        self._long = Lane(limits.thinkers, niceness=19, grace=1, idle=limits.idle_seconds)
        self._wake()

    async def move(self, turn: BotTurn, client: str) -> tuple[str, str]:
        """A move and whose it is: `easy`'s, if the bot is late, broken or crowded out."""
        level, view = turn.level, turn.view
        if len(view.legal) == 1:
            return view.legal[0], level
        if level not in COMPILED_LEVELS:
            return bot(level)(view, Random(turn.seed)), level
        job = Job(client, 0, think, (level, view, turn.seed))
        try:
            async with asyncio.timeout(self._limits.think_ms / 1000):
                move = await self._quick.run(job, self._limits.queue)
            if move in view.legal:
                return move, level
        except Exception as error:  # whatever a bot does, the table goes on
            logger.warning("A bot (%s) gave no move: %s", level, type(error).__name__)
        return bot("easy")(view, Random(turn.seed)), "easy"

    async def submit(
        self, client: str, priority: Priority, work: Callable[..., T], *arguments: object
    ) -> T:
        """`work(*arguments)`, out of this client's share. Cancelling the wait ends the job.

        Refuses with `busy` if he has too many jobs waiting, or if this one takes over a minute.
        """
        lane, patience = (self._quick, 0.25) if priority is Priority.QUICK else (self._long, 0)
        job = Job(client, patience, work, arguments)
        result: T = await lane.run(job, self._limits.queue // 2 + 1)
        return result

    def _wake(self) -> None:
        """A process starts with its first job, and no bot should wait for that."""
        self._quick.wake()

    def close(self) -> None:
        self._quick.close()
        self._long.close()
