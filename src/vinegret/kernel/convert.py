"""Between the words of `rules/` and the numbers of the kernel."""

from collections.abc import Iterable
from functools import cache

from ..rules.cards import Deck
from ..rules.house import HouseRules
from ..rules.moves import Call, Contract, Move
from .numbers import HIGH_FIVE, ONE_SUIT
from .state import DealState


@cache
def moves(deck: Deck) -> tuple[Move, ...]:
    """Every move, at the place of its number."""
    return (*deck.cards, *Call, *Contract)


@cache
def numbers(deck: Deck) -> dict[Move, int]:
    return {move: number for number, move in enumerate(moves(deck))}


def to_bits(some: Iterable[Move], deck: Deck) -> int:
    number = numbers(deck)
    return sum(1 << number[move] for move in some)


def from_bits(bits: int, deck: Deck) -> tuple[Move, ...]:
    return tuple(move for number, move in enumerate(moves(deck)) if (bits >> number) & 1)


def table(rules: HouseRules, players: int, seed: int = 0) -> DealState:
    """A table with no cards or tokens yet. The `seed` of its shuffles is below 2**63."""
    deal = DealState()
    deal.players, deal.rng, deal.walkover = players, seed, rules.walkover
    deal.pips = rules.deck is Deck.PIPS
    deal.fredons = ONE_SUIT if rules.fredon == "any" else HIGH_FIVE
    deal.four_suits = rules.prime == "four-suits"
    deal.best_wins = rules.showdown == "best"
    deal.failure_pays = rules.failure == "pays"
    deal.passers_pay = rules.passers == "pay"
    deal.defence_ties = rules.ties == "defence"
    return deal
