"""The auction played for the match, where it matters who declares and not only what.

It starts from the auction as solved for tokens. Each round goes back from the last speaker, who
answers the earlier bids as he now reads them, and then forward, to read them afresh.
"""

import math
from typing import Any

from ...kernel.bits import unsigned
from ...kernel.jit import compiled, copy, inlined, inner
from ...kernel.numbers import KINDS, RUNGS
from ..structs import (
    CLASSES,
    DEFENDER,
    MATCH,
    PASSER,
    TOPS,
    Bidding,
    EquityNet,
    Lines,
    MatchAuction,
)
from .auction import CLASS_DEALT, role_of
from .equity_net import fill_wins

_SLIP = 0.0005
_RARE = 0.02
_STRAY = 0.01  # any hand may be kept


@compiled
def weigh_match_auction(
    auction: MatchAuction, bidding: Bidding, net: EquityNet, lines: Lines
) -> None:
    _settle(auction, bidding.speakers, net, lines)
    for place in range(bidding.speakers):
        for hand in range(CLASSES):
            lines.holding[place, hand] = bidding.class_holding[place, hand]
        for holder in range(max(place, 1)):
            for top in range(TOPS):
                lines.reach[place, holder, top] = bidding.reach[place, top]
                for rung in range(RUNGS):
                    lines.before[place, holder, top, rung] = bidding.before[place, top, rung]
    for done in range(auction.rounds):
        for place in range(bidding.speakers - 1, -1, -1):
            for hand in range(CLASSES):
                lines.keeping[place, hand] = 0
            met = 0.0
            for holder in range(max(place, 1)):
                for top in range(_lowest(place, holder), TOPS if place else 1):
                    _answer(auction, bidding, lines, (place, holder, top), 2 / (done + 2))
                    _fold(lines, (place, holder, top))
                    met += lines.reach[place, holder, top]
            _swap(auction, lines, place, met)
        _read(lines, bidding.speakers)
    if auction.place < 0:
        _value_watching(auction, lines)
    elif auction.top < 0:
        _value_keeping(auction, bidding, lines)
    else:
        _appraise(
            lines, bidding.factors, (auction.place, auction.holder, auction.top), auction.seat
        )
        for bid in range(max(auction.top, 1), TOPS):
            for kind in range(KINDS):
                auction.wins[bid, kind] = lines.worth[bid, kind]


Position = tuple[int, int, int]  # the speaker's place, the top bidder's place, and the top


@inlined
def _lowest(place: int, holder: int) -> int:
    """The lowest top that this holder can have bid."""
    return (place > 0) + (holder > 0)


@inlined
def _blur(worth: float) -> float:
    """Moves that differ by about so much are mixed: by a token, once the match is lost or won."""
    return 1 / MATCH + 0.025 * max(worth * (1 - worth), 0.0)


@inner
def _settle(auction: MatchAuction, speakers: int, net: EquityNet, lines: Lines) -> None:
    """Everybody's worth at each end of the auction."""
    now, after = auction.score, copy(auction.score)
    active = 0
    for place in range(speakers):
        active |= 1 << auction.seats[place]
    for holder in range(speakers):
        for rung in range(RUNGS):
            for made in range(2):
                after.pot = 0 if made else now.pot
                stakes = auction.stakes[rung, made]
                for seat in range(now.players):
                    role = _role(auction, active, holder, seat)
                    gain = stakes[role] - after.pot / now.players  # less his share of what stays
                    after.tokens[seat] = now.tokens[seat] + math.floor(gain + 0.5)
                fill_wins(after, net)
                for seat in range(now.players):
                    tokens = stakes[_role(auction, active, holder, seat)] * (seat != auction.seat)
                    worth = after.wins[seat] + tokens / MATCH
                    lost = lines.lost[speakers, holder, rung + 1]
                    if made:
                        lines.swing[speakers, holder, rung + 1, rung, seat] = worth - lost[seat]
                    else:
                        lost[seat] = worth


@inlined
def _role(auction: MatchAuction, active: int, holder: int, seat: int) -> int:
    return (seat != auction.seats[holder]) * (DEFENDER if (active >> seat) & 1 else PASSER)


@inner
def _appraise(lines: Lines, factors: Any, position: Position, seat: int) -> None:
    """Fill `worth` for each legal bid, and each hand that has `factors`."""
    place, holder, top = position
    reach, hands = max(lines.reach[position], 1e-300), factors.shape[2]
    for bid in range(max(top, 1), TOPS):
        worth, then = lines.worth[bid], (place + 1, place if bid > top else holder, bid)
        for hand in range(hands):
            worth[unsigned(hand)] = lines.lost[then][seat]
        for rung in range(bid - 1, RUNGS):
            earlier, swing = lines.before[position][rung] / reach, lines.swing[then][rung, seat]
            own = factors[rung, role_of(top, bid, rung)]
            for hand in range(hands if swing else 0):
                worth[unsigned(hand)] += min(earlier * own[unsigned(hand)], 1.0) * swing


