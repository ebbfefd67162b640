"""Deals whose calls and bids are real, and whose cards are not played: a table gives the result."""

from collections.abc import Sequence
from functools import cache
from math import prod
from random import Random

from ..bots import Bot, weights
from ..bots.betting import kind_held
from ..dealer import Dealer
from ..rules.deal import Phase
from ..rules.match import Match
from ..rules.settlement import Result

_factors = cache(weights.factors)


def bet(
    match: Match, bots: Sequence[Bot], dealer: Dealer, rng: Random
) -> list[tuple[float, Match]]:
    """The ways in which the deal in progress may end, each with its chance."""
    left = match.deals_left
    while match.deals_left == left and match.deal.phase is not Phase.PLAY:
        assert match.turn is not None
        match = dealer.play(match, bots[match.turn](match.view(match.turn), rng))
    if match.deals_left < left:
        return [(1.0, match)]
    deal = match.deal
    assert deal.contract
    factors = _factors(deal.contract, deal.rules, len(deal.active))
    parts = (factors[seat != deal.declarer][kind_held(match.view(seat))] for seat in deal.active)
    made = min(prod(parts), 1.0)
    ends = (1 - made, Result.FAILED), (made, Result.MADE)
    return [(chance, dealer.deal(match.with_deal(deal.settle(end)))) for chance, end in ends]


def draw(ends: Sequence[tuple[float, Match]], roll: float) -> Match:
    """One of those ends, by a number from 0 to 1."""
    return ends[-1 if roll < ends[-1][0] else 0][1]
