"""Entries of earlier versions, as today's would have them. The stored rows stay as they are."""

import json
from itertools import count
from typing import Any

from ..dealer import Dealer
from .people import HUMAN, Company, Person, Standing

Data = dict[str, Any]


def upgraded(kind: str, text: str, version: int, before: Company) -> tuple[str, Data]:
    kind, data = _as_version_2(kind, text) if version == 1 else (kind, json.loads(text))
    if version < 3 and kind in ("seating", "start"):
        data |= _company(data, before)
    return kind, data


def _as_version_2(kind: str, text: str) -> tuple[str, Data]:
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


def _company(data: Data, before: Company) -> Data:
    """Version 2 had a player for each seat. A person is found again by key, or else by name."""
    players, numbers = data["players"], count(before.next_number)
    # Whoever is not found in a seat or in the queue has left.
    people: dict[int | None, Data] = {
        one.number: _left(one.number, one.name, one.key_hash, one.total)
        for one in before.who(Standing.SEATED, Standing.WAITING, Standing.LEFT)
    }
    for one in () if before.places else data["former"]:
        number = next(numbers)
        people[number] = _left(number, one["name"], None, one["total"])
    former = Company(people=tuple(Person(**one) for one in people.values()))

    def enter(one: Data, standing: Standing) -> int | None:
        if not one["key_hash"]:
            return None
        known = before.by_key.get(one["key_hash"]) or before.by_spare.get(one["key_hash"])
        if standing is not Standing.ASKING and (not known or known.standing is Standing.ASKING):
            known = former.called(one["name"], Standing.LEFT) or known
        number, lender = known.number if known else next(numbers), one.get("lender")
        people.pop(number, None)  # so that latecomers keep their order
        people[number] = {name: one[name] for name in ("name", "key_hash", "local")} | {
            "number": number,
            "standing": standing,
            "total": one["total"] or (known.total if known else 0),
            "members": one.get("members", ()),
            "spare": one["spare_hash"]
            and (one["spare_hash"], None if lender is None else players[lender]["name"] or "?"),
            "last_seen": None,
        }
        return number

    seated = [enter(one, Standing.SEATED) for one in players]
    for name, standing in (("latecomers", Standing.WAITING), ("asking", Standing.ASKING)):
        for one in data.get(name, ()):
            enter(one, standing)
    totals = list(before.bots_totals)
    for seat, one in enumerate(() if before.places else players):
        totals[seat] = one["total"] if one["kind"] != HUMAN else 0
    return {
        "seats": list(map(_seat, players, seated)),
        "people": list(people.values()),
        "host": next((it for it, one in zip(seated, players, strict=True) if one["host"]), None),
        "bots_totals": totals,
    }


def _left(number: int, name: str, key_hash: str | None, total: int) -> Data:
    return Person(number, name, key_hash, Standing.LEFT, total)._asdict()


def _seat(player: Data, person: int | None) -> Data:
    if player["kind"] != HUMAN:
        return {"state": "bot", "person": None, "level": player["kind"]}
    state = "next_deal" if "awaits" in player else "stand_in" if player["stand_in"] else "playing"
    return {"state": state if person else "free", "person": person, "level": None}
