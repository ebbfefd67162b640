"""Train a small network on the batches, with only NumPy and matplotlib.

    python examples/train.py [--updates 120] [--players 4] [--matches 50] [--seed 0]

It leaves three files in the current folder: trained.npz, the weights; trained.png, the progress;
and trained.json, one deal to watch. Then it enters the arena as `train:play`.
"""

import argparse
import os
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from random import Random

# The matrices are small: more threads gain little, and lose much on a busy machine.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import numpy as np

import vinegret
from vinegret.envs import LAYOUT, moves, observe
from vinegret.envs.batch import Batch

ACTIONS = len(moves())
HIDDEN = 96
DEALS, STEPS = 512, 96  # tables, and the steps at each between updates
MIXED = 256  # tables at which it has one seat among random players, and not all of them
CHUNK = 1024  # decisions for one step of the optimiser
RATE, CURIOSITY, CLIP = 1e-3, 0.02, 0.2
WORTH = 10  # tokens in one unit of value

SCALE = np.ones(1, LAYOUT)
SCALE["order"], SCALE["stock"], SCALE["pot"], SCALE["tokens"] = 40, 40, 10, 100
SCALE = 1 / SCALE.view(np.int8).astype(np.float32)


def new_network(rng):
    """One hidden layer. It gives a score for each action, and last the position's value."""
    shapes = {"first": (LAYOUT.itemsize, HIDDEN), "second": (HIDDEN, ACTIONS + 1)}
    return {name: rng.normal(0, 0.03, shape).astype(np.float32) for name, shape in shapes.items()}


def think(network, observations, masks):
    inputs = observations * SCALE
    hidden = np.maximum(inputs @ network["first"], 0)
    outputs = hidden @ network["second"]
    scores = np.where(masks, outputs[:, :ACTIONS], -np.inf)
    chances = np.exp(scores - scores.max(axis=1, keepdims=True))
    return inputs, hidden, chances / chances.sum(axis=1, keepdims=True), outputs[:, ACTIONS]


def pick(weights, rng):
    """One action for each row, in proportion to its weight."""
    totals = weights.cumsum(axis=1)
    return (totals > rng.random((len(totals), 1)) * totals[:, -1:]).argmax(axis=1)


def practise(network, batch, step, rng):
    """Each decision, with what its seat went on to win. Forced moves teach nothing."""
    decisions, endings = [], []
    for _ in range(STEPS):
        ours = (np.arange(DEALS) >= MIXED) | (step.seats == 0)
        actions, rows = pick(step.masks, rng), np.flatnonzero(ours & (step.masks.sum(axis=1) > 1))
        seen, masks, seats = step.observations[rows], step.masks[rows], step.seats[rows]
        _, _, chances, values = think(network, seen, masks)
        actions[rows] = chosen = pick(chances, rng)
        decisions.append((seen, masks, chosen, chances[np.arange(len(rows)), chosen], values))
        step = batch.step(actions)
        endings.append((rows, seats, step.rewards, step.done))
    final, won = np.full_like(step.rewards, np.nan), []
    for rows, seats, rewards, done in reversed(endings):
        final[done] = rewards[done] / WORTH
        won.insert(0, final[rows, seats])
    return [*map(np.concatenate, zip(*decisions, strict=True)), np.concatenate(won)], step


def gradients(network, seen, masks, chosen, old_chance, old_value, won):
    """Uphill on PPO's clipped objective, with a bonus for entropy and a cost for a wrong value."""
    inputs, hidden, chances, values = think(network, seen, masks)
    rows, advantage = np.arange(len(won)), won - old_value
    ratio = chances[rows, chosen] / old_chance
    push = advantage * ratio * ((ratio - 1) * np.sign(advantage) < CLIP)
    surprise = -np.log(chances + 1e-9)
    entropy = (chances * surprise).sum(axis=1, keepdims=True)
    by_score = chances * (CURIOSITY * (surprise - entropy) - push[:, None])
    by_score[rows, chosen] += push
    by_output = np.column_stack([by_score, (won - values) / 2])
    by_hidden = (by_output @ network["second"].T) * (hidden > 0)
    return {"first": inputs.T @ by_hidden, "second": hidden.T @ by_output}


