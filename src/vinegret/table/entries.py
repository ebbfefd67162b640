"""What a table stores. Each field is written out here, since this is a format for good.

docs/architecture.md describes it. Version 1 is still read, and no longer written.
"""

import json
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from ..challenges.code import Challenge
from ..dealer import SCHEMES, Dealer, DuplicateDealer
from ..records.record import from_record, to_record
from ..rules.errors import Refusal
from ..rules.house import HouseRules
from ..rules.match import Match
from ..rules.moves import Seat

VERSION = 2
HUMAN = "human"
_TABLES = ("match", "lesson", "challenge", "practice")
_as_json = json.JSONEncoder(separators=(",", ":")).encode


class Entry(NamedTuple):
    """One line of the log. `at` is in seconds since 1970."""

    kind: str
    data: str
    at: float
    version: int = VERSION


class Player(NamedTuple):
    kind: str = HUMAN  # or a bot's level
    name: str | None = None  # a bot has none: everybody names it in his own language
    key_hash: str | None = None
    host: bool = False
    stand_in: bool = False  # a bot plays for him
    total: int = 0  # won in the evening's earlier matches
    local: bool = False  # he sat down at the server's own machine
    spare_hash: str | None = None  # of a key that replaces his own when it is first used
    seat: Seat | None = None  # the one that a former player had in this match
    members: tuple[str, ...] = ()  # of circles, for whom his result counts
    lender: Seat | None = None  # who got the spare key for him, if he did not himself
    # While his cards are hidden from him: who have yet to agree, or nobody if nobody can.
    awaits: tuple[Seat, ...] | None = None

    @property
    def free(self) -> bool:
        return self.kind == HUMAN and self.key_hash is None

    @property
    def blind(self) -> bool:
        return self.awaits is not None

    def sighted(self) -> "Player":
        return self._replace(awaits=None, stand_in=False) if self.blind else self


class Setup(NamedTuple):
    rules: HouseRules
    rounds: int
    tokens: int
    hints: bool
    clock: int = 0  # seconds for a turn, or 0 for no clock
    lesson: bool = False
    number: int = 1  # of this match in the evening
    host_starts: bool = False  # otherwise the match starts when no seat is free
    local: bool = False  # it was opened at the server's own machine
    sendable: bool = False  # one person against bots gets cards that a code can name
    challenge: Challenge | None = None
    position: Match | None = None  # from which somebody practises
    circle: str | None = None  # the mark of the one that it was opened from
    guarded: bool = False  # the host admits latecomers, and they need consent to see their cards

    @property
    def kind(self) -> Literal["match", "lesson", "challenge", "practice"]:
        if self.lesson:
            return "lesson"
        return "challenge" if self.challenge else "practice" if self.position else "match"


class Opening(NamedTuple):
    setup: Setup
    secret: str


class Seats(NamedTuple):
    """Who sits where from now on, and which command of which seat brought that about."""

    players: tuple[Player, ...] = ()
    latecomers: tuple[Player, ...] = ()  # they watch, and sit in at the rematch
    former: tuple[Player, ...] = ()  # they have left, and may come back to their totals
    starts: bool = False
    why: str = "open"
    by: Seat | None = None
    rules: HouseRules | None = None  # in place of the opening's, as the match starts
    asking: tuple[Player, ...] = ()  # they wait for the host to admit them


class Moved(NamedTuple):
    move: str
    by: Literal["player", "bot", "clock"]  # after the clock's move, a bot stands in
    seat: Seat | None  # version 1 kept neither this nor the bot's level
    bot: str | None = None
    hinted: bool = False


class LastDeal(NamedTuple):
    deal: int | None  # its number; in version 1 it was the deal in progress
    by: Seat | None = None


class Rematch(NamedTuple):
    table: str
    by: Seat | None = None


Fact = Opening | Seats | Moved | LastDeal | Rematch


def write(fact: Fact, at: float) -> Entry:
    data: dict[str, object]
    match fact:
        case Moved():
            return Entry("move", _written_move(fact), at)
        case Opening():
            kind, data = "open", _written_opening(fact)
        case Seats():
            kind, data = "start" if fact.starts else "seating", _written_seats(fact)
        case LastDeal(deal, by):
            kind, data = "last_deal", {"deal": deal, "by": by}
        case Rematch(table, by):
            kind, data = "rematch", {"table": table, "by": by}
    return Entry(kind, _as_json(data), at)


@lru_cache(maxsize=4096)  # the same few moves are made at every table
def _written_move(moved: Moved) -> str:
    data = {"move": moved.move, "by": moved.by, "seat": moved.seat, "bot": moved.bot}
    return _as_json(data | {"hinted": True} if moved.hinted else data)


