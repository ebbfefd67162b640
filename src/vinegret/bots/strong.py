"""The two levels that run on the compiled module."""

from dataclasses import dataclass
from random import Random

from ..rules.deal import Phase
from ..rules.match import View
from ..rules.moves import Call, Contract, Move
from . import betting, match_betting
from .cardplay import CardPlay
from .equity import at_stake
from .floats import exp
from .limits import HORIZON, MOST_SWAPS
from .payoffs import Option
from .structs import MATCH

_MEDIUM_SWAPS = 2  # in one deal
_MEDIUM_HORIZON, _MEDIUM_MATCH = 2, 60  # his last deals, and the tokens that a win is then worth
_HOPELESS = 0.1  # a contract's chance
_LONG_MATCH = 10  # rounds: a longer one is played for tokens to its end


def medium(view: View, rng: Random) -> Move:
    """Good company: any sensible bid may come, and cards are played without looking ahead."""
    if len(view.legal) == 1:
        return view.legal[0]
    if view.phase is Phase.PLAY:
        return CardPlay(view, rng).quick_card()
    bidding = view.phase is Phase.AUCTION
    to_win = bidding and view.deals_left <= _MEDIUM_HORIZON and _score_matters(view)
    swaps = _MEDIUM_SWAPS if len(view.active) > 1 else 0  # alone, he walks over with any hand
    options = _within(swaps, view, (match_betting if to_win else betting).options(view))
    options = [option for option in options if not _hopeless(option)] or options
    worths = [option.tokens + _MEDIUM_MATCH * option.win for option in options]
    whim = (1.0 if bidding else 0.3) + view.pot / 100  # in tokens
    liking = [exp((worth - max(worths)) / whim) for worth in worths]
    return rng.choices(options, liking)[0].move


def _hopeless(option: Option) -> bool:
    return isinstance(option.move, Contract) and (option.chance or 0) < _HOPELESS


@dataclass(frozen=True)
class Expert:
    """Plays to win. `samples` is the most deals that it imagines for a card."""

    samples: int = 3000
    for_tokens: bool = False  # whatever the score

    def __call__(self, view: View, rng: Random) -> Move:
        if len(view.legal) == 1:
            return view.legal[0]
        to_win = not self.for_tokens and _score_matters(view)
        if view.phase is Phase.PLAY:
            return CardPlay(view, rng).best_card(self.samples, to_win and _would_rather_lose(view))
        options = _within(MOST_SWAPS, view, (match_betting if to_win else betting).options(view))
        return max(options, key=lambda option: option.tokens + MATCH * option.win).move


def _score_matters(view: View) -> bool:
    """Not in a long match, nor in a lone deal such as an environment's episode."""
    deals = len(view.deals) + view.deals_left
    return view.deals_left <= HORIZON and 1 < deals <= _LONG_MATCH * len(view.tokens)


def _would_rather_lose(view: View) -> bool:
    """A defender may gain by seeing a declarer who trails take the pot."""
    failed, made = at_stake(view)
    return view.seat != view.declarer and made > failed


def _within(swaps: int, view: View, options: list[Option]) -> list[Option]:
    may_swap = view.history.count((view.seat, Call.SWAP)) < swaps
    return [option for option in options if may_swap or option.move is not Call.SWAP]
