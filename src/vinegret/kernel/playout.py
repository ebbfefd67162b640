"""Deals played out to the end, by the thousand."""

from .bits import choose, without_lowest
from .combinations import makes
from .deal import begin, clear, draw, legal_cards, open_play, play_card, settle, shuffle_in, step
from .jit import compiled, inner
from .numbers import DECK, FIRST_BID, KEEP, PASS, RUNGS
from .rng import random_below, random_bits
from .state import FAILED, MADE, DealState


@inner
def play_at_random(deal: DealState) -> bool:
    """Play the remaining cards, and say whether the contract was made."""
    coins = random_bits(deal)  # a deal has fewer cards than this has bits
    while deal.taken != DECK:
        cards = legal_cards(deal)
        higher = without_lowest(cards)
        play_card(deal, choose(higher * (coins & 1), higher, cards ^ higher))
        coins >>= 1
    return makes(deal, 0, 0)


@compiled
def random_deals(deal: DealState, deals: int) -> int:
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
def declare(deal: DealState, contract: int, hand: int) -> None:
    """Deal to everybody, and let seat 0 declare and lead, holding `hand` if it is not 0."""
    clear(deal)
    deal.left, deal.hands[0] = 0, hand
    shuffle_in(deal, DECK ^ hand)
    for seat in range(1 if hand else 0, deal.players):
        deal.hands[seat] = draw(deal) | draw(deal)
    deal.declarer, deal.contract = 0, contract
    open_play(deal)
