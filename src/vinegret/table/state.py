"""A table is its log: each entry turns it into the next table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from ..challenges.code import MAX_DEALS, Challenge, dealer_for, seed_from
from ..dealer import Dealer, DuplicateDealer
from ..rules.errors import Refusal
from ..rules.match import MAX_SEATS, Match
from ..rules.moves import Seat
from .entries import (
    HUMAN,
    Entry,
    Fact,
    LastDeal,
    Moved,
    Opening,
    Player,
    Rematch,
    Seats,
    Setup,
    read,
)


class Unseating(NamedTuple):
    """Somebody's key was voided by another player, who may have given out a `new_key` instead."""

    line: int  # of the log
    name: str
    by: str
    new_key: bool


class TableState(NamedTuple):
    setup: Setup
    secret: str
    dealer: Dealer
    opened: float
    seats: Seats = Seats()
    match: Match | None = None
    started: float | None = None
    revision: int = 0  # moves made
    entries: int = 1  # lines in the log
    dealt_at: int = 0  # the revision at which this deal began
    touched: bool = False  # a person has moved in this deal
    rematch: str | None = None
    helped: int = 0  # a bit for each revision: that move was a bot's, or was hinted
    unseated: tuple[Unseating, ...] = ()  # the last few
    doubted: tuple[Seat, ...] = ()  # in this deal they took a seat, or got another's key
    substitutions: tuple[int, ...] = (0,) * MAX_SEATS  # moves that `easy` made for a better bot

    @staticmethod
    def of(log: Sequence[Entry]) -> TableState:
        if not isinstance(opening := read(log[0]), Opening):
            raise Refusal("table_damaged")
        state = TableState(opening.setup, opening.secret, Dealer(opening.secret), log[0].at)
        for entry in log[1:]:
            state = state.after(read(entry), entry.at)
        return state

    def after(self, fact: Fact, at: float) -> TableState:
        if isinstance(fact, Moved):
            return self._moved(fact)
        state = self._replace(entries=self.entries + 1)
        match fact:
            case Seats():
                setup = self.setup._replace(rules=fact.rules or self.setup.rules)
                unseated = (*self.unseated, *self._unseated_by(fact))[-MAX_SEATS:]
                state = state._replace(
                    setup=setup,
                    seats=fact._replace(rules=None),
                    unseated=unseated,
                    doubted=self._doubted_after(fact),
                    substitutions=self._substitutions_after(fact),
                )
                return state._started(at) if fact.starts else state
            case LastDeal(deal):
                return state._replace(match=self.begun().stop_after(deal or self.begun().number))
            case Rematch(table):
                return state._replace(rematch=table)
        raise Refusal("table_damaged")

    def begun(self) -> Match:
        if self.match is None:
            raise Refusal("not_started")
        return self.match

    def unstarted(self) -> Match:
        """The match with no card dealt, and the lot for the dealer not given away."""
        rules, rounds, tokens = self.setup[:3]
        return Match.begin([""] * len(self.players), rules=rules, rounds=rounds, tokens=tokens)

    @property
    def players(self) -> tuple[Player, ...]:
        return self.seats.players

    @property
    def people(self) -> list[Player]:
        """Everybody with a key: in a seat, waiting for one, or asking to be admitted."""
        seats = self.seats
        return [one for one in seats.players + seats.latecomers + seats.asking if one.key_hash]

    @property
    def crowded(self) -> bool:
        """Every seat at the rematch is promised to somebody."""
        return len(self.people) - len(self.seats.asking) >= MAX_SEATS

    @property
    def alone(self) -> bool:
        """Nobody can be kept waiting."""
        return sum(player.kind == HUMAN for player in self.players) < 2

    @property
    def over(self) -> bool:
        return self.match is not None and self.match.over

    @property
    def turn(self) -> Seat | None:
        return None if self.match is None else self.match.deal.turn

    @property
    def challenge(self) -> Challenge | None:
        """The one that gives somebody else the cards of this finished match."""
        match, kinds = self.begun(), [player.kind for player in self.players]
        if not (match.over and isinstance(self.dealer, DuplicateDealer)):
            return None
        if kinds.count(HUMAN) != 1 or match.terms.length > MAX_DEALS:
            return None
        levels, terms = tuple(kind for kind in kinds if kind != HUMAN), match.terms
        return self.setup.challenge or Challenge(
            seed_from(self.secret),
            kinds.index(HUMAN),
            levels,
            terms.length,
            terms.rules,
            terms.tokens,
        )

    def private(self, index: int) -> str:
        """Seeds with a negative index belong to no deal, and so are never published."""
        return Dealer(self.secret).seed(index)

    def dealt_from_seed(self) -> int:
        """The first deal that was, counted from 0. Practice begins in the middle of another."""
        return len(self.setup.position.finished) + 1 if self.setup.position else 0

    def helped_moves(self) -> Iterator[set[int]]:
        """For each finished deal, its moves that no person made by himself, counted from 1."""
        bits = reversed(f"{self.helped:0{self.revision}b}")
        for deal in self.begun().finished:
            yield {at for at, bit in enumerate(islice(bits, len(deal.history)), 1) if bit == "1"}

    def seat_of(self, key_hash: str | None) -> Seat | None:
        """None for a spectator or a latecomer, and for a key whose seat was given up."""
        for seat, player in enumerate(self.seats.players):
            if key_hash and player.key_hash == key_hash:
                return seat
        return None

    @property
    def keys(self) -> set[str]:
        """The hashes of all that work here."""
        return {key for one in self.people for key in (one.key_hash, one.spare_hash) if key}

    def knows(self, key_hash: str) -> bool:
        return key_hash in self.keys

    def with_player(self, seat: Seat, player: Player) -> Seats:
        return self.seats._replace(
            players=(*self.players[:seat], player, *self.players[seat + 1 :])
        )

    def _moved(self, moved: Moved) -> TableState:
        before, seat, seats = self.begun(), self.turn, self.seats
        match = self.dealer.play(before, moved.move)
        if seat is None or moved.seat not in (seat, None):
            raise Refusal("table_damaged")
        # Whoever makes his own move is back.
        if moved.by != "bot" and self.players[seat].stand_in != (late := moved.by == "clock"):
            seats = self.with_player(seat, self.players[seat]._replace(stand_in=late))
        ended = match.finished is not before.finished
        if ended and any(one.blind for one in seats.players):
            seats = seats._replace(players=tuple(one.sighted() for one in seats.players))
        counts = self.substitutions
        if moved.bot == "easy" != self.players[seat].kind:
            counts = tuple(count + (at == seat) for at, count in enumerate(counts))
        return self._replace(
            substitutions=counts,
            seats=seats,
            match=match,
            revision=self.revision + 1,
            entries=self.entries + 1,
            dealt_at=self.revision + 1 if ended else self.dealt_at,
            helped=self.helped | (moved.by != "player" or moved.hinted) << self.revision,
            doubted=() if ended else self.doubted,
            touched=not ended and (self.touched or moved.by == "player"),
        )

    def _unseated_by(self, seats: Seats) -> Iterator[Unseating]:
        if seats.why in ("free", "bot", "arrive"):
            for seat, (was, now) in enumerate(zip(self.players, seats.players, strict=True)):
                by = was.lender if (new_key := seats.why == "arrive") else seats.by
                if was.key_hash not in (None, now.key_hash) and by is not None and by != seat:
                    yield Unseating(
                        self.entries, was.name or "", self.players[by].name or "", new_key
                    )

    def _doubted_after(self, seats: Seats) -> tuple[Seat, ...]:
        newcomers = (seat for seat, one in enumerate(seats.players) if one.blind)
        lenders = (one.lender for one in seats.players if one.lender is not None and self.match)
        return tuple({*self.doubted, *newcomers, *lenders})

    def _substitutions_after(self, seats: Seats) -> tuple[int, ...]:
        """A seat's count stays with the one who had it."""
        pairs = enumerate(zip(self.players, seats.players, strict=False))
        kept = {at for at, (was, now) in pairs if was.kind == now.kind and was.free == now.free}
        return tuple(count * (at in kept) for at, count in enumerate(self.substitutions))

    def _started(self, at: float) -> TableState:
        setup, dealer = self.setup, self.dealer
        if setup.challenge:
            dealer, match = setup.challenge.dealer, setup.challenge.begin()
        elif setup.position:
            match = setup.position
        else:
            if setup.sendable and self.alone:
                dealer = dealer_for(seed_from(self.secret))
            names = [player.name or "" for player in self.players]
            match = dealer.start(names, rules=setup.rules, rounds=setup.rounds, tokens=setup.tokens)
        match = match.cut_short(1) if setup.lesson else match
        return self._replace(dealer=dealer, match=match, started=at)

    def __repr__(self) -> str:
        return f"<Table at revision {self.revision}>"
