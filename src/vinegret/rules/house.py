"""House rules and their presets. Everything that lists the options reads them from here."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields
from typing import Any, Literal, get_args, get_type_hints

from .cards import Deck
from .errors import NotUnderstood, whole_number

MAX_WALKOVER = 100


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The options. The defaults are the classic game, and a new option goes last."""

    deck: Deck = Deck.COURTS
    prime: Literal["one-suit", "four-suits"] = "one-suit"
    fredon: Literal["high", "any"] = "high"
    showdown: Literal["best", "present"] = "best"
    failure: Literal["pays", "free"] = "pays"
    passers: Literal["pay", "free"] = "pay"
    walkover: int = 2
    ties: Literal["declarer", "defence"] = "declarer"

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise NotUnderstood("bad_choice", name=name, value=value, choices=choices)
        whole_number("walkover", self.walkover, 0, MAX_WALKOVER)
        object.__setattr__(self, "deck", Deck(self.deck))

    @staticmethod
    def of(rules: HouseRules | str | Mapping[str, object]) -> HouseRules:
        """From a preset's name, or from the options that differ from classic."""
        if isinstance(rules, HouseRules):
            return rules
        if isinstance(rules, Mapping):
            for name in rules:
                if name not in NAMES:
                    raise NotUnderstood("unknown_rule", name=name, choices=NAMES)
            options: dict[str, Any] = dict(rules)
            return HouseRules(**options)
        if not isinstance(rules, str) or rules not in PRESETS:
            raise NotUnderstood("bad_choice", name="rules", value=rules, choices=tuple(PRESETS))
        return PRESETS[rules]

    def as_dict(self) -> dict[str, str | int]:
        values = {name: getattr(self, name) for name in NAMES}
        return values | {"deck": str(self.deck)}


NAMES = tuple(field.name for field in fields(HouseRules))
CHOICES: dict[str, tuple[str, ...]] = {
    name: get_args(kind) or tuple(map(str, kind))
    for name, kind in get_type_hints(HouseRules).items()
    if kind is not int
}

PRESETS = {
    "classic": HouseRules(),
    "simple": HouseRules(showdown="present", passers="free"),
    "contest": HouseRules(prime="four-suits", fredon="any", passers="free"),
    "duel": HouseRules(ties="defence"),
    "literal": HouseRules(showdown="present", failure="free", walkover=0),
}
# What to offer people at a table of this size. Programs get classic unless they ask.
SUGGESTED = {2: "duel"}
