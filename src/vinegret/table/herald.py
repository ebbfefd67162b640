"""Puts a table into words for each seat. What all may know is written once, for all of them."""

from collections.abc import Callable

import orjson

from ..dealer import sha256
from ..locale import Words
from ..records.record import public_record
from ..rules.match import Match
from ..rules.moves import Seat
from ..rules.view import View
from . import lesson, pictures
from .pictures import Json
from .table import Table

_NO_CARDS: Json = {"hand": (), "received": (), "legal": (), "objections": {}}


class Herald:
    def __init__(self) -> None:
        self._written: dict[str, tuple[object, bytes]] = {}

    def message(
        self, table: Table, company: Json, events: list[Json]
    ) -> Callable[[str | None], bytes]:
        """A function from a key's hash to the message for its owner."""
        common = b'},"events":%b}' % orjson.dumps(events)
        public = b",".join([*self._public(table), _fields(company)])

        def for_key(key_hash: str | None) -> bytes:
            private = self._own(table, key_hash)
            return b'{"revision":%d,"view":{%b,%b%b' % (table.revision, private, public, common)

        return for_key

    def record(self, table: Table, language: str) -> bytes:
        """The finished deals. The lot for the dealer is not given away before the start."""
        say, match = Words(language), table.match or _unstarted(table)
        names = [one.name or say(f"bot.{seat}") for seat, one in enumerate(table.players)]
        state = match.terms, len(match.finished)
        deals = self._once(
            "record", state, lambda: _without_names(public_record(match, table.dealer))
        )
        return b"{%b,%b}" % (deals, _fields({"players": names}))

    def _public(self, table: Table) -> list[bytes]:
        match = table.match
        seating = self._once(
            "seating", (table.players, table.latecomers, table.rematch), lambda: _seating(table)
        )
        if match is None:
            return [seating, _fields(_waiting(table))]
        view = match.view(None)
        return [
            seating,
            _fields(pictures.position(view)),
            self._once(
                "stakes", (view.phase, view.pot, view.active), lambda: pictures.stakes(view)
            ),
            self._once("race", (view.phase, view.piles), lambda: pictures.contest(view)),
            self._once("past", len(view.deals), lambda: _past(table)),
        ]

    def _own(self, table: Table, key_hash: str | None) -> bytes:
        seat = table.seat_of(key_hash)
        if seat is None or table.match is None:
            queued = key_hash is not None and seat is None and table.knows(key_hash)
            return _fields({"seat": seat, "queued": queued} | _NO_CARDS)
        deal = table.match.deal
        state = deal.hands[seat], deal.shuffles, len(table.match.finished)
        turn = table.revision if seat == deal.turn else None
        return self._once(f"seat {seat}", (state, turn), lambda: _cards(table, seat))

    def _once(self, part: str, state: object, write: Callable[[], Json]) -> bytes:
        if part not in self._written or self._written[part][0] != state:
            self._written[part] = state, _fields(write())
        return self._written[part][1]


def _fields(fields: Json) -> bytes:
    return orjson.dumps(fields)[1:-1]


def _cards(table: Table, seat: Seat) -> Json:
    deal = table.begun().deal
    hand, legal = deal.hands[seat], deal.legal if seat == deal.turn else ()
    own: Json = {"seat": seat, "queued": False, "hand": hand, "received": deal.received(seat)}
    own["legal"] = legal
    own["objections"] = pictures.objections(deal) if legal and legal != hand else {}
    if table.setup.lesson and legal:
        own["advice"] = lesson.advice(View.of(deal, seat))
    return own


def _seating(table: Table) -> Json:
    players = [
        {
            name: getattr(player, name)
            for name in ("kind", "name", "free", "host", "stand_in", "total")
        }
        for player in table.players
    ]
    return {
        "players": players,
        "latecomers": [player.name for player in table.latecomers],
        "rematch": table.rematch,
        "setup": {name: value for name, value in table.setup._asdict().items() if name != "rules"},
        "rules": table.setup.rules.as_dict(),
    }


def _past(table: Table) -> Json:
    match = table.begun()
    index = len(match.finished)
    return {
        "deals": [outcome.as_dict() for outcome in match.outcomes],
        "showdown": pictures.showdown(match.finished[-1]) if index else None,
        "seed_hash": None if match.over else sha256(table.dealer.seed(index)),
        "next_seed_hash": None if match.over else sha256(table.dealer.seed(index + 1)),
    }


def _without_names(record: Json) -> Json:
    return {key: value for key, value in record.items() if key != "players"}


def _unstarted(table: Table) -> Match:
    rules, rounds, tokens = table.setup[:3]
    return Match.begin([""] * len(table.players), rules=rules, rounds=rounds, tokens=tokens)


def _waiting(table: Table) -> Json:
    view = _unstarted(table).view(None)
    return (
        pictures.position(view)
        | pictures.contest(view)
        | {"phase": "waiting", "dealer": None, "active": (), "stakes": {}, "deals": ()}
        | {"showdown": None, "seed_hash": None, "next_seed_hash": sha256(table.dealer.seed(0))}
    )