def against_random(network, batch, rng):
    """Tokens a deal for the network in seat 0, over the first deal at each table."""
    step = batch.reset(seed=0)
    won = np.full(len(step.done), np.nan)
    while np.isnan(won).any():
        actions, ours = pick(step.masks, rng), (step.seats == 0) & np.isnan(won)
        actions[ours] = think(network, step.observations[ours], step.masks[ours])[2].argmax(axis=1)
        step = batch.step(actions)
        won = np.where(step.done & np.isnan(won), step.rewards[:, 0], won)
    return won.mean(), 1.96 * won.std() / np.sqrt(len(won))


def train(updates, players, seed):
    rng, start = np.random.default_rng(seed), time.monotonic()
    network, batch, exam = new_network(rng), Batch(DEALS, players), Batch(4096, players)
    squares = dict.fromkeys(network, 1.0)
    step, decided, progress = batch.reset(seed + 1), 0, []
    for update in range(updates + 1):
        if update in (0, 1, 2, 5, 10, updates) or update % 20 == 0:
            progress.append((decided / 1e6, *against_random(network, exam, rng)))
            line = "{:4.0f} s {:5.1f} million decisions {:+6.2f} +- {:.2f} tokens a deal"
            print(line.format(time.monotonic() - start, *progress[-1]), flush=True)
        if update == updates:
            break
        lessons, step = practise(network, batch, step, rng)
        known = rng.permutation(np.flatnonzero(~np.isnan(lessons[-1])))  # the deal has ended
        decided += len(known)
        for chunk in np.array_split(known, len(known) // CHUNK):
            for name, slope in gradients(network, *(part[chunk] for part in lessons)).items():
                squares[name] = 0.99 * squares[name] + 0.01 * slope**2  # RMSProp
                rate = RATE * (1 - update / updates)
                network[name] += rate * slope / np.sqrt(squares[name] + 1e-3)
    return network, progress


def plot(progress, players):
    from matplotlib.figure import Figure  # here, so that the bot starts without it

    decisions, won, margin = np.array(progress).T
    axes = Figure(figsize=(7, 3.5), layout="constrained").subplots()
    axes.fill_between(decisions, won - margin, won + margin, alpha=0.25)
    axes.plot(decisions, won, marker=".")
    axes.axhline(0, color="grey", linewidth=0.8)
    axes.set(xlabel="Millions of decisions learnt from", ylabel="Tokens a deal, with 95% interval")
    axes.set_title(f"The network against random players, at {players} seats")
    axes.figure.savefig("trained.png", dpi=110)


@cache
def trained():
    return dict(np.load("trained.npz"))


def play(view, rng):
    """The trained network as a bot."""
    names = moves(view.rules)
    mask = np.array([[move in view.legal for move in names]])
    return names[think(trained(), observe(view)[None], mask)[2].argmax()]


def save_a_deal(players, seed):
    dealer, rng = vinegret.Dealer(seed), Random(seed)
    match = dealer.start(["network"] + ["easy"] * (players - 1)).cut_short(1)
    while not match.over:
        bot = play if match.turn == 0 else vinegret.bot("easy")
        match = dealer.play(match, bot(match.view(match.turn), rng))
    vinegret.save(match, "trained.json")


def enter_the_arena(rival, options):
    arena = ["arena", "train:play", rival]
    arena += [f"--{name}={getattr(options, name)}" for name in ("players", "matches", "seed")]
    print("\nvinegret", *arena, flush=True)
    here = {"PYTHONPATH": str(Path(__file__).parent)}
    subprocess.run([sys.executable, "-m", "vinegret", *arena], env=os.environ | here, check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--updates", type=int, default=120)
    parser.add_argument("--players", type=int, default=4, choices=(2, 3, 4, 5))
    parser.add_argument("--matches", type=int, default=50, help="in the arena")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if min(options.updates, options.matches) < 1 or options.seed < 0:
        parser.error("--updates and --matches start from 1, and --seed from 0")
    network, progress = train(options.updates, options.players, options.seed)
    np.savez("trained.npz", **network)
    plot(progress, options.players)
    save_a_deal(options.players, options.seed)
    for rival in ("random", "easy"):
        enter_the_arena(rival, options)


if __name__ == "__main__":
    main()
