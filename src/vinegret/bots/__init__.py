"""Bots. Each is a function from a view and a `random.Random` to a move."""

from collections.abc import Callable
from random import Random

from ..rules.errors import NotUnderstood
from ..rules.view import View
from .easy import easy

Bot = Callable[[View, Random], str]

LEVELS = ("random", "easy")
DEFAULT_LEVEL = "easy"


def bot(level: str) -> Bot:
    """The bot of this level."""
    if level not in LEVELS:
        raise NotUnderstood("bad_choice", name="bot", value=level, choices=LEVELS)
    return easy if level == "easy" else _random


def _random(view: View, rng: Random) -> str:
    return rng.choice(view.legal)
