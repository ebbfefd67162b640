"""What one seat, or a spectator, may know: the facts in a `View`."""

from typing import NamedTuple

from . import showdown
from .cards import Cards
from .deal import Phase
from .house import HouseRules
from .moves import Contract, Move, Seat, Turn
from .settlement import Outcome, Result, Tokens


class Seen(NamedTuple):
    """Built up from public facts and the seat's own cards; it never held a hidden one."""

    seat: Seat | None  # None for a spectator
    phase: Phase
    turn: Seat | None
    legal: tuple[Move, ...]  # empty unless it is this seat's turn
    hand: Cards
    received: Cards  # every card this seat got in this deal, in order, swapped ones too
    dealer: Seat
    tokens: Tokens
    pot: int
    active: tuple[Seat, ...]
    declarer: Seat | None  # the top bidder so far
    contract: Contract | None
    trick: Cards
    piles: tuple[Cards, ...]
    hand_sizes: tuple[int, ...]
    stock: int
    history: tuple[Turn, ...]  # this deal's moves
    rules: HouseRules
    deals: tuple[Outcome, ...] = ()
    deals_left: int = 1  # this one included
    winners: tuple[Seat, ...] = ()

    @property
    def race(self) -> showdown.Race | None:
        """The declarer's best combination beside his best rival's."""
        if self.contract is None or self.declarer is None:
            return None
        return showdown.race(self.contract, self.declarer, self.piles, self.rules)

    @property
    def decided(self) -> Result | None:
        """The result of the deal, once the piles show that it cannot change."""
        if self.phase is not Phase.PLAY or self.contract is None or self.declarer is None:
            return None
        return showdown.decided(self.contract, self.declarer, self.active, self.piles, self.rules)
