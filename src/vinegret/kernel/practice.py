"""The quick policy learns by playing itself."""

import math

from .deal import decided, legal_cards, play_card
from .jit import compiled, copy, inner, lowest
from .playout import declare
from .policy import Weights, cells, lean, play_quickly, quick_card
from .state import OPEN, Deal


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
