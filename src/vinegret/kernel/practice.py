"""The quick policy learns by playing itself, and the intuition by watching it."""

import math
from collections.abc import Sequence

from .deal import decided, legal_cards, play_card
from .intuition import ANSWER, PART_CELLS, PARTS, Glance, Network, guess, look
from .jit import compiled, copy, inner, lowest
from .playout import declare
from .policy import Weights, cells, lean, play_quickly, play_trick, quick_card
from .rows import WIDTH, add, dot, gate, zeros
from .state import OPEN, Deal

_HINDSIGHT = 0.3  # lambda: how much of a target comes from beyond the next guess


@compiled
def practise(
    deal: Deal, weights: Weights, learnt: Weights, contract: int, deals: int, rate: float
) -> None:
    """Play by `weights`, and at each choice try the other card too, on the same stock.

    Where that changes the result, `learnt` takes a step toward the card that won.
    """
    for _ in range(deals):
        declare(deal, contract, 0)
        made = play_quickly(copy(deal), weights)
        while deal.trick or decided(deal) == OPEN:
            cards, card = legal_cards(deal), quick_card(deal, weights)
            if cards != card:
                trial = copy(deal)
                play_card(trial, cards ^ card)
                if play_quickly(trial, weights) != made:
                    was_right = made == (deal.turn == deal.declarer)
                    _learn(deal, learnt, cards, card if was_right else cards ^ card, rate)
            play_card(deal, card)


@inner
def _learn(deal: Deal, weights: Weights, cards: int, better: int, rate: float) -> None:
    """One step of logistic regression."""
    odds = lean(deal, weights, cards) * (1 if better > cards ^ better else -1)
    change = rate / (1 + math.exp(odds))
    good, bad = lowest(better), lowest(cards ^ better)
    for cell in cells(deal, good, bad):
        weights[cell] += change
    for cell in cells(deal, bad, good):
        weights[cell] -= change


@compiled
def watch(
    deal: Deal,
    weights: Weights,
    network: Network,
    glances: Sequence[Glance],
    contract: int,
    deals: int,
    rate: float,
) -> None:
    """Temporal differences: each guess moves toward the later ones, and the last to the result.

    `glances` is scratch, with room for every trick of a deal.
    """
    for _ in range(deals):
        declare(deal, contract, 0)
        tricks = 0
        while deal.left >= deal.playing:
            play_trick(deal, weights)
            if decided(deal) != OPEN:
                break
            look(deal, glances[tricks])
            tricks += 1
        target = 1.0 * play_quickly(deal, weights)
        for trick in range(tricks - 1, -1, -1):
            chance = guess(glances[trick], network)
            _correct(glances[trick], network, rate * (target - chance))
            target = chance + _HINDSIGHT * (target - chance)


@inner
def _correct(glance: Glance, network: Network, step: float) -> None:
    """Backpropagation. The rows that every position uses take smaller steps."""
    blame, joined = zeros(), zeros()
    gate(blame, network[ANSWER], glance.second)
    add(network[ANSWER], glance.second, step / 4)
    for index in range(glance.whole_size):
        add(network[glance.whole[index]], blame, step)
    for unit in range(WIDTH):
        joined[unit] = dot(network[unit], blame)
        add(network[unit], blame, step / 4 * glance.joined[unit])
    for part in range(PARTS):
        gate(blame, joined, glance.first[part])
        for index in range(PART_CELLS):
            add(network[glance.parts[part, index]], blame, step)
