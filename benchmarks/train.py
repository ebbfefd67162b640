"""Rebuild what the bots have learnt: the quick policy, then each hand's chances under it.

python benchmarks/train.py [--share 0.1] [--jobs 2]
"""

import argparse
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import numpy as np

from vinegret import Contract, HouseRules
from vinegret.bots import learnt
from vinegret.kernel import spelling
from vinegret.kernel.numbers import KIND_OF, KINDS
from vinegret.kernel.playout import tally
from vinegret.kernel.policy import CELLS
from vinegret.kernel.practice import practise
from vinegret.rules.house import CHOICES
from vinegret.rules.moves import Game

DEALS, ROUNDS = 800_000, 80  # for each policy
SIZES = (2, 3, 4, 5)
OPTIONS = ("deck", "prime", "fredon", "showdown")  # the others do not touch the play
RULES = [
    HouseRules(**dict(zip(OPTIONS, values, strict=True)))
    for values in product(*(CHOICES[name] for name in OPTIONS))
]


def learn_policy(name, game, rules, active, share):
    """One policy serves singles and doubles, both decks, and four or five players."""
    luck = zlib.crc32(name.encode())
    weights, mean = np.zeros(CELLS, np.float32), np.zeros(CELLS)
    learning = weights.copy()
    single = Contract(game).rung
    for round_, rate in enumerate(np.geomspace(0.012, 0.0015, ROUNDS)):
        for deck, double, part in (("courts", 0, 0.6), ("courts", 1, 0.2), ("pips", 0, 0.2)):
            luck += 1
            players = active + (active == 4) * (round_ % 2)
            table = spelling.table(HouseRules.of(rules.as_dict() | {"deck": deck}), players, luck)
            deals = round(DEALS * share * part / ROUNDS)
            practise(table, weights, learning, single + double, deals, rate)
        weights[:] = learning
        mean += (weights - mean) * 4 / (round_ + 4)  # averaging takes out the last steps' noise
    return np.clip(np.rint(mean / learnt.WEIGHT_STEP), -127, 127).astype(np.int8)


def count_chances(name, contract, rules, active, share):
    table = spelling.table(rules, active, zlib.crc32(name.encode()))
    seen = np.zeros((2, 2, 40, 40), np.int64)
    weights = learnt.weights(contract.game, rules, active)
    tally(table, weights, contract.rung, 0, round(learnt.TRIALS * share), seen)
    (failed, made), (beaten, allowed) = (
        [np.bincount(KIND_OF.ravel(), cards.ravel(), KINDS) for cards in side] for side in seen
    )
    usual = (made.sum() + 1) / (made + failed).sum()
    # Three more successes at the usual rate keep a rare contract's factor from being all noise.
    allows = (allowed + 3) / ((allowed + beaten) * usual + 3)
    return np.rint(np.array([made / (made + failed), allows]) / learnt.CHANCE_STEP).astype(np.int16)


def rebuild(path, work, naming, subjects, options):
    cases = {naming(*case): case for case in product(subjects, RULES, SIZES[::-1])}
    with ThreadPoolExecutor(options.jobs) as pool:
        results = pool.map(lambda name: work(name, *cases[name], options.share), cases)
        np.savez_compressed(path, **dict(zip(cases, results, strict=True)))
    print(f"{path.name}: {len(cases)} tables, {path.stat().st_size // 1024} KB", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--share", type=float, default=1, help="of the usual number of deals")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    rebuild(learnt.POLICY, learn_policy, learnt.policy_name, Game, options)
    rebuild(learnt.CHANCES, count_chances, learnt.chances_name, Contract, options)
