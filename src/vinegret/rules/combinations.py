"""The six games: which a pile holds, and which of two is the better."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from .cards import SUITS, Card, Cards, Deck
from .house import HouseRules
from .moves import Contract, Game

# The fewest cards that make each game, and the most that count in it.
SIZES = {
    Game.POINT: (2, 10),
    Game.PRIME: (4, 4),
    Game.SEQUENCE: (3, 4),
    Game.TRICON: (3, 3),
    Game.FLUSH: (4, 4),
    Game.FREDON: (4, 4),
}


@dataclass(frozen=True, slots=True, order=True)
class Combination:
    """Of two in the same game, the greater is the better."""

    length: int
    points: int
    top: int  # 0 in the games where the top card breaks no tie
    game: Game = field(compare=False)
    cards: Cards = field(compare=False)

    @property
    def grand(self) -> bool:
        return self.game is Game.PRIME and self.points > 30


@lru_cache(maxsize=8192)  # a trick changes one pile, and the race asks about them all
def best(game: Game, pile: Cards, rules: HouseRules) -> Combination | None:
    """The pile's best single combination of this game."""
    fewest, most = SIZES[game]
    found = [group[:most] for group in groups(game, pile, rules) if len(group) >= fewest]
    return max((_weigh(game, tuple(cards), rules.deck) for cards in found), default=None)


def apart(game: Game, pile: Iterable[Card], rules: HouseRules) -> list[Cards]:
    """As many combinations of this game as the pile holds with no card in common."""
    size, _ = SIZES[game]
    return [
        tuple(group[start : start + size])
        for group in groups(game, pile, rules)
        for start in range(0, len(group) - size + 1, size)
    ]


def holds(contract: Contract, pile: Iterable[Card], rules: HouseRules) -> bool:
    """Rule 21: a double takes two combinations, and half of it is nothing."""
    if contract.times == 1:
        return best(contract.game, tuple(pile), rules) is not None
    return len(apart(contract.game, pile, rules)) >= 2


def groups(game: Game, pile: Iterable[Card], rules: HouseRules) -> Sequence[Sequence[Card]]:
    """The pile sorted into cards that belong together in this game, highest first."""
    deck = rules.deck
    cards = deck.in_order(pile)[::-1]
    match game:
        case Game.PRIME if rules.prime == "four-suits":
            return list(zip(*_suits(cards), strict=False))
        case Game.POINT | Game.PRIME | Game.FLUSH:
            return _suits(cards)
        case Game.SEQUENCE:
            return _runs(cards, deck)
        case Game.FREDON if rules.fredon == "high":
            return _ranks(cards, deck.ranks[-5:])
        case Game.TRICON | Game.FREDON:
            return _ranks(cards, deck.ranks)


def _suits(cards: Cards) -> list[list[Card]]:
    suits: dict[str, list[Card]] = {suit: [] for suit in SUITS}
    for card in cards:
        suits[card.suit].append(card)
    return list(suits.values())


def _ranks(cards: Cards, ranks: tuple[str, ...]) -> list[list[Card]]:
    alike: dict[str, list[Card]] = {}
    for card in cards:
        alike.setdefault(card.rank, []).append(card)
    return [alike[rank] for rank in reversed(ranks) if rank in alike]


def _runs(cards: Cards, deck: Deck) -> list[list[Card]]:
    runs: list[list[Card]] = []
    for suit in _suits(cards):
        above = None
        for card in suit:
            if above != deck.height[card] + 1:
                runs.append([])
            runs[-1].append(card)
            above = deck.height[card]
    return runs


def _weigh(game: Game, cards: Cards, deck: Deck) -> Combination:
    top = deck.height[cards[0]] if game in (Game.SEQUENCE, Game.TRICON, Game.FREDON) else 0
    return Combination(len(cards), sum(deck.points[card] for card in cards), top, game, cards)
