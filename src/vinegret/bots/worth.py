"""What a move is worth: tokens from now to the end of the deal, with a pot that stays shared."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..kernel.auction import Floats
from ..kernel.numbers import PRICES
from ..rules.house import HouseRules
from ..rules.moves import Move

DECLARER, DEFENDER, PASSER = range(3)


class Option(NamedTuple):
    move: Move
    chance: float | None  # that the mover's side succeeds
    tokens: float
    error: float  # the standard error, in tokens, of its gap to another move


@lru_cache(maxsize=256)
def stakes(rules: HouseRules, players: int, active: int, pot: int) -> Floats:
    """Rules 23 and 24: by role, then for a failed and a made contract, then by rung."""
    fine, share = PRICES * (rules.failure == "pays"), pot / players
    passers_pay = rules.passers == "pay"
    payers = (players if passers_pay else active) - 1
    return np.array(
        [
            (share - fine * (active - 1), pot + PRICES * payers),
            (share + fine, -PRICES),
            (share + 0 * fine, -PRICES * passers_pay),
        ]
    )
