"""The auction as a small betting game, solved by smooth fictitious play.

A contract's chance is taken to be a product: what the declarer's hand makes against average
defenders, times what each defender's hand allows. Each player speaks once, and is taken to
heed only the top bid. So the auction is a chain, and one pass each way gives every value.
"""

from typing import Any

import numpy as np

from ...kernel import numbers
from ...kernel.bits import unsigned
from ...kernel.jit import compiled, inlined, inner
from ...kernel.numbers import KINDS, RUNGS
from ..structs import CLASSES, DECLARER, DEFENDER, PASSER, TOPS, Bidding, Bids, Tells
from .logistic import exp

DEALT = np.array(numbers.DEALT)

_ROUNDS = 16  # of fictitious play, between two looks at the exchange
_SLIP = 0.0005  # any bid may be made, so that every bid has an answer
_RARE = 0.01  # a top that is reached less often does not count toward a hand's worth
_WHIM = 0.02  # how often a player is taken to make a bid that does not suit his hand
_DOUBT = 0.1  # how often he is taken to hold any hand at all, whatever he said

# Others' hands are told apart only by class: each card is low, middling, or one of the top three.
_GRADES = [0, 0, 0, 0, 0, 1, 1, 2, 3, 4]
_PAIRS = [sorted((_GRADES[kind // 10], _GRADES[kind % 10])) for kind in range(KINDS)]
_CLASS_OF = np.array([high * (high + 1) // 2 + low for low, high in _PAIRS], np.uint8)
_CLASS_OF[55] = _CLASS_OF[66] = CLASSES - 1  # middling pairs, for the Fredon's sake
CLASS_DEALT = np.bincount(_CLASS_OF, DEALT)
_PART_OF_CLASS = DEALT / CLASS_DEALT[_CLASS_OF]


@compiled
def improve(bidding: Bidding) -> None:
    """Play some more rounds, for the hands now held, and say what it is worth to be in them."""
    _classify(bidding)
    for _ in range(_ROUNDS):
        _follow(bidding)
        bidding.rounds += 1
        for place in range(bidding.speakers):
            for top in range(TOPS if place else 1):
                _appraise(bidding, bidding.class_factors, place, top)
                _lean_to_best(bidding, place, top)
    _follow(bidding)
    for place in range(bidding.speakers):
        _value_keeping(bidding, place)
    bidding.watching = 0
    for rung in range(RUNGS):
        made = bidding.after[0, 0, rung]
        bidding.watching += (bidding.ends[0, 0, rung] - made) * bidding.stakes[rung, 0, PASSER]
        bidding.watching += made * bidding.stakes[rung, 1, PASSER]


@compiled
def weigh_bids(bids: Bids, bidding: Bidding) -> None:
    """At the stakes of the real pot, which may differ a little from the one that was solved."""
    place, top = bids.place, bids.top
    for rung in range(RUNGS):
        for made in range(2):
            for role in range(DEFENDER + 1):
                bidding.stakes[rung, made, role] = bids.stakes[rung, made, role]
    _appraise(bidding, bidding.factors, place, top)
    for bid in range(max(top, 1), TOPS):
        rung = bid - 1
        own = bidding.factors[rung, role_of(top, bid, rung), bids.kind]
        earlier = bidding.before[place, top, rung] / bidding.reach[place, top]
        later = bidding.after[place + 1, bid, rung] / bidding.ends[place + 1, bid, rung]
        bids.chances[rung] = min(own * earlier * later, 1.0)
        bids.tokens[bid] = bidding.worth[bid, bids.kind]


@compiled
def read_bids(tells: Tells, bidding: Bidding) -> None:
    """How well each kind of hand fits a player's having kept, and then bid as he did."""
    for place in range(bidding.speakers):
        top, fits = tells.bids[place - 1] if place else 0, tells.fits[place]
        _appraise(bidding, bidding.factors, place, top)
        usual = most = 0.0
        for kind in range(KINDS):
            chosen = _chance_of_bid(bidding, top, tells.bids[place], kind) + _WHIM
            fits[kind] = bidding.holding[place, kind] / DEALT[kind] * chosen
            usual, most = usual + fits[kind] * DEALT[kind], max(most, fits[kind])
        for kind in range(KINDS):
            fits[kind] = (fits[kind] / usual + _DOUBT) / (most / usual + _DOUBT)


@inlined
def _chance_of_bid(bidding: Bidding, top: int, bid: int, kind: int) -> float:
    likings = 0.0  # beside a liking of 1 for this bid
    for other in range(max(top, 1), TOPS):
        gain = bidding.worth[other, kind] - bidding.worth[bid, kind]
        likings += exp(gain / (2 * bidding.blur))
    return 1 / likings


@inlined
def _classify(bidding: Bidding) -> None:
    for hand in range(CLASSES):
        for place in range(bidding.speakers):
            bidding.class_holding[place, hand] = 0
        for rung in range(RUNGS):
            for role in range(DEFENDER + 1):
                bidding.class_factors[rung, role, hand] = 0
    for kind in range(KINDS):
        hand, part = _CLASS_OF[kind], _PART_OF_CLASS[kind]
        for place in range(bidding.speakers):
            bidding.class_holding[place, hand] += bidding.holding[place, kind]
        for rung in range(RUNGS):
            for role in range(DEFENDER + 1):
                bidding.class_factors[rung, role, hand] += bidding.factors[rung, role, kind] * part


@inlined
def _value_keeping(bidding: Bidding, place: int) -> None:
    """Each kind's best bid, averaged over the tops that this speaker meets."""
    keeping, met = bidding.keeping[place], 0.0
    for top in range(TOPS):
        often = bidding.reach[place, top]
        if often > _RARE:
            met += often
            _appraise(bidding, bidding.factors, place, top)
            for kind in range(KINDS):
                keeping[kind] += (_best(bidding, top, kind) - keeping[kind]) * often / met


@inlined
def _best(bidding: Bidding, top: int, hand: int) -> float:
    best: float = bidding.worth[TOPS - 1, hand]
    for bid in range(max(top, 1), TOPS - 1):
        best = max(best, bidding.worth[bid, hand])
    return best


@inlined
def _lean_to_best(bidding: Bidding, place: int, top: int) -> None:
    pace, scale = 2 / (bidding.rounds + 1), 1 / (16 * bidding.blur)
    for hand in range(CLASSES):
        best, total = _best(bidding, top, hand), 0.0
        for bid in range(max(top, 1), TOPS):
            # Nearly exp(gap / blur), and several times as fast.
            liking = max(1 + (bidding.worth[bid, hand] - best) * scale, 0.0) ** 16 + _SLIP
            bidding.worth[bid, hand], total = liking, total + liking
        for bid in range(max(top, 1), TOPS):
            change = bidding.worth[bid, hand] / total - bidding.plan[place, top, bid, hand]
            bidding.plan[place, top, bid, hand] += pace * change


@inner
def _appraise(bidding: Bidding, factors: Any, place: int, top: int) -> None:
    """Fill `worth` with the tokens of each legal bid, for each hand that has `factors`."""
    reach, hands = max(bidding.reach[place, top], 1e-300), factors.shape[2]
    for bid in range(max(top, 1), TOPS):
        worth = bidding.worth[bid]
        for hand in range(hands):
            worth[unsigned(hand)] = 0
        for rung in range(bid - 1, RUNGS):
            ends, role = bidding.ends[place + 1, bid, rung], role_of(top, bid, rung)
            if not ends:
                continue
            others = bidding.before[place, top, rung] / reach * bidding.after[place + 1, bid, rung]
            lost, own = bidding.stakes[rung, 0, role], factors[rung, role]
            swing = bidding.stakes[rung, 1, role] - lost
            for hand in range(hands):
                made = min(others * own[unsigned(hand)], ends)
                worth[unsigned(hand)] += ends * lost + made * swing


@inlined
def role_of(top: int, bid: int, rung: int) -> int:
    """Of a speaker who bids so, if the auction ends at this rung."""
    return DECLARER if bid > top and rung == bid - 1 else DEFENDER


@inner
def _follow(bidding: Bidding) -> None:
    """Work out where the plan leads: forward from the first speaker, and back from the last."""
    last = bidding.speakers
    for place in range(last + 1):
        for top in range(TOPS):
            start = 1.0 * (place == 0 and top == 0)
            bidding.reach[place, top] = start
            for rung in range(RUNGS):
                bidding.before[place, top, rung] = start
                end = 1.0 * (place == last and top == rung + 1)
                bidding.ends[place, top, rung] = bidding.after[place, top, rung] = end
    for place in range(last - 1):
        for top in range(TOPS if place else 1):
            for bid in range(max(top, 1), TOPS):
                often = _share_out(bidding, place, top, bid)
                bidding.reach[place + 1, bid] += bidding.reach[place, top] * often
                for rung in range(bid - 1, RUNGS):
                    earlier = bidding.before[place, top, rung]
                    factor = _factor(bidding, top, bid, rung)
                    bidding.before[place + 1, bid, rung] += earlier * factor
    for place in range(last - 1, -1, -1):
        for top in range(TOPS if place else 1):
            for bid in range(max(top, 1), TOPS):
                often = _share_out(bidding, place, top, bid)
                for rung in range(bid - 1, RUNGS if place + 1 < last else bid):
                    bidding.ends[place, top, rung] += bidding.ends[place + 1, bid, rung] * often
                    later = bidding.after[place + 1, bid, rung]
                    bidding.after[place, top, rung] += later * _factor(bidding, top, bid, rung)


@inlined
def _share_out(bidding: Bidding, place: int, top: int, bid: int) -> float:
    """How often this bid is made here. `shares` is left with each class's part in that."""
    often = 0.0
    for hand in range(CLASSES):
        share = bidding.class_holding[place, hand] * bidding.plan[place, top, bid, hand]
        bidding.shares[hand], often = share, often + share
    return often


@inlined
def _factor(bidding: Bidding, top: int, bid: int, rung: int) -> float:
    """Those shares, times the speaker's factor if the auction ends at this rung."""
    own, factor = bidding.class_factors[unsigned(rung), unsigned(role_of(top, bid, rung))], 0.0
    for hand in range(CLASSES):
        factor += bidding.shares[hand] * own[hand]
    return factor
