"""Cards and the two decks."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

from .errors import NotUnderstood

SUITS = ("C", "D", "H", "S")
RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")


class Card(str):
    """A card is its own spelling, rank then suit: `Card("10H") == "10H"`."""

    rank: str
    suit: str

    def __new__(cls, word: str) -> Card:
        if isinstance(word, Card):
            return word
        if word[:-1] not in RANKS or word[-1:] not in SUITS:
            raise NotUnderstood("not_a_card", word=word)
        card = super().__new__(cls, word)
        card.rank, card.suit = word[:-1], word[-1]
        return card

    def __reduce__(self) -> tuple[type[Card], tuple[str]]:
        return Card, (str(self),)


Cards = tuple[Card, ...]


class Deck(StrEnum):
    """Rules 2 and 3: forty cards, their order and their points."""

    COURTS = "courts"
    PIPS = "pips"

    @cached_property
    def ranks(self) -> tuple[str, ...]:
        """From the lowest to the highest."""
        return RANKS[3:] if self is Deck.COURTS else ("A", *RANKS[:9])

    @cached_property
    def cards(self) -> Cards:
        return tuple(Card(rank + suit) for suit in SUITS for rank in self.ranks)

    @cached_property
    def height(self) -> dict[Card, int]:
        """Each card's place in its suit, from 0 to 9."""
        return {card: self.ranks.index(card.rank) for card in self.cards}

    @cached_property
    def points(self) -> dict[Card, int]:
        pictures = {"J": 10, "Q": 10, "K": 10, "A": 11 if self is Deck.COURTS else 1}
        return {card: pictures.get(card.rank) or int(card.rank) for card in self.cards}

    def in_order(self, cards: Iterable[Card]) -> Cards:
        """By suit, and upward within each."""
        return tuple(filter(set(cards).__contains__, self.cards))
