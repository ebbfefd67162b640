"""A view as numbers and as text. Nothing else goes in, so no hidden card can come out."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..kernel import convert
from ..kernel.numbers import CARDS, FIRST_BID, KEEP, PASS, RUNGS
from ..rules.cards import SUITS
from ..rules.deal import Phase
from ..rules.errors import whole_number
from ..rules.house import CHOICES, NAMES, HouseRules
from ..rules.match import View
from ..rules.moves import Call
from ._episode import name

SEATS = 5  # counted clockwise from the observer, who is first
MOST = 127
_FIRST_RULES = 7  # the house rules in `rules`; the rest are in `later_rules`
_ROOM_FOR_RULES = 16

# Each field's shape and its greatest value. Only tokens and leads can be negative.
_FIELDS: dict[str, tuple[tuple[int, ...], int]] = {
    "hand": ((CARDS,), 1),
    "received": ((CARDS,), 1),
    "trick": ((CARDS,), 1),
    "played": ((SEATS, CARDS), 1),
    "piles": ((SEATS, CARDS), 1),
    "led": ((len(SUITS),), 1),
    "phase": ((len(Phase),), 1),
    "contract": ((RUNGS,), 1),
    "bids": ((SEATS, 1 + RUNGS), 1),
    "seated": ((SEATS,), 1),
    "active": ((SEATS,), 1),
    "dealer": ((SEATS,), 1),
    "declarer": ((SEATS,), 1),
    "turn": ((SEATS,), 1),
    "order": ((CARDS,), CARDS),
    "calls": ((SEATS, len(Call)), MOST),
    "hand_sizes": ((SEATS,), 2),
    "tokens": ((SEATS,), MOST),
    "pot": ((), MOST),
    "stock": ((), CARDS),
    "rules": ((_FIRST_RULES,), 100),
}
# What a whole match adds, after all of those.
_MATCH_FIELDS = _FIELDS | {
    "lead": ((SEATS,), MOST),
    "lead_tens": ((SEATS,), MOST),
    "pot_tens": ((), MOST),
    "deals_left": ((), MOST),
    "later_rules": ((_ROOM_FOR_RULES,), MOST),
}
LAYOUT, MATCH_LAYOUT = (
    np.dtype([(field, "i1", shape) for field, (shape, _) in fields.items()])
    for fields in (_FIELDS, _MATCH_FIELDS)
)

_AT = {field: place[1] for field, place in (MATCH_LAYOUT.fields or {}).items()}
_PHASES = list(Phase)


def size(whole_match: bool) -> int:
    return (MATCH_LAYOUT if whole_match else LAYOUT).itemsize


def bounds(whole_match: bool) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    low, high = np.zeros((2, 1), MATCH_LAYOUT)
    low["tokens"] = low["lead"] = low["lead_tens"] = -MOST
    for field, (_, most) in _MATCH_FIELDS.items():
        high[field] = most
    return low.view(np.int8)[: size(whole_match)], high.view(np.int8)[: size(whole_match)]


@cache
def blank(rules: HouseRules, whole_match: bool) -> bytes:
    """An observation with only what never changes. A choice is numbered from 0, the classic one."""
    values = {option: getattr(rules, option) for option in NAMES}
    numbers = [CHOICES[it].index(values[it]) if it in CHOICES else values[it] for it in NAMES]
    seen, first = np.zeros(1, MATCH_LAYOUT), _FIRST_RULES
    seen["rules"], seen["later_rules"][0, : len(NAMES) - first] = numbers[:first], numbers[first:]
    return seen.tobytes()[: size(whole_match)]


def observe(view: View, *, whole_match: bool = False) -> NDArray[np.int8]:
    """What a seat knows, as a flat array. `.view(LAYOUT)` names its parts, or `MATCH_LAYOUT`."""
    players, number = len(view.tokens), convert.numbers(view.rules.deck)
    observer = whole_number("seat", view.seat, 0, players - 1)
    # Bytes are several times as quick as an array to fill one by one.
    seen = bytearray(blank(view.rules, whole_match))
    for field, cards in ("hand", view.hand), ("received", view.received), ("trick", view.trick):
        for card in cards:
            seen[_AT[field] + number[card]] = 1
    for place in range(players):
        seat = (observer + place) % players
        pile = _AT["piles"] + place * CARDS
        for card in view.piles[seat]:
            seen[pile + number[card]] = 1
        seen[_AT["seated"] + place] = 1
        seen[_AT["active"] + place] = seat in view.active
        seen[_AT["dealer"] + place] = seat == view.dealer
        seen[_AT["declarer"] + place] = seat == view.declarer
        seen[_AT["turn"] + place] = seat == view.turn
        seen[_AT["hand_sizes"] + place] = view.hand_sizes[seat]
        seen[_AT["tokens"] + place] = _byte(view.tokens[seat])
    if view.trick:
        seen[_AT["led"] + SUITS.index(view.trick[0].suit)] = 1
    if view.contract:
        seen[_AT["contract"] + view.contract.rung] = 1
    seen[_AT["phase"] + _PHASES.index(view.phase)] = 1
    seen[_AT["pot"]], seen[_AT["stock"]] = min(view.pot, MOST), view.stock
    _add_history(seen, view, observer)
    if whole_match:
        _add_standing(seen, view, observer)
    return np.frombuffer(seen, np.int8)


def _byte(count: int) -> int:
    return max(-MOST, min(count, MOST)) % 256


def _add_standing(seen: bytearray, view: View, observer: int) -> None:
    seen[_AT["deals_left"]], seen[_AT["pot_tens"]] = _byte(view.deals_left), _byte(view.pot // 10)
    for seat, tokens in enumerate(view.tokens):
        place, lead = (seat - observer) % len(view.tokens), tokens - view.tokens[observer]
        seen[_AT["lead"] + place], seen[_AT["lead_tens"] + place] = _byte(lead), _byte(lead // 10)


def _add_history(seen: bytearray, view: View, observer: int) -> None:
    players, number = len(view.tokens), convert.numbers(view.rules.deck)
    played, bidding = 0, False
    for seat, move in view.history:
        place, action = (seat - observer) % players, number[move]
        if action < CARDS:
            played += 1
            seen[_AT["order"] + action] = played
            seen[_AT["played"] + place * CARDS + action] = 1
        elif bidding := bidding or action >= FIRST_BID:  # the auction opens with a contract
            bid = 0 if action == PASS else 1 + action - FIRST_BID
            seen[_AT["bids"] + place * (1 + RUNGS) + bid] = 1
        else:
            at = _AT["calls"] + place * len(Call) + action - KEEP
            seen[at] = min(seen[at] + 1, MOST)


def describe(view: View, whole_match: bool) -> str:
    """The table as this seat sees it, in the spelling that programs use."""
    in_order = view.rules.deck.in_order
    lines = [f"{view.phase}, pot {view.pot}, stock {view.stock}"]
    lines[0] += f", deals left {view.deals_left}" * whole_match
    for seat, tokens in enumerate(view.tokens):
        facts = {
            f"tokens {tokens}": True,
            "dealer": seat == view.dealer,
            "out": seat not in view.active,
            f"declares {view.contract}": seat == view.declarer and view.contract,
            " ".join(("hand", *in_order(view.hand))): seat == view.seat and view.hand,
            " ".join(("pile", *in_order(view.piles[seat]))): view.piles[seat],
        }
        told = ", ".join(fact for fact, holds in facts.items() if holds)
        lines.append(f"{'>' if seat == view.turn else ' '} {name(seat)}: {told}")
    lines.append(" ".join(("trick:", *view.trick)))
    lines.append(" ".join(("moves:", *(turn.move for turn in view.history))))
    return "\n".join(lines)
