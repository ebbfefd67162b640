"""Puts a table into messages, whole or lean. What all may know is worked out once, for all."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property

from ..dealer import DuplicateDealer, sha256
from ..protocol.messages import (
    Attendance,
    LeanMessage,
    Message,
    Own,
    Past,
    Play,
    Prospects,
    PublicView,
    ScoreLine,
    Seating,
    Stakes,
    TableEvent,
)
from ..rules.moves import Seat
from ..rules.view import View
from . import lesson, messages
from .state import TableState


class Snapshot:
    """A table at one moment. It takes over from the last one whatever has not changed."""

    def __init__(self, state: TableState, here: Attendance, last: Snapshot | None = None) -> None:
        self.state, self.here = state, here
        self.match = match = state.match or state.unstarted()
        self.deal = deal = match.deal
        # The same for as long as this deal's history only grows.
        self.stage = state.match is None, len(match.finished), match.over
        self._own: dict[Seat | None, Own] = {}
        if last and _sitting(last.state) == _sitting(state):
            self._seating: Seating = last._seating
        else:
            self._seating = _seating(state)
        self._sheet: list[ScoreLine] = last._sheet if last else []  # as far as it was asked for
        last = last if last and last.stage == self.stage else None
        self._past: Past = last._past if last else _past(state)
        last = last if last and last.deal.phase is deal.phase else None
        self._stakes: Stakes = last._stakes if last else messages.stakes(deal)
        last = last if last and last.deal.piles is deal.piles else None
        self._prospects: Prospects = last._prospects if last else messages.prospects(deal)
        self.public: PublicView = {
            **messages.position(deal),
            **self._prospects,
            **self._stakes,
            **self._seating,
            **self._past,
            **here,
            "deals_left": match.deals_left,
        }
        if state.match is None:
            self.public.update({"phase": "waiting", "dealer": None, "active": ()})
        elif match.over:
            self.public.update({"tokens": match.tokens, "pot": 0, "winners": match.winners})

    def own(self, key_hash: str | None) -> Own:
        seat = self.state.seat_of(key_hash)
        if seat is None and key_hash and self.state.knows(key_hash):
            admitted = all(key_hash != one.key_hash for one in self.state.seats.asking)
            return {**self.at(None), "queued": True, "admitted": admitted}
        return self.at(seat)

    def at(self, seat: Seat | None) -> Own:
        if seat not in self._own:
            self._own[seat] = self._cards(seat)
        return self._own[seat]

    def whole(self, key_hash: str | None, events: Sequence[TableEvent] = ()) -> Message:
        own = self.own(key_hash)
        return {
            "revision": self.state.revision,
            "view": {
                **own,
                **self.public,
                "history": self.history,
                "received": self.received(own["seat"]),
                "deals": self.sheet,
            },
            "events": events,
        }

    @cached_property
    def history(self) -> list[Play]:
        return list(map(messages.play, self.deal.history))

    @property
    def sheet(self) -> list[ScoreLine]:
        if lines := self.match.outcomes[len(self._sheet) :]:
            self._sheet = [*self._sheet, *map(messages.score_line, lines)]
        return self._sheet

    def received(self, seat: Seat | None) -> Sequence[str]:
        return self.deal.received(seat) if seat is not None and self.shows(seat) else ()

    def shows(self, seat: Seat) -> bool:
        return not self.state.players[seat].blind

    def _cards(self, seat: Seat | None) -> Own:
        deal = self.deal
        hand = deal.hands[seat] if seat is not None and self.shows(seat) else ()
        legal = deal.legal if seat == deal.turn and (seat is None or self.shows(seat)) else ()
        teach = legal and self.state.setup.lesson
        return {
            "seat": seat,
            "queued": False,
            "admitted": seat is not None,
            "hand": hand,
            "legal": legal,
            "objections": messages.objections(deal) if legal and legal != hand else {},
            "advice": lesson.advice(View.of(deal, seat)) if teach else None,
        }


class Update:
    """One change of a table. Each key's owner gets a message of his own about it."""

    def __init__(self, before: Snapshot, after: Snapshot, events: Sequence[TableEvent]) -> None:
        self._before, self._after, self._events = before, after, events

    def whole(self, key_hash: str | None) -> Message:
        return self._after.whole(key_hash, self._events)

    def lean(self, key_hash: str | None) -> LeanMessage:
        """Only for somebody who has had every message before this one."""
        before, after = self._before, self._after
        view, added, drawn = self._public
        seat = after.state.seat_of(key_hash)
        if drawn is None or before.state.seats is not after.state.seats:
            view = _changes(before.own(key_hash), after.own(key_hash)) | view
            view["received"] = after.received(seat)
        elif seat is not None and (
            before.deal.hands[seat] is not after.deal.hands[seat]
            or seat in (before.public["turn"], after.public["turn"])
        ):
            view = _changes(before.at(seat), after.at(seat)) | view
            if seat in drawn and after.shows(seat):
                added = added | {"received": drawn[seat]}
        revision = after.state.revision
        return {"revision": revision, "view": view, "added": added, "events": self._events}

    @cached_property
    def _public(self) -> tuple[dict[str, object], dict[str, object], dict[Seat, list[str]] | None]:
        """The changed fields, the lists' gains, and the cards drawn if the deal is the same."""
        before, after = self._before, self._after
        view = _changes(before.public, after.public)
        if (left := after.here["seconds_left"]) is not None:  # a first message may have said less
            view["seconds_left"] = left
        if before.stage != after.stage:
            lines = map(messages.score_line, after.match.outcomes[len(before.match.outcomes) :])
            return view | {"history": after.history}, {"deals": list(lines)}, None
        drawn: dict[Seat, list[str]] = {}
        for seat, card in after.deal.drawn[len(before.deal.drawn) :]:
            drawn.setdefault(seat, []).append(card)
        plays = list(map(messages.play, after.deal.history[len(before.deal.history) :]))
        return view, {"history": plays} if plays else {}, drawn


