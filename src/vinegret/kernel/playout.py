"""Deals played out to the end, by the thousand."""

import numpy as np
from numpy.typing import NDArray

from .combinations import makes
from .deal import begin, clear, draw, legal_cards, open_play, play_card, settle, shuffle_in, step
from .jit import choose, compiled, copy, inner, length, lowest
from .numbers import DECK, FIRST_BID, KEEP, PASS, RUNGS
from .policy import Weights, play_quickly
from .state import FAILED, MADE, Deal, random_below, random_bits


@inner
def play_at_random(deal: Deal) -> bool:
    """Play the remaining cards, and say whether the contract was made."""
    coins = random_bits(deal)  # a deal has fewer cards than this has bits
    while deal.taken != DECK:
        cards = legal_cards(deal)
        higher = cards & cards - 1
        play_card(deal, choose(higher & -(coins & 1), higher, cards ^ higher))
        coins >>= 1
    return makes(deal, 0, 0)


@compiled
def random_deals(deal: Deal, deals: int) -> int:
    """Count the contracts made, if all keep, the eldest bids at random, and so all play."""
    made = 0
    for _ in range(deals):
        begin(deal)
        for _ in range(deal.players):
            step(deal, KEEP)
        step(deal, FIRST_BID + random_below(deal, RUNGS))
        for _ in range(deal.players - 1):
            step(deal, PASS)
        settle(deal, MADE if play_at_random(deal) else FAILED)
        made += deal.result == MADE
    return made


@inner
def declare(deal: Deal, contract: int, hand: int) -> None:
    """Deal to everybody, and let seat 0 lead as the declarer, holding `hand` if it is not 0."""
    clear(deal)
    deal.left, deal.hands[0] = 0, hand
    shuffle_in(deal, DECK ^ hand)
    for seat in range(1 if hand else 0, deal.players):
        deal.hands[seat] = draw(deal) | draw(deal)
    deal.declarer, deal.contract = 0, contract
    open_play(deal)


@compiled
def tally(
    deal: Deal, weights: Weights, contract: int, hand: int, deals: int, seen: NDArray[np.int64]
) -> None:
    """Play by the quick policy, or at random if there are no weights, and count the results.

    `seen[defends, made, lower card, higher card]` counts each player's first hand.
    """
    for _ in range(deals):
        declare(deal, contract, hand)
        trial = copy(deal)
        made = play_quickly(trial, weights) if len(weights) else play_at_random(trial)
        for seat in range(deal.players):
            cards = deal.hands[seat]
            seen[min(seat, 1), 1 if made else 0, lowest(cards), length(cards) - 1] += 1
