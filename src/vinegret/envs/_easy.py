"""The levels `random` and `easy` again, on the kernel. A test plays them against `bots/easy.py`."""

from ..bots.easy import _EASE
from ..kernel.bits import above, below, count, has, length, lowest, shift_down, without_lowest
from ..kernel.deal import legal
from ..kernel.jit import inner
from ..kernel.numbers import (
    FIRST_BID,
    FORCE,
    FREDON,
    KEEP,
    ONE_RANK,
    ONE_SUIT,
    PASS,
    REDEAL,
    RUNGS,
    SEQUENCE,
    SWAP,
    TRICON,
)
from ..kernel.rng import random_below, random_bits
from ..kernel.state import IN_AUCTION, IN_EXCHANGE, IN_PLAY, DealState

_EASES = tuple(_EASE.values())


@inner
def at_random(deal: DealState) -> int:
    moves = legal(deal)
    for _ in range(random_below(deal, count(moves))):
        moves = without_lowest(moves)
    return lowest(moves)


@inner
def easy(deal: DealState, swaps: int) -> int:
    """It looks at no hand but that of the seat to move, which has made so many swaps."""
    moves, hand, active = legal(deal), deal.hands[deal.turn], count(deal.active)
    if count(moves) == 1:
        return lowest(moves)
    low, high = lowest(hand), length(hand) - 1
    if high % 10 < low % 10 or (high % 10 == low % 10 and random_bits(deal) & 1):
        low, high = high, low
    if deal.phase == IN_PLAY:
        return _card(deal, low, high)
    strength = (low % 10 + high % 10) / 18
    if deal.phase == IN_AUCTION:
        return _bid(deal, strength, low % 10 == high % 10)
    if deal.phase != IN_EXCHANGE:
        return FORCE if strength > 0.5 else REDEAL
    if strength >= 0.35 or active == 1:
        return KEEP
    if has(moves, SWAP) and swaps == 0:
        return SWAP
    return PASS if active > 2 and _fraction(deal) < 0.5 else KEEP


@inner
def _fraction(deal: DealState) -> float:
    return shift_down(random_bits(deal), 11) / (1 << 53)


@inner
def _bid(deal: DealState, strength: float, pair: bool) -> int:
    active = count(deal.active)
    reach = 12 * strength - (active - 2) * 0.6 + 3 * _fraction(deal) - 1.5
    chosen, total = FIRST_BID if deal.contract < 0 else PASS, 0.0
    if deal.contract >= 0 and _fraction(deal) > strength:
        return PASS
    for rung in range(deal.contract + 1, RUNGS):
        if rung <= reach:
            game = rung // 2
            appeal = (1 + rung) * _EASES[game] * (0.2 if rung % 2 else 1.0)
            appeal *= 3 if active == 2 and game == FREDON else 1
            appeal *= 2 if pair and game in (TRICON, FREDON) else 1
            total += appeal
            if _fraction(deal) * total < appeal:  # so each is chosen in proportion to its appeal
                chosen = FIRST_BID + rung
    return chosen


@inner
def _card(deal: DealState, low: int, high: int) -> int:
    """Both cards are legal. Of two that are as high as each other, either may be `low`."""
    if deal.led == 0:
        out = ~(deal.taken | deal.hands[deal.turn])
        return high if (out & _suit(high) & above(high)) == 0 else low
    declarer_has_played, seat = False, deal.leader
    while seat != deal.turn:
        declarer_has_played |= seat == deal.declarer
        seat = deal.after[seat]
    safe_with_ally = declarer_has_played and deal.taker != deal.declarer
    if ((1 << high) & deal.led) > deal.top and not safe_with_ally:
        last = deal.after[deal.turn] == deal.leader
        return low if last and (1 << low) > deal.top else high
    if deal.taker == deal.declarer and _use_to_declarer(deal, high) < _use_to_declarer(deal, low):
        return high
    return low


@inner
def _suit(card: int) -> int:
    return ONE_SUIT << (card - card % 10)


@inner
def _use_to_declarer(deal: DealState, card: int) -> float:
    game, kin = deal.contract // 2, _suit(card)
    if game in (TRICON, FREDON):
        kin = ONE_RANK << (card % 10)
    elif game == SEQUENCE:
        kin &= below(card + 3) & ~below(max(card - 2, 0))
    return count(kin & (deal.piles[deal.declarer] | deal.trick)) + card % 10 / 3
