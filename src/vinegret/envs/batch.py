"""Thousands of tables stepped at once, as NumPy arrays."""

from collections.abc import Mapping
from copy import deepcopy
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..bots import Bot, bot
from ..kernel import convert
from ..kernel.numbers import MOVES
from ..kernel.state import DealState
from ..rules.errors import IllegalMove, NotUnderstood, VinegretError
from . import _episode, _observation
from ._episode import EpisodeTerms
from ._extras import needs
from ._table import AgentsTable, Bots, seat_bots

with needs("batch"):
    from . import _stepping

__all__ = ["Batch", "TimeStep"]

_MOST_TABLES = 2**20
_COMPILED = {bot("random"): _stepping.RANDOM, bot("easy"): _stepping.EASY}


class TimeStep(NamedTuple):
    """A row for each table. The arrays are new at every step, so they may be kept."""

    observations: NDArray[np.int8]  # of the seat to move, which is never a bot's
    masks: NDArray[np.int8]  # 1 for each of its legal actions
    seats: NDArray[np.int8]  # which seat that is
    rewards: NDArray[np.float32]  # by seat, for an episode that this step ended
    done: NDArray[np.bool_]  # it did end, and the first three arrays show a new episode


class Batch:
    """So many tables, each of which begins a new episode as soon as one ends."""

    def __init__(
        self,
        size: int,
        players: int = 4,
        rules: _episode.Rules = "classic",
        *,
        rounds: int | None = None,
        bots: Bots = None,
    ) -> None:
        self._size = _episode.number("size", size, 1, _MOST_TABLES)
        self._terms = EpisodeTerms.of(players, rules, rounds)
        seated = seat_bots(bots, self._terms.players)
        compiled = all(each in tuple(_COMPILED) for each in seated.values())
        self._tables = (_OnTheKernel if compiled else _OnTheRules)(self._size, self._terms, seated)
        self._begun = False

    def reset(self, seed: int | None = None) -> TimeStep:
        """Begin afresh everywhere. A seed fixes these episodes and all that follow them."""
        if seed is not None:
            seed = _episode.number("seed", seed, 0, 2**64 - 1)
        if seed is not None or not self._begun:
            self._tables.seed(np.random.default_rng(seed).integers(2**63, size=self._size))
        return self._advance(np.zeros(0, np.int64))

    def step(self, actions: ArrayLike) -> TimeStep:
        """Make one move at every table, and the bots' after it. If any is illegal, none is made."""
        if not self._begun:
            raise VinegretError("reset_first")
        given = np.asarray(actions)
        if given.shape != (self._size,) or given.dtype.kind not in "iu":
            got = f"{given.dtype}{list(given.shape)}"
            raise NotUnderstood("one_action_for_each_deal", deals=self._size, given=got)
        checked = given.astype(np.int64)
        if (row := _stepping.first_illegal(self._tables.allowed, checked)) >= 0:
            action = _episode.number(f"actions[{row}]", given[row], 0, MOVES - 1)
            move = _episode.moves(self._terms.rules)[action]
            raise IllegalMove("illegal_action", action=action, move=move, row=row)
        return self._advance(checked)

    def __copy__(self) -> "Batch":
        return deepcopy(self)  # a shallow copy would move together with this one

    def _advance(self, actions: NDArray[np.int64]) -> TimeStep:
        size = self._size
        step = TimeStep(
            np.empty((size, _observation.size(self._terms.rounds is not None)), np.int8),
            np.empty((size, MOVES), np.int8),
            np.empty(size, np.int8),
            np.zeros((size, self._terms.players), np.float32),
            np.zeros(size, np.bool_),
        )
        self._begun = False  # a bot that fails would leave some tables a step ahead
        self._tables.advance(actions, step)
        self._begun = True
        return step


class _OnTheKernel:
    def __init__(self, size: int, terms: EpisodeTerms, bots: Mapping[int, Bot]) -> None:
        players, rules, rounds = terms
        levels = [_COMPILED[bots[at]] if at in bots else _stepping.AGENT for at in range(players)]
        self.allowed = np.zeros(size, np.int64)
        self.arrays = _stepping.Tables(
            deals=np.frombuffer(bytes(convert.table(rules, players)), DealState).repeat(size),
            notes=np.zeros(size, _stepping.Notes),
            allowed=self.allowed,
            blank=np.frombuffer(_observation.blank(rules, rounds is not None), np.int8).copy(),
            levels=np.array(levels, np.int8),
            length=(rounds or 0) * players,
        )

    def seed(self, seeds: NDArray[np.int64]) -> None:
        self.arrays.deals["rng"] = seeds

    def advance(self, actions: NDArray[np.int64], step: TimeStep) -> None:
        _stepping.advance(self.arrays, actions, *step)


class _OnTheRules:
    """For bots that need a view. Their thinking then takes most of the time anyway."""

    def __init__(self, size: int, terms: EpisodeTerms, bots: Mapping[int, Bot]) -> None:
        self._terms, self._bots = terms, bots
        self.allowed = np.zeros(size, np.int64)
        self._tables: dict[int, AgentsTable] = {}

    def seed(self, seeds: NDArray[np.int64]) -> None:
        self._rngs = list(map(Random, seeds.tolist()))

    def advance(self, actions: NDArray[np.int64], step: TimeStep) -> None:
        for row, rng in enumerate(self._rngs):
            if len(actions):
                (table := self._tables[row]).step(actions[row])
                step.done[row], step.rewards[row] = table.episode.over, table.episode.rewards
            if step.done[row] or not len(actions):
                table = self._tables[row] = AgentsTable(self._terms, self._bots, rng)
            step.seats[row] = seat = table.episode.deal.waiting[0]
            step.observations[row], step.masks[row] = table.observe(seat)
        self.allowed = step.masks @ (1 << np.arange(MOVES, dtype=np.int64))
