"""The equity net learns from experts who bet by it: a score is worth what the next one is."""

from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..bots import betting_solver, weights
from ..bots.equity import Standing
from ..bots.module import call
from ..bots.strong import Expert
from ..bots.structs import LEAD_INPUTS, SCORE_INPUTS, WIDTH
from ..dealer import Dealer
from ..rules.deal import Deal
from ..rules.house import PRESETS, HouseRules
from ..rules.match import Match
from .tabled_play import bet, draw

Array = NDArray[Any]

GENERATIONS = 4  # each bets by the net of the one before
_DEALS = {"classic": 800, "contest": 120, "simple": 100, "duel": 100, "literal": 60}  # by table
_SWEEPS, _STEPS, _BATCH = 24, 100, 512


class Step(NamedTuple):
    """One deal, from the score before it to each score that it may have left."""

    before: Standing
    ends: list[tuple[float, Standing]]


def learn_equity(share: float) -> Array:
    betting_solver.solved = cache(betting_solver.Forecast)  # every table, again and again
    rng, steps = Random("equity"), list[Step]()
    rows = np.random.default_rng(1).normal(0, 0.3, (SCORE_INPUTS + 1, WIDTH)).astype(np.float32)
    rows[-1] *= 0.1
    for generation in range(GENERATIONS):
        np.asarray(weights.equity_net().rows)[:] = rows
        part = share * (generation + 1) / GENERATIONS
        fresh = [
            step
            for (name, deals), players in product(_DEALS.items(), range(2, 6))
            if name != "duel" or players < 4
            for step in _watch(PRESETS[name], players, round(deals * part * 4 / players), rng)
        ]
        steps = fresh if generation < 2 else steps + fresh  # the first bet by a guess
        _fit(rows, steps)
    return rows


def _watch(rules: HouseRules, players: int, deals: int, rng: Random) -> Iterator[Step]:
    """Half the matches begin level, and the rest from scores that good play might not reach."""
    while deals > 0:
        dealer, spread = Dealer(rng.getrandbits(64)), rng.choice((0, 0, 0, 3, 10, 30))
        left = rng.randint(1, 3) if spread and rng.random() < 0.7 else players
        left = rng.randint(1, 8) if rng.random() < 0.2 else left
        tokens = tuple(round(rng.gauss(100, spread)) for _ in range(players))
        pot = round(rng.expovariate(1 / 10)) if spread and rng.random() < 0.6 else 0
        match = Match.begin([""] * players, rules=rules).cut_short(left)
        match = dealer.deal(match.with_deal(Deal.begin(rules, 0, tokens, pot)))
        while not match.over:
            ends = bet(match, [Expert()] * players, dealer, rng)
            after = [(p, Standing.following(end.finished[-1], end.deals_left)) for p, end in ends]
            yield Step(Standing.of(match.view(None)), after)
            match, deals = draw(ends, rng.random()), deals - 1


class Standings:
    """Many standings as the net reads them, with five seats each."""

    def __init__(self, standings: list[Standing]) -> None:
        scores = [call("reckon", each.score(), weights.equity_net()) for each in standings]
        self.inputs = np.array([np.asarray(score.inputs) for score in scores])
        seated = np.arange(5) < np.array([[score.players] for score in scores])
        self.lead = np.where(seated, [score.lead[:] for score in scores], -1e9).astype(np.float32)
        self.over = np.array([[score.deals_left == 0] for score in scores])
        self.final = np.array([score.wins[:] for score in scores], np.float32)

    def guess(self, rows: Array, picked: Any = slice(None)) -> tuple[Array, Array]:
        """Each seat's chance, and the hidden layer behind it."""
        inputs = self.inputs[picked].reshape(-1, SCORE_INPUTS)
        hidden = np.maximum(inputs @ rows[:-1], 0)
        odds = self.lead[picked] + (hidden @ rows[-1]).reshape(-1, 5)
        odds = np.exp(odds - odds.max(axis=1, keepdims=True))
        wins = odds / odds.sum(axis=1, keepdims=True)
        return np.where(self.over[picked], self.final[picked], wins), hidden


def _fit(rows: Array, steps: list[Step]) -> None:
    """Fitted value iteration, by Adam on the cross-entropy."""
    before = Standings([step.before for step in steps])
    failed, made = (Standings([step.ends[end][1] for step in steps]) for end in (0, -1))
    chance = np.array([[step.ends[-1][0]] for step in steps], np.float32)
    rng, mean, square = np.random.default_rng(2), np.zeros_like(rows), np.full_like(rows, 1e-4)
    for rate in np.geomspace(0.02, 0.001, _SWEEPS):
        target = (1 - chance) * failed.guess(rows)[0] + chance * made.guess(rows)[0]
        for picked in rng.integers(len(steps), size=(_STEPS, _BATCH)):
            wins, hidden = before.guess(rows, picked)
            miss = (wins - target[picked]).reshape(-1, 1) / _BATCH
            inputs = before.inputs[picked].reshape(-1, SCORE_INPUTS)
            slope = np.vstack([inputs.T @ (miss * rows[-1] * (hidden > 0)), miss.T @ hidden])
            slope += 2e-5 * rows
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope**2 - square)
            rows -= rate * mean / (np.sqrt(square) + 1e-8)
            rows[:LEAD_INPUTS] *= rows[:LEAD_INPUTS] * rows[-1] >= 0  # so more tokens never hurt