def _changes(before: Mapping[str, object], after: Mapping[str, object]) -> dict[str, object]:
    return {
        name: now for name, now in after.items() if now is not (was := before[name]) and now != was
    }


def _sitting(state: TableState) -> tuple[object, ...]:
    """All that `_seating` depends on."""
    return state.seats, state.rematch, state.substitutions


def _seating(state: TableState) -> Seating:
    setup = state.setup
    return {
        "players": [
            {
                "kind": player.kind,
                "name": player.name,
                "free": player.free,
                "host": player.host,
                "stand_in": player.stand_in,
                "total": player.total,
                "awaits": player.awaits,
                "substitutions": substitutions,
            }
            for player, substitutions in zip(state.players, state.substitutions, strict=False)
        ],
        "latecomers": [player.name or "" for player in state.seats.latecomers],
        "asking": [player.name or "" for player in state.seats.asking],
        "unseated": [
            {"number": line, "name": name, "by": by, "new_key": new_key}
            for line, name, by, new_key in state.unseated
        ],
        "former": [player.name or "" for player in state.seats.former],
        "rematch": state.rematch,
        "setup": {
            "rounds": setup.rounds,
            "tokens": setup.tokens,
            "hints": setup.hints,
            "clock": setup.clock,
            "lesson": setup.lesson,
            "number": setup.number,
            "kind": setup.kind,
            "circle": setup.circle,
            "sendable": isinstance(state.dealer, DuplicateDealer),
            "admission": "host" if setup.guarded else "open",
        },
        "rules": setup.rules.as_dict(),
    }


def _past(state: TableState) -> Past:
    def promise(index: int) -> str | None:
        if state.match is None:
            return None if index < 0 or unsettled else sha256(state.dealer.seed(index))
        if state.over or index < state.dealt_from_seed():
            return None
        return sha256(state.dealer.seed_in(state.match, index))

    unsettled = state.setup.sendable or state.setup.kind in ("challenge", "practice")
    finished = state.match.finished if state.match else ()
    index = len(finished) if state.match else -1
    return {
        "showdown": messages.showdown(finished[-1]) if finished else None,
        "seed_hash": promise(index),
        "next_seed_hash": promise(index + 1),
    }
