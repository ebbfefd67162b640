"""What the bots have learnt by playing themselves. `benchmarks/train.py` rebuilds the files."""

from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..kernel.auction import Floats
from ..kernel.intuition import Network
from ..kernel.policy import Weights
from ..rules.house import HouseRules
from ..rules.moves import Contract, Game

POLICY, INTUITION, CHANCES = (
    Path(__file__).with_name(f"{name}.npz") for name in ("policy", "intuition", "chances")
)
WEIGHT_STEP = 1 / 48  # weights are stored in a byte
NETWORK_STEP = 1 / 64
CHANCE_STEP = 1 / 1000
TRIALS = 400_000  # deals behind the chances of one contract at one table

# Looking ahead helps every player, so several defenders gain more by it than one declarer. By the
# number active, it multiplies his odds by about this: fitted to 9,000 contracts among experts.
_SEARCHED = {2: 1.0, 3: 0.9, 4: 0.83, 5: 0.83}

Chance = TypeVar("Chance", float, Floats)


def style(game: Game, rules: HouseRules) -> str:
    """Games and house rules that are played alike have one name."""
    name = str(game)
    if game is Game.PRIME and rules.prime == "one-suit":
        name = Game.FLUSH
    elif game is Game.FREDON:
        name += f"-{rules.fredon}"
    return f"{name} {rules.showdown}"


def policy_name(game: Game, rules: HouseRules, active: int) -> str:
    return f"{style(game, rules)} {min(active, 4)}"


def chances_name(contract: Contract, rules: HouseRules, active: int) -> str:
    return f"{contract.times} {style(contract.game, rules)} {rules.deck} {active}"


def weights(game: Game, rules: HouseRules, active: int) -> Weights:
    return _floats(POLICY, policy_name(game, rules, active), WEIGHT_STEP)


def network(game: Game, rules: HouseRules, active: int) -> Network:
    return _floats(INTUITION, policy_name(game, rules, active), NETWORK_STEP)


@cache
def _floats(path: Path, name: str, step: float) -> NDArray[np.float32]:
    return np.asarray(_read(path)[name] * step, np.float32)


def factors(rules: HouseRules, active: int) -> Floats:
    """By rung, then for the declarer and a defender, then by kind of hand.

    The declarer's is his chance against any hands; a defender's multiplies that chance.
    """
    stored = [_read(CHANCES)[chances_name(contract, rules, active)] for contract in Contract]
    found = np.array(stored, np.float64) * CHANCE_STEP
    found[:, 0] = among_experts(found[:, 0], active)
    return found


def among_experts(quick: Chance, active: int) -> Chance:
    """A contract's chance when all look ahead, from its chance when all play the quick policy."""
    made = _SEARCHED[active] * quick
    return made / (made + (1 - quick))


@cache
def _read(path: Path) -> dict[str, NDArray[Any]]:
    with np.load(path) as file:
        return dict(file)
