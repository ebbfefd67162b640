"""Vinegret, a Russian card game: its rules, its records and its bots.

The names below are the public interface, with `vinegret.envs`. Other modules are internal.
"""

from .bots import Bot, bot
from .dealer import Dealer
from .records.files import load, load_all, save
from .records.record import BadRecord, from_record, to_record
from .rules.cards import Card
from .rules.errors import IllegalMove, NotUnderstood, VinegretError
from .rules.house import HouseRules
from .rules.match import Match, View
from .rules.moves import Call, Contract, Move

__version__ = "0.2.0"
__all__ = [
    "BadRecord",
    "Bot",
    "Call",
    "Card",
    "Contract",
    "Dealer",
    "HouseRules",
    "IllegalMove",
    "Match",
    "Move",
    "NotUnderstood",
    "View",
    "VinegretError",
    "bot",
    "from_record",
    "load",
    "load_all",
    "save",
    "to_record",
]
