"""A table is its log: each entry turns it into the next table."""

from __future__ import annotations

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..dealer import Dealer
from ..rules.errors import VinegretError
from ..rules.house import HouseRules
from ..rules.match import Match
from ..rules.moves import Seat

HUMAN = "human"


class Refusal(VinegretError):
    """A request that the table or the server will not grant."""


class Entry(NamedTuple):
    """One line of the log. `Table.after` lists the kinds."""

    kind: str
    data: str


class Player(NamedTuple):
    kind: str = HUMAN  # or a bot's level
    name: str | None = None  # a bot has none: everybody names it in his own language
    key_hash: str | None = None
    host: bool = False
    stand_in: bool = False  # a bot plays for him
    total: int = 0  # won in the evening's earlier matches

    @property
    def free(self) -> bool:
        return self.kind == HUMAN and self.key_hash is None


class Setup(NamedTuple):
    rules: HouseRules
    rounds: int
    tokens: int
    hints: bool
    clock: int = 0  # seconds for a turn, or 0 for no clock
    lesson: bool = False
    number: int = 1  # of this match in the evening


class Table(NamedTuple):
    setup: Setup
    dealer: Dealer
    players: tuple[Player, ...] = ()
    latecomers: tuple[Player, ...] = ()  # they watch, and sit in at the rematch
    match: Match | None = None
    revision: int = 0  # moves made
    entries: int = 1  # lines in the log
    rematch: str | None = None

    @staticmethod
    def of(log: Sequence[Entry]) -> Table:
        opening = json.loads(log[0].data)
        dealer = Dealer(opening.pop("secret"))
        table = Table(Setup(**opening | {"rules": HouseRules.of(opening["rules"])}), dealer)
        for entry in log[1:]:
            table = table.after(entry)
        return table

    def after(self, entry: Entry) -> Table:
        table = self._replace(entries=self.entries + 1)
        match entry.kind:
            case "move":  # whoever makes his own move is back
                return table._moved(entry.data, stand_in=False)
            case "late":  # the clock ran out, and a bot has taken over
                return table._moved(entry.data, stand_in=True)
            case "bot":
                return table._moved(entry.data, stand_in=None)
            case "seating":
                return table._seated(entry.data)
            case "start":
                return table._seated(entry.data)._started()
            case "last_deal":
                return table._replace(match=self.begun().cut_short(1))
            case "rematch":
                return table._replace(rematch=entry.data)
        raise Refusal("table_damaged")

    def begun(self) -> Match:
        if self.match is None:
            raise Refusal("not_started")
        return self.match

    @property
    def over(self) -> bool:
        return self.match is not None and self.match.over

    @property
    def turn(self) -> Seat | None:
        return None if self.match is None else self.match.turn

    def seat_of(self, key_hash: str | None) -> Seat | None:
        """None for a spectator or a latecomer, and for a key whose seat was given up."""
        for seat, player in enumerate(self.players):
            if key_hash and player.key_hash == key_hash:
                return seat
        return None

    def knows(self, key_hash: str) -> bool:
        return any(player.key_hash == key_hash for player in self.players + self.latecomers)

    def with_player(self, seat: Seat, player: Player) -> Table:
        return self._replace(players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def _moved(self, move: str, stand_in: bool | None) -> Table:
        table = self._replace(
            match=self.dealer.play(self.begun(), move), revision=self.revision + 1
        )
        assert self.turn is not None
        player = self.players[self.turn]
        if stand_in is None or stand_in == player.stand_in:
            return table
        return table.with_player(self.turn, player._replace(stand_in=stand_in))

    def _seated(self, data: str) -> Table:
        seating = json.loads(data)
        return self._replace(
            players=tuple(Player(**player) for player in seating["players"]),
            latecomers=tuple(Player(**player) for player in seating["latecomers"]),
        )

    def _started(self) -> Table:
        rules, rounds, tokens = self.setup[:3]
        names = [player.name or "" for player in self.players]
        match = self.dealer.start(names, rules=rules, rounds=rounds, tokens=tokens)
        return self._replace(match=match.cut_short(1) if self.setup.lesson else match)

    def __repr__(self) -> str:
        return f"<Table at revision {self.revision}>"


def opening(setup: Setup, secret: str, players: Sequence[Player]) -> list[Entry]:
    """The first entries of a new table's log."""
    data = setup._asdict() | {"rules": setup.rules.as_dict(), "secret": secret}
    first = Entry("open", json.dumps(data))
    return [first, seating(Table.of([first])._replace(players=tuple(players)))]


def seating(table: Table) -> Entry:
    """The entry that seats people as they are in `table`. The match starts when no seat is free."""
    players = list(table.players)
    people = [seat for seat, player in enumerate(players) if player.key_hash]
    if people and not any(player.host for player in players):
        players[people[0]] = players[people[0]]._replace(host=True)
    data: dict[str, Any] = {
        "players": [player._asdict() for player in players],
        "latecomers": [player._asdict() for player in table.latecomers],
    }
    starts = table.match is None and not any(player.free for player in players)
    return Entry("start" if starts else "seating", json.dumps(data))