@inner
def _answer(
    auction: MatchAuction, bidding: Bidding, lines: Lines, position: Position, pace: float
) -> None:
    """Move this speaker's habits toward his best bids, as far as he plays for the match."""
    place, _, top = position
    first, worth = max(top, 1), lines.worth
    _appraise(lines, bidding.class_factors, position, auction.seats[place])
    for hand in range(CLASSES):
        best, total = -1e300, 0.0
        for bid in range(first, TOPS):
            best = max(best, worth[bid, hand])
        lines.keeping[place, hand] += lines.reach[position] * best
        scale = 1 / (16 * _blur(best))
        for bid in range(first, TOPS):
            liking = max(1 + (worth[bid, hand] - best) * scale, 0.0) ** 16 + _SLIP
            worth[bid, hand], total = liking, total + liking
        for bid in range(first, TOPS):
            usual = bidding.plan[place, top, bid, hand] * bidding.class_holding[place, hand]
            to_win = worth[bid, hand] / total * lines.holding[place, hand]
            worth[bid, hand] = usual + auction.for_match * (to_win - usual)
    for bid in range(first, TOPS):
        shares, factor, often = worth[bid], lines.factor[position][bid], 0.0
        for hand in range(CLASSES):
            often += shares[hand]
        lines.often[position][bid] += pace * (often - lines.often[position][bid])
        for rung in range(bid - 1, RUNGS):
            own, found = bidding.class_factors[rung, role_of(top, bid, rung)], 0.0
            for hand in range(CLASSES):
                found += shares[hand] * own[hand]
            factor[rung] += pace * (found - factor[rung])


@inner
def _swap(auction: MatchAuction, lines: Lines, place: int, met: float) -> None:
    """The hands that he ends with, if he swaps until his hand is worth more than another."""
    keeping, holding, seat = lines.keeping[place], lines.holding[place], auction.seats[place]
    fresh = 0.0  # the worth of taking a new hand
    for hand in range(CLASSES):
        keeping[hand] /= met
        holding[hand] = CLASS_DEALT[hand]
        fresh += CLASS_DEALT[hand] * keeping[hand]
    for _ in range(auction.swaps[seat]):  # from his last chance back to the present one
        limit, fresh, stops = fresh - auction.cost[seat], 0.0, 0.0
        for hand in range(CLASSES):
            fresh += CLASS_DEALT[hand] * max(keeping[hand], limit)
            stops += _stops(keeping[hand], limit, hand)
        for hand in range(CLASSES):
            now, later = _stops(keeping[hand], limit, hand), (1 - stops) * holding[hand]
            holding[hand] = now / stops if auction.kept[seat] else now + later


@inlined
def _stops(worth: float, limit: float, hand: int) -> float:
    """How often he is dealt this class of hand, and keeps it."""
    return float(CLASS_DEALT[hand] * min(max(0.5 + (worth - limit) / _blur(limit), _STRAY), 1.0))


@inner
def _fold(lines: Lines, position: Position) -> None:
    """Everybody's worth here, from his worth after each bid."""
    place, holder, top = position
    lost, swing = lines.lost[position], lines.swing[position]
    for seat in range(5):
        lost[seat] = 0
        for rung in range(RUNGS):
            swing[rung, seat] = 0
    for bid in range(max(top, 1), TOPS):
        then = place + 1, place if bid > top else holder, bid
        often, factor = lines.often[position][bid], lines.factor[position][bid]
        later_lost, later_swing = lines.lost[then], lines.swing[then]
        for seat in range(5):
            lost[seat] += often * later_lost[seat]
        for rung in range(bid - 1, RUNGS):
            for seat in range(5):
                swing[unsigned(rung), seat] += factor[rung] * later_swing[unsigned(rung), seat]


@inner
def _read(lines: Lines, speakers: int) -> None:
    """How often each position is reached, and what that says of the earlier hands."""
    for place in range(speakers - 1):
        for holder in range(place + 1):
            for top in range(TOPS):
                lines.reach[place + 1, holder, top] = 0
                for rung in range(RUNGS):
                    lines.before[place + 1, holder, top, rung] = 0
        for holder in range(max(place, 1)):
            for top in range(_lowest(place, holder), TOPS if place else 1):
                here = place, holder, top
                for bid in range(max(top, 1), TOPS):
                    then = place + 1, place if bid > top else holder, bid
                    lines.reach[then] += lines.reach[here] * lines.often[here][bid]
                    before, factor = lines.before[here], lines.factor[here][bid]
                    for rung in range(bid - 1, RUNGS):
                        lines.before[then][rung] += before[rung] * factor[rung]


@inlined
def _value_watching(auction: MatchAuction, lines: Lines) -> None:
    worth = lines.lost[0, 0, 0, auction.seat]
    for rung in range(RUNGS):
        worth += lines.swing[0, 0, 0, rung, auction.seat]
    for kind in range(KINDS):
        auction.keeping[kind] = worth


@inlined
def _value_keeping(auction: MatchAuction, bidding: Bidding, lines: Lines) -> None:
    """Each kind's best bid, averaged over the positions that he meets."""
    place, met = auction.place, 0.0
    for holder in range(max(place, 1)):
        for top in range(_lowest(place, holder), TOPS if place else 1):
            often = lines.reach[place, holder, top]
            if often > _RARE:
                met += often
                _appraise(lines, bidding.factors, (place, holder, top), auction.seat)
                for kind in range(KINDS):
                    best = -1e300
                    for bid in range(max(top, 1), TOPS):
                        best = max(best, lines.worth[bid, kind])
                    auction.keeping[kind] += (best - auction.keeping[kind]) * often / met
