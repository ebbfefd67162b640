"""Other ways to bet for the match. Each plays its cards as the expert does."""

import math
from dataclasses import dataclass
from functools import cache, lru_cache
from inspect import unwrap
from random import Random
from unittest.mock import patch

from vinegret import Call, Card, Contract, bot
from vinegret.bots import betting, betting_solver, match_betting, rivals
from vinegret.bots.equity import Standing
from vinegret.bots.strong import Expert
from vinegret.rules import settlement

SAMPLES = 300  # imagined deals for a card, on both sides: a tenth of a real table's
_SOLVERS = {name: unwrap(getattr(match_betting, name)) for name in ("_solve", "_worth")}


@cache
def keep_solutions():
    """Give the solvers a longer memory than a table needs. No answer changes."""
    betting_solver.solved = cache(betting_solver.Forecast)
    betting._solved_calls = lru_cache(maxsize=8192)(betting_solver.Forecast.calls)
    for name, solver in _SOLVERS.items():
        setattr(match_betting, name, lru_cache(maxsize=8192)(solver))


def chances(match):
    """Each seat's of winning, just after a deal."""
    return Standing.following(match.finished[-1], match.deals_left).wins()


@dataclass(frozen=True)
class Remembered:
    """An expert who thinks once about a position, however many rotations come to it."""

    expert: object

    def __call__(self, view, rng):
        if view.phase != "play":  # until then, all suits are alike
            low, high = sorted(view.hand)
            hand = Card(low.rank + "C"), Card(high.rank + "CD"[low.suit != high.suit])
            view = view._replace(hand=hand, received=())
        return _thought(self.expert, view)


@lru_cache(maxsize=16384)
def _thought(expert, view):
    return expert(view, Random(" ".join(view.received)))


NEW = Remembered(Expert(SAMPLES))
FOR_TOKENS = Remembered(Expert(SAMPLES, for_tokens=True))


def never_bids(view, rng):
    """Always keeps, and names the lowest contract when he must."""
    if view.phase == "play":
        return NEW(view, rng)
    return view.legal[0]


def newcomer(view, rng):
    """Swaps once without a queen; bids a Flush with an ace, or when behind in the last deal."""
    if view.phase not in ("exchange", "auction"):
        return bot("medium")(view, rng)
    best = max(view.rules.deck.height[card] for card in view.hand)
    if view.phase == "exchange":
        return Call.SWAP if best < 7 and len(view.received) == 2 else Call.KEEP
    behind = view.deals_left == 1 and view.tokens[view.seat] < max(view.tokens)
    wanted = Contract.FLUSH if best == 9 or behind else None
    return wanted if wanted in view.legal else view.legal[0]


def reader(view, rng):
    """A newcomer who has read the four rules at the head of docs/strategy.md."""
    if view.phase not in ("exchange", "auction"):
        return bot("medium")(view, rng)
    best = max(view.rules.deck.height[card] for card in view.hand)  # a king is 8
    lead = view.tokens[view.seat] - max(view.tokens[: view.seat] + view.tokens[view.seat + 1 :])
    players, last = len(view.tokens), view.deals_left == 1
    if view.phase == "exchange":
        kept = any(move is Call.KEEP for _, move in view.history)
        if players == 2 and last and kept and lead > view.pot + 6:
            return Call.PASS
        return Call.SWAP if best < 8 and len(view.received) < 8 else Call.KEEP
    games = [Contract(name) for name in ("flush", "2flush", "fredon", "2fredon")][players < 4 :]
    if last and lead <= 0:
        wanted = [bid for bid in games[players == 2 :] if lead + view.pot + players * bid.price > 0]
    elif players == 2:
        wanted = games[:2]
    else:
        wanted = games[:1] if best >= 8 and not last else []
    return next((bid for bid in wanted if bid in view.legal), view.legal[0])


@dataclass(frozen=True)
class Wrapper:
    """In the last deals, bids for a softmax of the tokens, as if nobody would bid higher."""

    deals: int = 2
    spread: float = 8
    otherwise: Remembered = FOR_TOKENS

    def __call__(self, view, rng):
        if view.phase != "auction" or view.deals_left > self.deals:
            return self.otherwise(view, rng)
        return max(betting.options(view), key=lambda each: (self.win(view, each), each.tokens)).move

    def win(self, view, option):
        bids = option.move != "pass"
        sides = (option.move, view.seat) if bids else (view.contract, view.declarer)
        made = settlement.made(*sides, view.active, len(view.tokens), view.pot, view.rules)
        failed = settlement.failed(*sides, view.active, view.rules)
        chance = option.chance if bids else 1 - option.chance
        return chance * self.share(view, made) + (1 - chance) * self.share(view, failed)

    def share(self, view, payments):
        tokens, _ = settlement.pay(payments, view.tokens, view.pot)
        spread = self.spread * math.sqrt(view.deals_left - 1) + 0.01
        odds = [math.exp((each - max(tokens)) / spread) for each in tokens]
        return odds[view.seat] / sum(odds)


@dataclass(frozen=True)
class Sure:
    """The expert, who is sure how often his rivals play for the match."""

    for_match: float

    def __call__(self, view, rng):
        with patch.object(rivals, "share_for_match", lambda _: self.for_match):
            return NEW.expert(view, rng)


def impatient(view, rng):
    """The expert, who swaps three times at most."""
    if view.history.count((view.seat, Call.SWAP)) >= 3:
        view = view._replace(legal=tuple(move for move in view.legal if move != Call.SWAP))
    return NEW(view, rng)


REPLIES = {
    "never bidding": never_bids,
    "the wrapper": Wrapper(),
    "the wrapper in the last deal, else the expert": Wrapper(1, otherwise=NEW),
    "the expert, sure that all play to win": Sure(1),
    "the expert, sure that half play to win": Sure(0.5),
    "the expert, with three swaps at most": impatient,
}
