"""How good players would call and bid at one table for one pot, and what each hand is worth.

The exchange decides which hands reach the auction, and the auction what a hand is worth in the
exchange. So the two are solved in turn, a few times. Seats here are counted from the eldest.
"""

from collections.abc import Sequence
from functools import lru_cache

from ..kernel.numbers import DEALT
from ..rules.house import HouseRules
from ..rules.moves import Contract
from . import payoffs, weights
from .module import call
from .payoffs import Payoff
from .structs import Bidding, Bids, Calls, Exchange, Outcomes, Tells

_TURNS = 5
_SCRATCH = Outcomes()


def blur(pot: int) -> float:
    """Moves that differ by fewer tokens than this are as good as each other to the model."""
    return 0.12 + pot / 150


class Forecast:
    """`pot` is what the pot will be when the exchange is over. Once solved, it never changes."""

    def __init__(self, rules: HouseRules, players: int, pot: int) -> None:
        self._rules, self._players = rules, players
        exchange = Exchange(
            players=players,
            blur=blur(pot),
            all_pass=pot / players,
            walkover=payoffs.walkover(rules, players, pot),
        )
        self.bidding = {size: self._unsolved(size, pot) for size in range(2, players + 1)}
        for size, bidding in self.bidding.items():
            exchange.holding[size] = bidding.holding
        for turn in range(_TURNS):
            if turn:
                exchange.pace = 2 / (turn + 2)
                exchange = call("reconsider", exchange, _SCRATCH)
            for size, bidding in self.bidding.items():
                bidding.holding = exchange.holding[size]
                self.bidding[size] = better = call("improve", bidding)
                exchange.keeping[size], exchange.watching[size] = better.keeping, better.watching
        self._exchange = exchange

    def calls(self, kept: Sequence[int], waiting: Sequence[int]) -> Calls:
        """For the first of those waiting."""
        stayed = sum(1 << seat for seat in kept)
        question = Calls(kept=stayed, waiting=tuple(waiting), speakers=len(waiting))
        return call("weigh_calls", question, self._exchange, _SCRATCH)

    def bids(self, active: int, place: int, top: int, kind: int, pot: int) -> Bids:
        question = Bids(place=place, top=top, kind=kind, stakes=self.stakes(active, pot))
        return call("weigh_bids", question, self.bidding[active])

    def tells(self, bids: Sequence[int]) -> Tells:
        return call("read_bids", Tells(bids=tuple(bids)), self.bidding[len(bids)])

    def _unsolved(self, active: int, pot: int) -> Bidding:
        bidding = Bidding.from_buffer_copy(_for_any_pot(self._rules, active))
        bidding.blur, bidding.stakes = blur(pot), self.stakes(active, pot)
        return bidding

    def stakes(self, active: int, pot: int) -> tuple[tuple[Payoff, Payoff], ...]:
        return tuple(
            payoffs.played(bid, self._rules, self._players, active, pot) for bid in Contract
        )


@lru_cache(maxsize=16)
def _for_any_pot(rules: HouseRules, active: int) -> Bidding:
    factors = tuple(weights.factors(bid, rules, active) for bid in Contract)
    return Bidding(speakers=active, factors=factors, holding=(DEALT,) * active)


def forecast(rules: HouseRules, players: int, pot: int) -> Forecast:
    """Large pots that differ by a tenth or so share one forecast."""
    step = 1 << max(pot.bit_length() - 4, 0)
    return solved(rules, players, pot // step * step + step // 2)


solved = lru_cache(maxsize=48)(Forecast)  # half a megabyte each at most