def read(entry: Entry) -> Fact:
    if entry.version > VERSION:
        raise Refusal("newer_table")
    kind, data = _upgraded(entry) if entry.version == 1 else (entry.kind, json.loads(entry.data))
    match kind:
        case "move":
            return Moved(data["move"], data["by"], data["seat"], data["bot"], "hinted" in data)
        case "open":
            return _read_opening(data)
        case "seating" | "start":
            players, latecomers, asking = (
                tuple(map(_read_player, people))
                for people in (data["players"], data["latecomers"], data.get("asking", ()))
            )
            former = tuple(
                Player(name=one["name"], total=one["total"], seat=one["seat"])
                for one in data["former"]
            )
            rules = HouseRules.of(data["rules"]) if data["rules"] else None
            return Seats(
                players, latecomers, former, kind == "start", data["why"], data["by"], rules, asking
            )
        case "last_deal":
            return LastDeal(data["deal"], data["by"])
        case "rematch":
            return Rematch(data["table"], data["by"])
    raise Refusal("table_damaged")


def _written_opening(opening: Opening) -> dict[str, object]:
    setup = opening.setup
    return {
        "table": setup.kind,
        "dealing": Dealer.scheme,
        "dealing_alone": DuplicateDealer.scheme if setup.sendable else Dealer.scheme,
        "challenge": setup.challenge and setup.challenge.code,
        "position": setup.position and to_record(setup.position),
        "circle": setup.circle,
        "secret": opening.secret,
        "rules": setup.rules.as_recorded(),
        "rounds": setup.rounds,
        "tokens": setup.tokens,
        "hints": setup.hints,
        "clock": setup.clock,
        "number": setup.number,
        "start": "host" if setup.host_starts else "full",
        "local": setup.local,
    } | ({"admission": "host"} if setup.guarded else {})


def _read_opening(data: dict[str, Any]) -> Opening:
    alone = data.get("dealing_alone", Dealer.scheme)
    if data["table"] not in _TABLES or data["dealing"] != Dealer.scheme or alone not in SCHEMES:
        raise Refusal("newer_table")
    setup = Setup(
        rules=HouseRules.of(data["rules"]),
        rounds=data["rounds"],
        tokens=data["tokens"],
        hints=data["hints"],
        clock=data["clock"],
        lesson=data["table"] == "lesson",
        number=data["number"],
        host_starts=data["start"] == "host",
        local=data["local"],
        sendable=alone == DuplicateDealer.scheme,
        challenge=Challenge.of(data["challenge"]) if data.get("challenge") else None,
        position=from_record(data["position"]) if data.get("position") else None,
        circle=data.get("circle"),
        guarded=data.get("admission") == "host",
    )
    return Opening(setup, data["secret"])


_PLAYER = ("kind", "name", "key_hash", "host", "stand_in", "total", "local", "spare_hash")
_PLAYERS_OPTIONAL = ("lender", "awaits")


def _written_seats(seats: Seats) -> dict[str, object]:
    def written(players: tuple[Player, ...]) -> list[dict[str, object]]:
        return [
            {name: getattr(one, name) for name in (*_PLAYER, "members")}
            | {
                name: value
                for name in _PLAYERS_OPTIONAL
                if (value := getattr(one, name)) is not None
            }
            for one in players
        ]

    return {
        "why": seats.why,
        "by": seats.by,
        "rules": seats.rules.as_recorded() if seats.rules else None,
        "players": written(seats.players),
        "latecomers": written(seats.latecomers),
        "former": [
            {"name": one.name, "total": one.total, "seat": one.seat} for one in seats.former
        ],
    } | ({"asking": written(seats.asking)} if seats.asking else {})


def _read_player(data: dict[str, Any]) -> Player:
    awaits = tuple(data["awaits"]) if "awaits" in data else None
    player = Player(
        **{name: data[name] for name in _PLAYER}, members=tuple(data.get("members", ()))
    )
    return player._replace(lender=data.get("lender"), awaits=awaits)


def _upgraded(entry: Entry) -> tuple[str, dict[str, Any]]:
    """An entry of version 1, as version 2 would have it."""
    kind, text = entry.kind, entry.data
    if mover := {"move": "player", "bot": "bot", "late": "clock"}.get(kind):
        return "move", {"move": text, "by": mover, "seat": None, "bot": None}
    if kind == "open":
        data = json.loads(text)
        table = "lesson" if data["lesson"] else "match"
        return kind, data | {
            "table": table,
            "dealing": Dealer.scheme,
            "start": "full",
            "local": True,
        }
    if kind in ("seating", "start"):
        # Where people sat was not kept. At home, it is the host who sits at the server.
        data = {
            name: [one | {"local": one["host"], "spare_hash": None} for one in people]
            for name, people in json.loads(text).items()
        }
        return kind, data | {"former": [], "why": "", "by": None, "rules": None}
    return kind, {"deal": None, "table": text, "by": None}
