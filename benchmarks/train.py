"""Rebuild what the bots have learnt: the quick policy, then the intuition and chances under it.

python benchmarks/train.py [--only FILE...] [--share 0.1] [--jobs 2]
"""

import argparse
import zlib
from concurrent.futures import ThreadPoolExecutor
from itertools import count, product

import numpy as np

from vinegret import Contract, HouseRules
from vinegret.bots import learnt
from vinegret.kernel import intuition, spelling
from vinegret.kernel.numbers import KIND_OF, KINDS
from vinegret.kernel.playout import tally
from vinegret.kernel.policy import CELLS
from vinegret.kernel.practice import practise, watch
from vinegret.kernel.rows import WIDTH
from vinegret.kernel.state import layout
from vinegret.rules.house import CHOICES
from vinegret.rules.moves import Game

POLICY_DEALS, INTUITION_DEALS, ROUNDS = 800_000, 1_500_000, 80  # for each lot of weights
SIZES = (2, 3, 4, 5)
OPTIONS = ("deck", "prime", "fredon", "showdown")  # the others do not touch the play
RULES = [
    HouseRules(**dict(zip(OPTIONS, values, strict=True)))
    for values in product(*(CHOICES[name] for name in OPTIONS))
]


def lessons(name, game, rules, active, deals):
    """For each round, its tables: one lot of weights serves doubles, both decks and five seats."""
    luck = count(zlib.crc32(name.encode()) + 1)
    for round_ in range(ROUNDS):
        players = active + (active == 4) * (round_ % 2)
        yield [
            (
                spelling.table(
                    HouseRules.of(rules.as_dict() | {"deck": deck}), players, next(luck)
                ),
                Contract(game).rung + double,
                round(deals * part / ROUNDS),
            )
            for deck, double, part in (("courts", 0, 0.6), ("courts", 1, 0.2), ("pips", 0, 0.2))
        ]


def learn_policy(name, game, rules, active, share):
    weights, mean = np.zeros(CELLS, np.float32), np.zeros(CELLS)
    learning = weights.copy()
    rates = np.geomspace(0.012, 0.0015, ROUNDS)
    for round_, tables in enumerate(lessons(name, game, rules, active, POLICY_DEALS * share)):
        for table, contract, deals in tables:
            practise(table, weights, learning, contract, deals, rates[round_])
        weights[:] = learning
        mean += (weights - mean) * 4 / (round_ + 4)  # averaging takes out the last steps' noise
    return np.clip(np.rint(mean / learnt.WEIGHT_STEP), -127, 127).astype(np.int8)


def learn_intuition(name, game, rules, active, share):
    start = np.random.default_rng(1).normal(0, 0.05, (intuition.ROWS, WIDTH)).astype(np.float32)
    start[: intuition.ANSWER + 1] *= 3.5
    network, glances = start.copy(), np.zeros(20, layout(intuition.Glance))
    weights, rates = learnt.weights(game, rules, active), np.geomspace(0.05, 0.001, ROUNDS)
    for round_, tables in enumerate(lessons(name, game, rules, active, INTUITION_DEALS * share)):
        for _ in range(10):  # in short turns, or the last table would have the last word
            for table, contract, deals in tables:
                watch(table, weights, network, glances, contract, deals // 10, rates[round_])
    network[(network == start).all(axis=1)] = 0  # the cells that never came up
    return np.rint(network / learnt.NETWORK_STEP).astype(np.int16)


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


FILES = {
    "policy": (learnt.POLICY, learn_policy, learnt.policy_name, Game),
    "intuition": (learnt.INTUITION, learn_intuition, learnt.policy_name, Game),
    "chances": (learnt.CHANCES, count_chances, learnt.chances_name, Contract),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=FILES, default=FILES)
    parser.add_argument("--share", type=float, default=1, help="of the usual number of deals")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    for file in options.only:
        rebuild(*FILES[file], options)
