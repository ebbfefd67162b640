"""House rules and their presets."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from .cards import Deck
from .errors import NotUnderstood, whole_number

CHOICES = {
    "deck": ("courts", "pips"),
    "prime": ("one-suit", "four-suits"),
    "fredon": ("high", "any"),
    "showdown": ("best", "present"),
    "failure": ("pays", "free"),
    "passers": ("pay", "free"),
}
NAMES = (*CHOICES, "walkover")


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The seven options. The defaults are the classic game."""

    deck: Deck = Deck.COURTS
    prime: Literal["one-suit", "four-suits"] = "one-suit"
    fredon: Literal["high", "any"] = "high"
    showdown: Literal["best", "present"] = "best"
    failure: Literal["pays", "free"] = "pays"
    passers: Literal["pay", "free"] = "pay"
    walkover: int = 2

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            if (value := getattr(self, name)) not in choices:
                raise NotUnderstood("bad_choice", name=name, value=value, choices=choices)
        whole_number("walkover", self.walkover, 0, 100)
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
        return {name: str(getattr(self, name)) for name in CHOICES} | {"walkover": self.walkover}


PRESETS = {
    "classic": HouseRules(),
    "simple": HouseRules(showdown="present", passers="free"),
    "contest": HouseRules(prime="four-suits", fredon="any", passers="free"),
}
