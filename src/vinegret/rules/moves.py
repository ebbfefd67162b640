"""What a player can do: play a card, make a call or name a contract."""

from __future__ import annotations

from bisect import bisect_left
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from .cards import Card, Deck
from .errors import NotUnderstood

Seat = int


class Call(StrEnum):
    KEEP = "keep"
    SWAP = "swap"
    PASS = "pass"
    FORCE = "force"
    REDEAL = "redeal"


class Game(StrEnum):
    POINT = "point"
    PRIME = "prime"
    SEQUENCE = "sequence"
    TRICON = "tricon"
    FLUSH = "flush"
    FREDON = "fredon"


PRICES = dict(zip(Game, (1, 2, 3, 4, 5, 8), strict=True))


class Contract(StrEnum):
    """Rule 16: the ladder of the auction, from the lowest rung."""

    POINT = "point"
    DOUBLE_POINT = "2point"
    PRIME = "prime"
    DOUBLE_PRIME = "2prime"
    SEQUENCE = "sequence"
    DOUBLE_SEQUENCE = "2sequence"
    TRICON = "tricon"
    DOUBLE_TRICON = "2tricon"
    FLUSH = "flush"
    DOUBLE_FLUSH = "2flush"
    FREDON = "fredon"
    DOUBLE_FREDON = "2fredon"

    @cached_property
    def game(self) -> Game:
        return Game(self.removeprefix("2"))

    @cached_property
    def times(self) -> int:
        return 2 if self.startswith("2") else 1

    @cached_property
    def price(self) -> int:
        return PRICES[self.game] * self.times

    @cached_property
    def rung(self) -> int:
        return list(Contract).index(self)


Move = Card | Call | Contract


class Turn(NamedTuple):
    """A move that everybody saw."""

    seat: Seat
    move: Move


_MOVES: dict[str, Move] = {
    move: move for move in (*Deck.COURTS.cards, *Deck.PIPS.cards, *Call, *Contract)
}


def as_move(word: str) -> Move:
    """The move that programs spell this way."""
    if not isinstance(word, str) or word not in _MOVES:
        raise NotUnderstood("not_a_move", word=word)
    return _MOVES[word]


def clockwise(seats: tuple[Seat, ...], start: Seat) -> tuple[Seat, ...]:
    """Rule 1: these seats in turn, from `start` or the first one after it."""
    ring = sorted(seats)
    first = bisect_left(ring, start)
    return (*ring[first:], *ring[:first])
