"""Steps a second of the batches and of the PettingZoo environment, each beside a peer.

python benchmarks/research.py [--repeats 21]

Play is random, and time is the CPU time of one core. For batches and `oh_hell` alike, the actions
are chosen beforehand, so that choosing is not timed.
"""

import argparse
from random import Random
from time import process_time

import numpy as np
import pyspiel
from pettingzoo.classic import texas_holdem_v4

from vinegret.envs import moves
from vinegret.envs.batch import Batch
from vinegret.envs.pettingzoo import env

KEEP = moves().index("keep")
SIZES = (2, 3, 4, 5)


def batches(players, keeping=False, size=4096):
    """Each step checks the actions, and builds observations, masks and rewards."""
    batch, rng, chosen = Batch(size, players), np.random.default_rng(0), []
    step = batch.reset(seed=0)
    for _ in range(150):
        liking = rng.random(step.masks.shape) + 1
        liking[:, KEEP] += keeping
        chosen.append((liking * step.masks).argmax(axis=1))
        step = batch.step(chosen[-1])

    def replay():
        step = batch.reset(seed=0)
        for actions in chosen:
            step = batch.step(actions)
        return len(chosen) * len(step.done)

    return replay


def oh_hell(asking):
    """Chance steps count. Asking for the legal actions is the counterpart of a mask."""
    game, rng, histories = pyspiel.load_game("oh_hell"), Random(0), []
    for _ in range(1500):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
        histories.append(state.history())

    def replay():
        for history in histories:
            state = game.new_initial_state()
            for action in history:
                if asking:
                    state.legal_actions()
                state.apply_action(action)
        return sum(map(len, histories))

    return replay


def aec(table):
    """The usual loop, resets included. The empty steps that end an episode do not count."""
    rng = Random(0)
    table.reset(seed=0)

    def play():
        steps = 0
        while steps < 1000:
            table.reset()
            for _ in table.agent_iter():
                seen, _, over, _, _ = table.last()
                table.step(None if over else rng.choice(seen["action_mask"].nonzero()[0]))
                steps += not over
        return steps

    return play


def rate(case):
    start = process_time()
    return case() / (process_time() - start)


def compare(cases, repeats):
    """The cases take turns, so that a busy machine slows them alike. The first is the peer."""
    runs = np.array([[rate(case) for case in cases.values()] for _ in range(repeats)])
    medians = np.median(runs, axis=0), np.median(runs / runs[:, :1], axis=0)
    for name, speed, ratio in zip(cases, *medians, strict=True):
        print(f"{name:<42}{speed:>12,.0f} steps/s {ratio:>5.1f}x")
    print(flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=21)
    repeats = parser.parse_args().repeats
    compare(
        {
            "oh_hell, legal_actions and apply_action": oh_hell(asking=True),
            "oh_hell, apply_action alone": oh_hell(asking=False),
            **{f"batch of 4096, {players} seats": batches(players) for players in SIZES},
            "batch of 4096, 4 seats, all keep": batches(4, keeping=True),
        },
        repeats,
    )
    compare(
        {
            "texas_holdem": aec(texas_holdem_v4.env()),
            "texas_holdem without its wrappers": aec(texas_holdem_v4.raw_env()),
            **{f"PettingZoo, {players} seats": aec(env(players)) for players in SIZES},
        },
        repeats,
    )


if __name__ == "__main__":
    main()
