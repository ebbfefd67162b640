"""Who pays whom when a deal or a match ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from .house import HouseRules
from .moves import Contract, Seat, clockwise

Tokens = tuple[int, ...]


class Result(StrEnum):
    MADE = "made"
    FAILED = "failed"
    WALKOVER = "walkover"
    REDEAL = "redeal"


class Payment(NamedTuple):
    payer: Seat | None  # None is the pot
    payee: Seat
    tokens: int


@dataclass(frozen=True, slots=True)
class Outcome:
    """A finished deal, as a line of the score sheet."""

    dealer: Seat
    result: Result
    declarer: Seat | None
    contract: Contract | None
    tokens: Tokens
    pot: int
    payments: tuple[Payment, ...]  # none in a view from JSON, whose sheet leaves them out

    def as_dict(self) -> dict[str, object]:
        names = ("dealer", "result", "declarer", "contract", "tokens", "pot")
        return {name: getattr(self, name) for name in names}


def walkover(keeper: Seat, players: int, pot: int, rules: HouseRules) -> list[Payment]:
    """Rule 13: the lone keeper takes the pot, and the walkover's price from everybody."""
    others = [seat for seat in range(players) if seat != keeper and rules.walkover]
    return [Payment(None, keeper, pot), *(Payment(seat, keeper, rules.walkover) for seat in others)]


def made(
    contract: Contract,
    declarer: Seat,
    active: Sequence[Seat],
    players: int,
    pot: int,
    rules: HouseRules,
) -> list[Payment]:
    """Rule 23: he takes the pot, and the price from each other player."""
    payers = range(players) if rules.passers == "pay" else active
    prices = (Payment(seat, declarer, contract.price) for seat in payers if seat != declarer)
    return [Payment(None, declarer, pot), *prices]


def failed(
    contract: Contract, declarer: Seat, active: Sequence[Seat], rules: HouseRules
) -> list[Payment]:
    """Rule 24: he pays the price to each defender, and the pot stays."""
    if rules.failure == "free":
        return []
    return [Payment(declarer, seat, contract.price) for seat in active if seat != declarer]


def stakes(
    contract: Contract,
    declarer: Seat,
    active: Sequence[Seat],
    players: int,
    pot: int,
    rules: HouseRules,
) -> tuple[int, int]:
    """What he gains in all if he makes it, and what he pays in all if he fails."""
    prize = made(contract, declarer, active, players, pot, rules)
    fine = failed(contract, declarer, active, rules)
    return sum([each.tokens for each in prize]), sum([each.tokens for each in fine])


def split(pot: int, players: int, dealer: Seat) -> list[Payment]:
    """Rule 8: equal shares, and the odd tokens one each from the dealer's left."""
    share, odd = divmod(pot, players)
    seats = clockwise(tuple(range(players)), dealer + 1)
    return [Payment(None, seat, share + (place < odd)) for place, seat in enumerate(seats)]


def pay(payments: Sequence[Payment], tokens: Tokens, pot: int) -> tuple[Tokens, int]:
    """Everybody's tokens and the pot afterwards. Rule 7: tokens may fall below zero."""
    after = list(tokens)
    for payer, payee, amount in payments:
        after[payee] += amount
        if payer is None:
            pot -= amount
        else:
            after[payer] -= amount
    return tuple(after), pot
