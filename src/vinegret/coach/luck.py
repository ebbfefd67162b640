"""How much of a deal's result the decisions made. What they do not explain is the cards."""

from collections.abc import Collection, Iterator
from random import Random
from typing import NamedTuple

from ..bots import payoffs
from ..bots.payoffs import Option
from ..rules.deal import Deal
from ..rules.match import Match, View
from ..rules.moves import Contract, Seat
from .advice import options, replay

_SAMPLES = 1500  # fewer than a review's, since every seat is judged
_WIN = 5  # penalty points for losing a sure win
_MOST = 2  # for one mistake, or a single blunder would drown a whole match
# What the bots lose in a deal at four seats. benchmarks/luck.py checks them.
USUAL_PENALTY = {"easy": 1.3, "medium": 0.6, "expert": 0.05}


class Choice(NamedTuple):
    """One decision, as the coach sees it. `found` has every legal move, the best first."""

    move: int  # in the deal, from 1
    deal: Deal
    view: View
    found: list[Option]
    played: Option

    @property
    def mistaken(self) -> bool:
        return self.found[0].clearly_beats(self.played)

    @property
    def penalty(self) -> float:
        """What a mistake cost in tokens and in the chance of winning, as one figure."""
        best, played = self.found[0], self.played
        cost = max(best.tokens - played.tokens, 0) + _WIN * max(best.win - played.win, 0)
        return min(cost, _MOST) * self.mistaken

    @property
    def richest(self) -> Option:
        return max(self.found, key=lambda option: option.tokens)

    @property
    def forgone(self) -> float:
        """Tokens, on average, beside the move that brings most of them."""
        gap = self.richest.tokens - self.played.tokens
        return gap if gap > 2 * max(self.richest.error, self.played.error) else 0

    def effect_on(self, seat: Seat) -> float:
        """What the mover forgoes, the others gain, but not alike: a rash bid pays only those who
        defend, and a poor card costs the mover's fellow defenders too.
        """
        deal, forgone = self.deal, self.forgone
        if seat == deal.turn or not forgone:
            return -forgone
        gains = {
            other: _prospect(deal, self.played, other) - _prospect(deal, self.richest, other)
            for other in range(len(deal.tokens))
            if other != deal.turn
        }
        return gains[seat] + (forgone - sum(gains.values())) / len(gains)


class Share(NamedTuple):
    """What decisions did to one seat's tokens, and how well he made his own."""

    mistakes: float
    risks: float  # sound moves that gave up tokens for a better chance of first place
    others: float  # the other players', and those of a hint or a stand-in
    penalty: float


def choices(match: Match, number: int, rng: Random) -> Iterator[Choice]:
    """Everybody's in one finished deal, each judged by what he could see."""
    sheet, left = match.outcomes[: number - 1], match.left_after(number - 1)
    for index, (deal, move, _) in enumerate(replay(match, number), 1):
        view = View.of(deal, deal.turn, sheet, left)
        if len(view.legal) > 1 and not view.decided:
            found = options(view, rng, _SAMPLES)
            yield Choice(index, deal, view, found, next(it for it in found if it.move == move))


def share(made: Collection[Choice], seat: Seat, helped: Collection[int] = ()) -> Share:
    """`helped` are the numbers of the moves that were not his own."""
    own = [one for one in made if one.deal.turn == seat and one.move not in helped]
    return Share(
        mistakes=-sum(one.forgone for one in own if one.mistaken),
        risks=-sum(one.forgone for one in own if not one.mistaken),
        others=sum(one.effect_on(seat) for one in made) + sum(one.forgone for one in own),
        penalty=sum(one.penalty for one in own),
    )


def _prospect(deal: Deal, option: Option, seat: Seat) -> float:
    """This seat's tokens from the contract that stands after the move, if there is one."""
    contract, declarer = deal.contract, deal.declarer
    if isinstance(option.move, Contract):
        contract, declarer = option.move, deal.turn
    if contract is None or option.chance is None:
        return 0
    ends = payoffs.played(contract, deal.rules, len(deal.tokens), len(deal.active), deal.pot)
    role = "declarer" if seat == declarer else "defender" if seat in deal.active else "passer"
    failed, made = (float(getattr(end, role)) for end in ends)
    return failed + (made - failed) * (
        option.chance if deal.turn == declarer else 1 - option.chance
    )
