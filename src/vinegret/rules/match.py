"""A match: deal after deal, until the agreed rounds are played. And one seat's view of it.

They stand together since each makes the other: `Match.view` and `View.sample`.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from . import seen_json, settlement
from .cards import Card
from .deal import Deal
from .errors import whole_number
from .finished import FinishedDeal
from .house import HouseRules
from .moves import Move, Seat
from .seen import Seen
from .settlement import Outcome, Result, Tokens
from .trail import Trail
from .unseen import redealt

MIN_SEATS, MAX_SEATS = 2, 5
MAX_TOKENS = 10_000
MAX_ROUNDS = 1_000


class Terms(NamedTuple):
    """What is agreed before the first card."""

    players: tuple[str, ...]
    rules: HouseRules
    rounds: int
    tokens: int
    dealer: Seat
    length: int  # deals that count: a whole number of rounds, unless the players stop early


class Match(NamedTuple):
    """Immutable: `play` and `draw` return the next match and leave this one as it was."""

    terms: Terms
    deal: Deal  # the one in progress, or the last one when the match is over
    deals_left: int
    finished: Trail[Deal] = Trail()
    outcomes: Trail[Outcome] = Trail()  # kept apart, so that a view costs the same at any length

    @staticmethod
    def begin(
        players: Sequence[str],
        *,
        rules: HouseRules | str | Mapping[str, object] = "classic",
        rounds: int = 2,
        tokens: int = 100,
        dealer: Seat = 0,
    ) -> Match:
        """Rules 1, 4 and 6: a match in which the first cards are owed."""
        seats = whole_number("players", len(players), MIN_SEATS, MAX_SEATS)
        terms = Terms(
            tuple(players),
            HouseRules.of(rules),
            whole_number("rounds", rounds, 1, MAX_ROUNDS),
            whole_number("tokens", tokens, 1, MAX_TOKENS),
            whole_number("dealer", dealer, 0, seats - 1),
            rounds * seats,
        )
        return Match(terms, Deal.begin(terms.rules, dealer, (tokens,) * seats), terms.length)

    @property
    def over(self) -> bool:
        return self.deals_left == 0

    @property
    def number(self) -> int:
        """Of the deal in progress, from 1. A redeal keeps its number."""
        return self.terms.length - self.deals_left + 1

    @property
    def turn(self) -> Seat | None:
        return self.deal.turn

    @property
    def legal(self) -> tuple[Move, ...]:
        return self.deal.legal

    @property
    def tokens(self) -> Tokens:
        """Rule 8: at the end, they include a share of the last pot."""
        deal = self.deal
        if not self.over:
            return deal.tokens
        shares = settlement.split(deal.pot, len(deal.tokens), deal.dealer)
        return settlement.pay(shares, deal.tokens, deal.pot)[0]

    @property
    def pot(self) -> int:
        return 0 if self.over else self.deal.pot

    @property
    def winners(self) -> tuple[Seat, ...]:
        """Rule 8: most tokens win, and ties share."""
        if not self.over:
            return ()
        most = max(self.tokens)
        return tuple(seat for seat, tokens in enumerate(self.tokens) if tokens == most)

    @property
    def deals(self) -> tuple[FinishedDeal, ...]:
        return tuple(map(FinishedDeal.of, self.finished))

    def play(self, move: str) -> Match:
        """The match after this move by the player whose turn it is."""
        return self.with_deal(self.deal.play(move))

    def draw(self, card: Card) -> Match:
        """The match after this card leaves the stock."""
        return self.with_deal(self.deal.draw(card))

    def view(self, seat: Seat | None) -> View:
        """What this seat may know; None is a spectator."""
        if seat is not None:
            whole_number("seat", seat, 0, len(self.terms.players) - 1)
        view = View.of(self.deal, seat, self.outcomes.as_tuple(), self.deals_left)
        return view._replace(tokens=self.tokens, pot=0, winners=self.winners) if self.over else view

    def with_deal(self, deal: Deal) -> Match:
        """Rules 5, 6 and 12: after a deal the next player deals, but a redeal does not count."""
        if deal.outcome is None:
            return Match(self.terms, deal, self.deals_left, self.finished, self.outcomes)
        counts = deal.outcome.result is not Result.REDEAL
        left = self.deals_left - counts
        dealer = (deal.dealer + counts) % len(deal.tokens)
        following = Deal.begin(deal.rules, dealer, deal.tokens, deal.pot) if left else deal
        finished, outcomes = self.finished + (deal,), self.outcomes + (deal.outcome,)
        return Match(self.terms, following, left, finished, outcomes)

    def cut_short(self, deals_left: int) -> Match:
        """The match with only so many deals to go, this one included."""
        length = self.terms.length - self.deals_left + deals_left
        return self._replace(terms=self.terms._replace(length=length), deals_left=deals_left)

    def stop_after(self, number: int) -> Match:
        """End with this deal. If it has just finished, the one in progress is void."""
        match = self.cut_short(number - self.number + 1)
        return match._replace(deal=self.finished[-1]) if match.over else match

    def left_after(self, finished: int) -> int:
        """How many deals were left once so many were finished. A redeal does not count."""
        since = self.outcomes[finished:]
        return self.deals_left + sum(outcome.result is not Result.REDEAL for outcome in since)

    def retrace(self, index: int) -> Iterator[Deal]:
        """One deal, counted from 0, as it stood once dealt and then after each move."""
        end = self.finished[index] if index < len(self.finished) else self.deal
        start = (self.terms.tokens,) * len(end.tokens), 0
        if index:
            start = self.outcomes[index - 1].tokens, self.outcomes[index - 1].pot
        deal = Deal.begin(end.rules, end.dealer, *start)
        while True:
            for _, card in end.drawn[len(deal.drawn) : len(deal.drawn) + len(deal.owed)]:
                deal = deal.draw(card)
            yield deal
            if len(deal.history) == len(end.history):
                return
            deal = deal.play(end.history[len(deal.history)].move)

    def __repr__(self) -> str:
        # A match turns up in logs and tracebacks, so it shows no card.
        return f"<Match {self.terms.players} {self.deal.phase} tokens={self.tokens} pot={self.pot}>"


class View(Seen):
    """What one seat, or a spectator, may know. `Seen` lists its fields."""

    __slots__ = ()

    @staticmethod
    def of(
        deal: Deal, seat: Seat | None, deals: tuple[Outcome, ...] = (), deals_left: int = 1
    ) -> View:
        return View(
            seat=seat,
            phase=deal.phase,
            turn=deal.turn,
            legal=deal.legal if seat == deal.turn else (),
            hand=() if seat is None else deal.hands[seat],
            received=() if seat is None else deal.received(seat),
            dealer=deal.dealer,
            tokens=deal.tokens,
            pot=deal.pot,
            active=deal.active,
            declarer=deal.declarer,
            contract=deal.contract,
            trick=deal.trick,
            piles=deal.piles,
            hand_sizes=tuple(map(len, deal.hands)),
            stock=len(deal.stock),
            history=tuple(deal.history),
            rules=deal.rules,
            deals=deals,
            deals_left=deals_left,
        )

    @staticmethod
    def from_json(view: Mapping[str, Any]) -> View:
        """From the `view` in a table's message."""
        return View(*seen_json.read(view))

    def sample(self, rng: Random) -> Match:
        """A match that gives this seat this very view. Hidden cards fall as chance allows."""
        players, counted = len(self.tokens), [one.result is not Result.REDEAL for one in self.deals]
        length = sum(counted) + self.deals_left
        terms = Terms(
            tuple(f"player_{seat}" for seat in range(players)),
            self.rules,
            rounds=-(-length // players),
            tokens=(sum(self.tokens) + self.pot) // players,  # no token enters or leaves a match
            dealer=self.deals[0].dealer if self.deals else self.dealer,
            length=length,
        )
        deal, finished = redealt(self, rng), Trail[Deal]()
        if self.winners:
            last = self.deals[-1]
            deal = deal._replace(tokens=last.tokens, pot=last.pot, outcome=last)
            finished += (deal,)
        return Match(terms, deal, self.deals_left, finished, Trail(self.deals))
