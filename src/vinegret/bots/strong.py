"""The two levels that run on the kernel."""

import math
from dataclasses import dataclass
from random import Random

from ..rules.deal import Phase
from ..rules.moves import Call, Move
from ..rules.view import View
from . import betting
from .position import Position

_MEDIUM_SWAPS = 2  # more would keep the table waiting


def medium(view: View, rng: Random) -> Move:
    """Good company: any sensible bid may come, and cards are played without looking ahead."""
    if len(view.legal) == 1:
        return view.legal[0]
    if view.phase is Phase.PLAY:
        return Position(view, rng).quick_card()
    options = betting.options(view)
    if view.history.count((view.seat, Call.SWAP)) >= _MEDIUM_SWAPS or len(view.active) == 1:
        options = [option for option in options if option.move is not Call.SWAP]
    best = max(option.tokens for option in options)
    whim = (1.0 if view.phase is Phase.AUCTION else 0.3) + view.pot / 100  # in tokens
    liking = [math.exp((option.tokens - best) / whim) for option in options]
    return rng.choices(options, liking)[0].move


@dataclass(frozen=True)
class Expert:
    """Plays for the most tokens. `effort` is the number of cards it may play out for one move."""

    effort: int = 150_000

    def __call__(self, view: View, rng: Random) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        if view.phase is Phase.PLAY:
            return Position(view, rng).best_card(self.effort)
        return max(betting.options(view), key=lambda option: option.tokens).move
