"""A view of the play, carried into the kernel and searched there."""

import math
from random import Random
from typing import NamedTuple

from ..kernel import search, spelling
from ..kernel.auction import Floats
from ..kernel.belief import Belief, recall
from ..kernel.state import OPEN, blank
from ..rules.moves import Move
from ..rules.view import View
from . import learnt
from .betting import first_hands
from .worth import DECLARER, DEFENDER, Option, stakes

_TRUST = 0.6  # that others choose between two cards as the quick policy would
_PRIOR = 10  # how many playouts won by a card one unit of the policy's log-odds counts as
_SURE = 3.0  # standard errors ahead, at which a bot stops looking


class Outlook(NamedTuple):
    """The chance of this seat's side after its lower and its higher card."""

    low: float
    high: float
    error: float = 0.0  # of their difference
    samples: int = 0  # none where it is exact


class Position:
    """All of it comes from the view, so no hidden card can reach a search."""

    def __init__(
        self, view: View, rng: Random, opening: Floats | None = None, trust: float = _TRUST
    ) -> None:
        assert view.seat is not None and view.declarer is not None and view.contract
        deck, players = view.rules.deck, len(view.tokens)
        self.view = view
        self.weights = learnt.weights(view.contract.game, view.rules, len(view.active))
        self.deal = deal = spelling.table(view.rules, players, rng.getrandbits(63))
        deal.active = sum(1 << seat for seat in view.active)
        deal.declarer, deal.contract = view.declarer, view.contract.rung

        number = spelling.numbers(deck)
        played = sum(map(len, view.piles)) + len(view.trick)
        plays = view.history[len(view.history) - played :]
        self.belief = belief = blank(Belief)
        belief.seat, belief.hand = view.seat, spelling.to_bits(view.hand, deck)
        belief.sizes[:players] = view.hand_sizes
        belief.played, belief.plays[:played] = played, [number[card] for _, card in plays]
        belief.opening, belief.trust = first_hands(view) if opening is None else opening, trust
        self.decided = recall(deal, belief, self.weights) != OPEN

        self._cards = sorted(view.legal, key=number.__getitem__)
        self._bits = [1 << number[card] for card in self._cards] or [0]
        self._to_play = sum(view.hand_sizes) + view.stock

    @property
    def exact(self) -> bool:
        """The stock is drawn, so the hidden cards can be counted out."""
        return self.view.stock < len(self.view.active)

    def quick_card(self) -> Move:
        return self._cards[self._leaning() > 0]

    def best_card(self, effort: int) -> Move:
        """By playouts of about `effort` cards in all, and by the quick policy where they agree."""
        if self.decided:
            return self.quick_card()
        low, high, _, samples = self.outlook(effort // (2 * self._to_play) + 1, _SURE)
        prior = _PRIOR / samples if samples else 1e-9
        return self._cards[high - low + prior * self._leaning() > 0]

    def options(self, samples: int) -> list[Option]:
        """Each legal card, the quick policy's first."""
        view = self.view
        assert view.contract
        paid = stakes(view.rules, len(view.tokens), len(view.active), view.pot)
        failed, made = paid[
            DECLARER if view.seat == view.declarer else DEFENDER, :, view.contract.rung
        ].tolist()
        lose, win = sorted((failed, made))
        low, high, error, _ = self.outlook(samples)
        found = [
            Option(card, chance, lose + chance * (win - lose), error * (win - lose))
            for card, chance in zip(self._cards, (low, high), strict=False)
        ]
        return found[::-1] if self._leaning() > 0 else found

    def outlook(self, samples: int, sure: float = math.inf) -> Outlook:
        """With one legal card, or out of turn, the two chances are the same."""
        cards = self._bits[0], self._bits[-1]
        if self.exact:
            low, high = search.solve(self.deal, self.belief, *cards)
            error, samples = 0.0, 0
        else:
            low, high, differed, samples = search.sample(
                self.deal, self.belief, self.weights, *cards, 1 if self.decided else samples, sure
            )
            error = math.sqrt(max(differed - (high - low) ** 2, 0) / samples)
        if self.view.seat != self.view.declarer:
            low, high = 1 - low, 1 - high
        return Outlook(low, high, error, samples)

    def _leaning(self) -> float:
        return search.leaning(self.deal, self.weights) if len(self._cards) == 2 else 0.0
