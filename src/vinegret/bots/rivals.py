"""What a seat can tell of how the others bet, from the score sheet and this deal's calls."""

from typing import NamedTuple

from ..rules.match import View
from ..rules.moves import Call, Contract
from ..rules.settlement import Result
from .equity import Standing
from .limits import HORIZON, MOST_SWAPS, RECALLED

LEAST_COST = 0.002  # of a swap, even for a player who has nothing to lose

FOR_MATCH = 0.7  # how often a stranger is taken to play for the match, and not for tokens
_TELLING = 5  # one contract multiplies the odds of that, or divides them, by so much
_LEAST_FOR_MATCH, _MOST_FOR_MATCH = 0.3, 0.95


class Rivals(NamedTuple):
    """All but `for_match` are by seat."""

    for_match: float
    swaps: tuple[int, ...]  # how many more he may make, or might have made when he kept
    kept: tuple[bool, ...]
    cost: tuple[float, ...]  # of a swap, in his chance of winning

    @staticmethod
    def of(view: View) -> "Rivals":
        now, seats = Standing.of(view), range(len(view.tokens))
        return Rivals(
            share_for_match(view),
            tuple(swaps_left(view, seat) for seat in seats),
            tuple((seat, Call.KEEP) in view.history for seat in seats),
            tuple(
                max(win - now.staked(seat, 1).wins()[seat], 0) + LEAST_COST
                for seat, win in enumerate(now.wins())
            ),
        )


def swaps_left(view: View, seat: int) -> int:
    if (seat, Call.PASS) in view.history and (seat, Call.KEEP) not in view.history:
        return 0
    return max(min(view.tokens[seat], MOST_SWAPS - view.history.count((seat, Call.SWAP))), 0)


def share_for_match(view: View) -> float:
    """Those who play to win declare dearer contracts than a Fredon, and the rest cheaper ones."""
    played = [each for each in view.deals[-RECALLED:] if each.result is not Result.REDEAL]
    odds, middle = FOR_MATCH / (1 - FOR_MATCH), Contract.FREDON.price
    for each in played[::-1][: max(HORIZON - view.deals_left, 0)]:  # the earlier were for tokens
        if each.contract and each.declarer != view.seat:
            price = each.contract.price
            odds *= _TELLING if price > middle else 1 / _TELLING if price < middle else 1
    return min(max(odds / (1 + odds), _LEAST_FOR_MATCH), _MOST_FOR_MATCH)
