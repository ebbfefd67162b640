"""The chance of winning the match after each call or bid."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from ..kernel.numbers import DEALT, KINDS
from ..rules import settlement
from ..rules.deal import Phase
from ..rules.match import View
from ..rules.moves import Call, Contract, Move, Seat, clockwise
from . import betting, weights
from .betting_solver import forecast
from .equity import Standing
from .limits import HORIZON
from .module import call
from .payoffs import Option
from .rivals import LEAST_COST, Rivals, swaps_left
from .structs import Lines, MatchAuction

_BID_ROUNDS, _CALL_ROUNDS = 16, 10
_LIKELY = 0.25  # beside the likeliest: rarer ends of the exchange are not solved
_ERROR = 0.01  # the solver's tolerance
_SCRATCH = Lines()

Active = tuple[Seat, ...]
Ends = dict[Active, float]  # of an exchange: who may stay in, and how often
ByKind = Sequence[float]  # a chance of winning for each kind of hand


class Asker(NamedTuple):
    """What stays the same while one seat weighs a move."""

    seat: Seat
    pot: int  # to forecast: a stake or two more is not worth the time of another forecast
    rivals: Rivals

    @staticmethod
    def of(view: View, pot: int) -> "Asker":
        assert view.seat is not None
        return Asker(view.seat, pot, Rivals.of(view))


def options(view: View) -> list[Option]:
    """For the seat to move, before the play."""
    found = betting.options(view)
    if view.deals_left > HORIZON:
        return [each._replace(win=_by_tokens(view, each.tokens)) for each in found]
    weigh = {Phase.EXCHANGE: _calls, Phase.FORCE: _force, Phase.AUCTION: _bids}[view.phase]
    wins = dict(weigh(view, betting.kind_held(view)))
    if Call.SWAP in wins and len(view.active) == 1 and wins[Call.PASS] > wins[Call.KEEP]:
        keep, swap, leave = found  # he will refuse the walkover, so a swap does not lead to it
        found = [keep, swap._replace(tokens=swap.tokens - keep.tokens + leave.tokens), leave]
    return [each._replace(win=min(max(wins[each.move], 0), 1), win_error=_ERROR) for each in found]


def _by_tokens(view: View, gain: float) -> float:
    """If the deal brought him just so much, and the others shared the rest."""
    assert view.seat is not None
    rest = (view.pot - gain) / (len(view.tokens) - 1)
    gap, after = gain - rest, Standing.of(view).after()
    low, high = (
        after.staked(view.seat, -ahead)._replace(pot=0).wins()[view.seat]
        for ahead in (math.floor(gap), math.floor(gap) + 1)
    )
    return low + gap % 1 * (high - low)


def _bids(view: View, kind: int) -> Iterator[tuple[Move, float]]:
    seats = clockwise(view.active, view.dealer + 1)
    top = 0 if view.contract is None else view.contract.rung + 1
    holder = 0 if view.declarer is None else seats.index(view.declarer)
    asked = {"holder": holder, "top": top, "rounds": _BID_ROUNDS}
    solved = _solve(Standing.of(view), seats, Asker.of(view, view.pot), **asked)
    wins = [by_kind[kind] for by_kind in solved.wins]
    yield Call.PASS, wins[top]
    yield from zip(Contract, wins[1:], strict=True)


def _force(view: View, kind: int) -> Iterator[tuple[Move, float]]:
    now = Standing.of(view)
    yield Call.FORCE, _forced(now, Asker.of(view, view.pot + 2))[kind]
    yield Call.REDEAL, now.wins()[view.dealer]


def _calls(view: View, kind: int) -> Iterator[tuple[Move, float]]:
    now = Standing.of(view)
    for waiting in betting.waiting(view):
        now = now.staked(waiting, 1)
    asker = Asker.of(view, now.pot)
    staying, leaving = (_likely_ends(view, now, asker, stays) for stays in (True, False))
    yield Call.KEEP, _on_average(now, staying, asker)[kind]
    yield Call.PASS, _on_average(now, leaving, asker)[kind]
    if Call.SWAP in view.legal:
        # The odd tokens of the last pot break ties, so the last speaker may swap it full circle.
        circle = len(now.tokens) if view.deals_left == len(betting.waiting(view)) == 1 else 1
        paid = (now.staked(asker.seat, swaps) for swaps in range(circle + 1))
        settled = [_after_swap(each, staying, leaving, asker) for each in paid]
        yield Call.SWAP, _swapping(settled, swaps_left(view, asker.seat))


def _after_swap(now: Standing, staying: Ends, leaving: Ends, asker: Asker) -> ByKind:
    """Keeping or passing, whichever suits the new hand."""
    keep, leave = (_on_average(now, ends, asker) for ends in (staying, leaving))
    if alone := staying.get((asker.seat,)):  # he now speaks last, and so may refuse that walkover
        ends = zip(keep, *(_worth(now, end, asker) for end in ((asker.seat,), ())), strict=True)
        keep = [usual + alone * max(refused - taken, 0) for usual, taken, refused in ends]
    return list(map(max, keep, leave))


def _swapping(settled: Sequence[ByKind], swaps: int) -> float:
    """The worth of a swap, if he goes on until his hand is worth more than another.

    `settled` is by the swaps made, from none. Beyond its end it repeats, each time at a cost.
    """
    circle = len(settled) - 1
    cost, worth = max(_mean(settled[0]) - _mean(settled[-1]), circle * LEAST_COST), -math.inf
    for before in reversed(range(max(swaps, 1))):
        circles, more = divmod(before, circle)
        limit = worth + circles * cost
        worth = _mean([each if each > limit else limit for each in settled[more + 1]])
        worth -= circles * cost
    return worth - LEAST_COST


def _mean(by_kind: ByKind) -> float:
    return math.fsum(map(mul, by_kind, DEALT))


def _likely_ends(view: View, now: Standing, asker: Asker, stays: bool) -> Ends:
    """The sets of players who may stay in. The others are taken to call as they would for tokens.

    But a last speaker on whose call a walkover hangs may see that it settles the match.
    """
    ends, last = betting.ends_of_exchange(view, stays), betting.waiting(view)[-1]
    least = _LIKELY * max(ends.values())
    for kept in [each for each in ends if len(each) < 2 and last not in (*each, view.seat)]:
        joined = tuple(sorted((*kept, last)))
        if (both := ends[kept] + ends[joined]) >= least:
            stay, go = (_worth(now, each, asker._replace(seat=last)) for each in (joined, kept))
            usual = ends[joined] / both
            to_win = [
                usual if abs(a - b) < _ERROR else a > b for a, b in zip(stay, go, strict=True)
            ]
            keeps = usual + asker.rivals.for_match * (_mean(to_win) - usual)
            ends[joined], ends[kept] = both * keeps, both * (1 - keeps)
    least = _LIKELY * max(ends.values())
    likely = {active: often for active, often in ends.items() if often >= least}
    return {active: often / math.fsum(likely.values()) for active, often in likely.items()}


def _on_average(now: Standing, ends: Ends, asker: Asker) -> ByKind:
    worth = [0.0] * KINDS
    for active, often in ends.items():
        pairs = zip(worth, _worth(now, active, asker), strict=True)
        worth = [so_far + often * each for so_far, each in pairs]
    return worth


def _worth(now: Standing, active: Active, asker: Asker) -> ByKind:
    """If the exchange leaves these players in."""
    if not active:
        # A redeal only puts the forced game off, but it spoils a hand that a rival has swapped for.
        forced = _forced(now, asker)
        return forced if asker.seat == now.dealer else [_mean(forced)] * KINDS
    if len(active) == 1:
        after = now.after(settlement.walkover(active[0], len(now.tokens), now.pot, now.rules))
        return [after.wins()[asker.seat]] * KINDS
    seats = clockwise(active, now.dealer + 1)
    return _solve(now, seats, asker, top=-1, rounds=_CALL_ROUNDS).keeping[:]


def _forced(now: Standing, asker: Asker) -> ByKind:
    return _worth(now.staked(now.dealer, 2), tuple(range(len(now.tokens))), asker)


@lru_cache(maxsize=64)  # a hint and a review ask again
def _solve(now: Standing, seats: Active, asker: Asker, **asked: int) -> MatchAuction:
    solved = forecast(now.rules, len(now.tokens), asker.pot)
    auction = MatchAuction(
        score=now.after().score(),
        stakes=solved.stakes(len(seats), now.pot),
        seats=seats,
        seat=asker.seat,
        place=seats.index(asker.seat) if asker.seat in seats else -1,
        **asker.rivals._asdict(),
        **asked,
    )
    return call(
        "weigh_match_auction", auction, solved.bidding[len(seats)], weights.equity_net(), _SCRATCH
    )
