"""The race between the declarer and the defenders, judged by the piles alone."""

from collections.abc import Sequence
from dataclasses import dataclass

from .cards import Cards
from .combinations import Combination, best, holds
from .house import HouseRules
from .moves import Contract, Game, Seat
from .settlement import Result


@dataclass(frozen=True, slots=True)
class Race:
    held: bool  # the declarer's pile holds the contract
    declarers: Combination | None
    rival: Seat | None
    rivals: Combination | None
    beaten: bool

    @property
    def result(self) -> Result:
        """What the deal would come to if it ended now."""
        return Result.MADE if self.held and not self.beaten else Result.FAILED


def race(contract: Contract, declarer: Seat, piles: Sequence[Cards], rules: HouseRules) -> Race:
    """Rule 22: he must hold the contract, and no defender a better one. He wins ties."""
    found = [best(contract.game, pile, rules) for pile in piles]
    declarers = found[declarer]
    others = {seat: one for seat, one in enumerate(found) if one and seat != declarer}
    rival = max(others, key=others.__getitem__, default=None)
    rivals = None if rival is None else others[rival]
    better = rivals is not None and (declarers is None or rivals > declarers)
    held = holds(contract, piles[declarer], rules)
    return Race(held, declarers, rival, rivals, better and rules.showdown == "best")


def decided(
    contract: Contract,
    declarer: Seat,
    active: Sequence[Seat],
    piles: Sequence[Cards],
    rules: HouseRules,
) -> Result | None:
    """The result, if it is the same whoever takes every card that is not yet in a pile."""
    taken = {card for pile in piles for card in pile}
    rest = tuple(card for card in rules.deck.cards if card not in taken)

    def result_if_they_go_to(*takers: Seat) -> Result:
        grown = [pile + rest if seat in takers else pile for seat, pile in enumerate(piles)]
        return race(contract, declarer, grown, rules).result

    # More cards never make a pile worse, so the two extremes bound every ending.
    at_best = result_if_they_go_to(declarer)
    at_worst = result_if_they_go_to(*(seat for seat in active if seat != declarer))
    return at_best if at_best is at_worst else None


def leaders(game: Game, piles: Sequence[Cards], rules: HouseRules) -> list[int]:
    """The piles that tie for the best combination of this game."""
    found = [best(game, pile, rules) for pile in piles]
    top = max(filter(None, found), default=None)
    return [index for index, one in enumerate(found) if one and one == top]
