"""A view as a table sends it over HTTP, read back."""

from collections.abc import Iterable, Mapping
from typing import Any

from .cards import Card, Cards
from .deal import Phase
from .errors import NotUnderstood, VinegretError
from .house import HouseRules
from .moves import Contract, Turn, as_move
from .seen import Seen
from .settlement import Outcome, Result


def read(sent: Mapping[str, Any]) -> Seen:
    if not isinstance(sent, Mapping):
        raise NotUnderstood("not_a_view", name="view")
    if sent.get("phase") == "waiting":
        raise NotUnderstood("not_started")
    fields = {}
    for name in Seen._fields:
        try:
            fields[name] = _READERS[name](sent[name])
        except (LookupError, TypeError, ValueError) as error:
            if isinstance(error, VinegretError) and name == "rules":
                raise  # it names the house rule, which may be a newer release's
            raise NotUnderstood("not_a_view", name=name) from None
    return Seen(**fields)


def _number(value: object) -> int:
    if type(value) is not int:
        raise TypeError
    return value


def _seat(value: object) -> int | None:
    return None if value is None else _number(value)


def _numbers(values: Iterable[object]) -> tuple[int, ...]:
    return tuple(map(_number, values))


def _cards(words: Iterable[str]) -> Cards:
    return tuple(map(Card, words))


def _contract(word: str | None) -> Contract | None:
    return None if word is None else Contract(word)


def _outcome(line: Mapping[str, Any]) -> Outcome:
    """A line of the score sheet does not say who paid whom."""
    who = _number(line["dealer"]), Result(line["result"]), _seat(line["declarer"])
    return Outcome(*who, _contract(line["contract"]), _numbers(line["tokens"]), line["pot"], ())


_READERS: dict[str, Any] = {
    **dict.fromkeys(("seat", "turn", "declarer"), _seat),
    **dict.fromkeys(("dealer", "pot", "stock", "deals_left"), _number),
    **dict.fromkeys(("tokens", "active", "hand_sizes", "winners"), _numbers),
    **dict.fromkeys(("hand", "received", "trick"), _cards),
    "phase": Phase,
    "legal": lambda words: tuple(map(as_move, words)),
    "contract": _contract,
    "piles": lambda piles: tuple(map(_cards, piles)),
    "history": lambda plays: tuple(Turn(_number(it["seat"]), as_move(it["move"])) for it in plays),
    "rules": HouseRules.of,
    "deals": lambda lines: tuple(map(_outcome, lines)),
}
