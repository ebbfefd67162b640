"""How each kind of table is learnt. Its name is its seed, so that a run repeats."""

import zlib
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bots import weights
from ..bots.compiled.tally import count_made
from ..bots.compiled.value_net import ANSWER
from ..bots.structs import NET_ROWS, POLICY_CELLS, WIDTH, Features, Policy, Tally, ValueNet
from ..kernel import convert
from ..kernel.numbers import CARDS
from ..kernel.state import DealState
from ..rules.house import HouseRules
from ..rules.moves import Contract
from .self_play import practise, watch

POLICY_DEALS, VALUE_NET_DEALS, ROUNDS = 800_000, 1_500_000, 80  # for each table
_MIXTURE = ("courts", 0, 0.6), ("courts", 1, 0.2), ("pips", 0, 0.2)  # deck, doubled, share


class Case(NamedTuple):
    """One of the positions that a table serves."""

    contract: Contract
    rules: HouseRules
    active: int

    @property
    def play_name(self) -> str:
        return weights.play_name(self.contract.game, self.rules, self.active)

    @property
    def chances_name(self) -> str:
        return weights.chances_name(*self)

    def policy(self) -> Policy:
        return weights.policy(self.contract.game, self.rules, self.active)

    def rounds(self, deals: float) -> Iterator[list[tuple[DealState, int, int]]]:
        """For each, its tables, rungs and deals: doubles, both decks and five seats are in it."""
        seeds = count(zlib.crc32(self.play_name.encode()) + 1)
        rung = Contract(self.contract.game).rung
        for number in range(ROUNDS):
            players = self.active + (self.active == 4) * (number % 2)
            yield [
                (
                    convert.table(
                        HouseRules.of(self.rules.as_dict() | {"deck": deck}), players, next(seeds)
                    ),
                    rung + doubled,
                    round(deals * part / ROUNDS),
                )
                for deck, doubled, part in _MIXTURE
            ]


def learn_policy(case: Case, share: float) -> NDArray[Any]:
    playing, learning, mean = Policy(), Policy(), np.zeros(POLICY_CELLS)
    rates = np.geomspace(0.012, 0.0015, ROUNDS)
    for number, tables in enumerate(case.rounds(POLICY_DEALS * share)):
        for table, rung, deals in tables:
            practise(table, playing, learning, rung, deals, rates[number])
        playing.weights = learning.weights
        # Averaging takes out the last steps' noise.
        mean += (np.asarray(playing.weights) - mean) * 4 / (number + 4)
    return mean


def learn_value_net(case: Case, share: float) -> NDArray[Any]:
    start = np.random.default_rng(1).normal(0, 0.05, (NET_ROWS, WIDTH)).astype(np.float32)
    start[: ANSWER + 1] *= 3.5
    rows, rates = start.copy(), np.geomspace(0.05, 0.001, ROUNDS)
    net, policy = ValueNet.from_buffer(rows.data), case.policy()
    positions: Any = np.zeros(CARDS // 2, Features)
    for number, tables in enumerate(case.rounds(VALUE_NET_DEALS * share)):
        for _ in range(10):  # in short turns, or the last table would have the last word
            for table, rung, deals in tables:
                watch(table, policy, net, positions, rung, deals // 10, rates[number])
    rows[(rows == start).all(axis=1)] = 0  # the cells that never came up
    return rows


def count_chances(case: Case, share: float) -> NDArray[Any]:
    """By kind of hand: the declarer's chance, then the factor by which a defender changes it."""
    table = convert.table(case.rules, case.active, zlib.crc32(case.chances_name.encode()))
    tally = Tally(deal=table, rung=case.contract.rung, deals=round(weights.TRIALS * share))
    count_made(tally, case.policy())
    (failed, made), (beaten, allowed) = np.asarray(tally.seen)
    usual = (made.sum() + 1) / (made + failed).sum()
    # Three more successes at the usual rate keep a rare contract's factor from being all noise.
    allows = (allowed + 3) / ((allowed + beaten) * usual + 3)
    return np.array([made / (made + failed), allows])
