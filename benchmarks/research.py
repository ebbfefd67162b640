"""Steps a second of the batches and of the PettingZoo environment, each beside a peer.

python benchmarks/research.py [--seconds 1] [--repeats 5]
"""

import argparse
import statistics
from functools import partial
from random import Random
from time import process_time

import numpy as np
import pyspiel
from pettingzoo.classic import texas_holdem_v4

from vinegret.envs import moves
from vinegret.envs.batch import Batch
from vinegret.envs.pettingzoo import env

KEEP = moves().index("keep")


def batches(size, players, keeping, seconds):
    """Only `step` is timed, which checks the actions and builds observations and masks."""
    batch, rng = Batch(size, players), np.random.default_rng(0)
    step, steps, spent = batch.reset(seed=0), 0, 0.0
    while spent < seconds / 5:  # choosing takes several times as long as stepping
        liking = rng.random(step.masks.shape, np.float32) + 1
        liking[:, KEEP] += keeping
        actions = (liking * step.masks).argmax(axis=1)
        start = process_time()
        step = batch.step(actions)
        spent += process_time() - start
        steps += size
    return steps / spent


def oh_hell(ask, seconds):
    """Games are chosen beforehand and then replayed, so here too the choice is not timed."""
    game, rng, histories = pyspiel.load_game("oh_hell"), Random(0), []
    for _ in range(100):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        histories.append(state.history())
    steps, start = 0, process_time()
    while process_time() - start < seconds:
        for history in histories:
            state = game.new_initial_state()
            for action in history:
                if ask:
                    state.legal_actions()
                state.apply_action(action)
            steps += len(history)
    return steps / (process_time() - start)


def aec(make, seconds):
    """The usual loop, resets included. The empty steps that end an episode do not count."""
    table, rng = make(), Random(0)
    table.reset(seed=0)
    steps, start = 0, process_time()
    while process_time() - start < seconds:
        table.reset()
        for _ in table.agent_iter():
            seen, _, over, _, _ = table.last()
            table.step(None if over else rng.choice(seen["action_mask"].nonzero()[0]))
            steps += not over
    return steps / (process_time() - start)


def compare(cases, options):
    """The cases take turns, so that a busy machine slows them alike. The first is the peer."""
    for case in cases.values():
        case(0.01)  # compiles
    runs = [[case(options.seconds) for case in cases.values()] for _ in range(options.repeats)]
    rates = [statistics.median(each) for each in zip(*runs, strict=True)]
    for name, rate in zip(cases, rates, strict=True):
        print(f"{name:<46}{rate:>12,.0f} steps/s {rate / rates[0]:>6.1f}x", flush=True)
    print()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1, help="of CPU time for each case")
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()
    cases = {
        "oh_hell, legal_actions and apply_action": partial(oh_hell, True),
        "oh_hell, apply_action alone": partial(oh_hell, False),
    }
    for players in (2, 3, 4, 5):
        cases[f"batch of 4096, {players} seats"] = partial(batches, 4096, players, False)
    cases["batch of 4096, 4 seats, all keep"] = partial(batches, 4096, 4, True)
    compare(cases, options)
    cases = {"texas_holdem, 2 seats": partial(aec, texas_holdem_v4.env)}
    cases["texas_holdem without its wrappers"] = partial(aec, texas_holdem_v4.raw_env)
    for players in (2, 3, 4, 5):
        cases[f"PettingZoo, {players} seats"] = partial(aec, partial(env, players))
    compare(cases, options)


if __name__ == "__main__":
    main()
