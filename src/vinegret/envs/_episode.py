"""An episode is one deal or a whole match, with numbers for its moves."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from ..kernel import convert
from ..kernel.numbers import MOVES
from ..rules import settlement
from ..rules.deal import Deal
from ..rules.errors import IllegalMove, whole_number
from ..rules.house import HouseRules
from ..rules.match import MAX_ROUNDS, MAX_SEATS, MIN_SEATS, Match, View
from ..rules.moves import Move, Seat

Rules = HouseRules | str | Mapping[str, object]

TOKENS = 100


def moves(rules: Rules = "classic") -> tuple[Move, ...]:
    """Every move, at the place of its action: forty cards, five calls and twelve contracts."""
    return convert.moves(HouseRules.of(rules).deck)


def number(name: str, value: object, low: int, high: int) -> int:
    """A whole number in this range, be it Python's or NumPy's."""
    scalar = isinstance(value, np.generic | np.ndarray) and value.ndim == 0
    return whole_number(name, np.asarray(value).item() if scalar else value, low, high)


def actions(some: Iterable[Move], rules: HouseRules) -> list[int]:
    return sorted(map(convert.numbers(rules.deck).__getitem__, some))


def name(seat: Seat) -> str:
    return f"player_{seat}"


class EpisodeTerms(NamedTuple):
    players: int
    rules: HouseRules
    rounds: int | None  # None for one deal

    @staticmethod
    def of(players: object, rules: Rules, rounds: object) -> EpisodeTerms:
        return EpisodeTerms(
            number("players", players, MIN_SEATS, MAX_SEATS),
            HouseRules.of(rules),
            None if rounds is None else number("rounds", rounds, 1, MAX_ROUNDS),
        )

    def begin(self, dealer: Seat) -> Episode:
        names, rounds = [name(seat) for seat in range(self.players)], self.rounds or 1
        match = Match.begin(names, rules=self.rules, rounds=rounds, tokens=TOKENS, dealer=dealer)
        return Episode(match, True) if self.rounds else Episode(match.cut_short(1), False)


class Episode(NamedTuple):
    """Immutable, as its match is."""

    match: Match
    whole_match: bool

    @property
    def deal(self) -> Deal:
        """A lone deal ends with a redeal too, though its match would go on."""
        match = self.match
        return match.deal if self.whole_match or not match.finished else match.finished[0]

    @property
    def over(self) -> bool:
        return self.deal.outcome is not None

    @property
    def rewards(self) -> list[float]:
        """For a match, each seat's share of the win. For a deal, its tokens won, pot and all."""
        deal, winners = self.deal, self.match.winners
        if not deal.outcome:
            return [0.0] * len(deal.tokens)
        if self.whole_match:
            return [(seat in winners) / len(winners) for seat in range(len(deal.tokens))]
        shares = settlement.split(deal.pot, len(deal.tokens), deal.dealer)
        return [float(end - TOKENS) for end in settlement.pay(shares, deal.tokens, deal.pot)[0]]

    def view(self, seat: Seat | None) -> View:
        return self.match.view(seat) if self.whole_match else View.of(self.deal, seat)

    def with_deal(self, deal: Deal) -> Episode:
        return Episode(self.match.with_deal(deal), self.whole_match)

    def act(self, action: object) -> Episode:
        """After this action: a move, or the card that is owed."""
        action, deal = number("action", action, 0, MOVES - 1), self.deal
        cards = deal.rules.deck.cards
        try:
            if deal.owed and action < len(cards):
                return self.with_deal(deal.draw(cards[action]))
            return self.with_deal(deal.play(convert.moves(deal.rules.deck)[action]))
        except IllegalMove as error:
            raise IllegalMove(error.code, action=action, **error.details) from None

    def __deepcopy__(self, memo: object) -> Episode:
        return self  # OpenSpiel clones its states so, and often
