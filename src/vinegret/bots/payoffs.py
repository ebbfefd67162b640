"""What each end of a deal is worth, by the rules' own settlement. A pot that stays is shared."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..rules import settlement
from ..rules.house import HouseRules
from ..rules.moves import Contract, Move
from ..rules.settlement import Payment
from .structs import MATCH

# An exact search finds losses too small to speak of: in tokens, and in the chance of winning.
_LEAST_COST, _LEAST_WIN = 0.05, 0.005


class Option(NamedTuple):
    move: Move
    chance: float | None  # that the mover's side succeeds
    tokens: float  # from now to the end of the deal
    error: float  # the standard error, in tokens, of its gap to another move
    win: float = 0  # the chance of winning the match
    win_error: float = 0

    @property
    def merit(self) -> tuple[float, float]:
        """The match comes first, by whole points of chance, and then the tokens."""
        return round(self.win, 2), self.tokens

    def clearly_beats(self, other: "Option") -> bool:
        """One of no more merit: for the match, or in tokens that bought no better chance."""
        wasted = self.tokens - other.tokens - MATCH * max(other.win - self.win, 0)
        return (
            self.win - other.win > 2 * max(self.win_error, other.win_error) + _LEAST_WIN
            or wasted > 2 * max(self.error, other.error) + _LEAST_COST
        )


class Payoff(NamedTuple):
    """The tokens that one end of a deal brings to each kind of player."""

    declarer: float
    defender: float
    passer: float


@lru_cache(maxsize=4096)
def played(
    contract: Contract, rules: HouseRules, players: int, active: int, pot: int
) -> tuple[Payoff, Payoff]:
    """If the contract fails, and if it is made."""
    seats = range(active)
    return (
        _payoff(settlement.failed(contract, 0, seats, rules), players, pot),
        _payoff(settlement.made(contract, 0, seats, players, pot, rules), players, pot),
    )


def walkover(rules: HouseRules, players: int, pot: int) -> Payoff:
    """The lone keeper counts as the declarer."""
    return _payoff(settlement.walkover(0, players, pot, rules), players, pot)


def _payoff(payments: Sequence[Payment], players: int, pot: int) -> Payoff:
    """Seat 0 declares, seat 1 is the first to defend, and the last seat the first to pass."""
    gains, left = settlement.pay(payments, (0,) * players, pot)
    return Payoff(*(gains[seat] + left / players for seat in (0, 1, -1)))
