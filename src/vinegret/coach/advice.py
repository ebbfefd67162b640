"""Hints and reviews. Every judgement is made from one seat's view, as that player saw it."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random
from typing import Any

from ..bots import bot, match_betting
from ..bots.cardplay import CardPlay
from ..bots.equity import Standing
from ..bots.payoffs import Option
from ..rules.deal import Deal, Phase
from ..rules.errors import IllegalMove, whole_number
from ..rules.match import Match, View
from ..rules.moves import Call, Move, Seat
from ..rules.settlement import Result
from .reasons import reason

Json = dict[str, Any]

SAMPLES = 6000  # imagined deals behind a hint
_GRAPH_SAMPLES = 1200
_COSTLIEST = 5


def options(view: View, rng: Random, samples: int = SAMPLES) -> list[Option]:
    """Every legal move, the best first."""
    if view.phase is Phase.PLAY:
        return _best_first(CardPlay(view, rng).options(samples))
    found = {option.move: option for option in match_betting.options(view)}
    if swap := found.get(Call.SWAP):
        keep, leave = found[Call.KEEP], found[Call.PASS]
        if leave.win > max(swap.win, keep.win + keep.win_error):  # he will pass with any hand
            found[Call.SWAP] = swap._replace(tokens=min(swap.tokens, leave.tokens - 1))
    return _best_first(list(found.values()))


def _best_first(found: Sequence[Option]) -> list[Option]:
    """The best chance is put on a whole point and the rest move with it, so that rounding cannot
    part two moves that are all but equal, and hide what one of them costs in tokens.
    """
    best = max((option.win for option in found), default=0)
    moved = (one._replace(win=max(round(best, 2) - (best - one.win), 0)) for one in found)
    return sorted(moved, key=lambda option: option.merit, reverse=True)


def hint(view: View, rng: Random, level: str = "expert") -> Json:
    """The move of a bot of this level, why, and the expert's opinion of every legal move."""
    player = bot(level)
    if not view.legal:
        raise IllegalMove("nothing_to_hint")
    found = options(view, rng)
    move: Any = found[0].move if level == "expert" else player(view, rng)
    moves = [
        {
            "move": option.move,
            "chance": None if option.chance is None else round(option.chance, 3),
            "tokens": round(option.tokens, 2),
            "error": round(option.error, 2),
            "win": round(option.win, 2),
        }
        for option in found
    ]
    return {"move": move, "reason": reason(view, move, found), "moves": moves}


def review(match: Match, seat: Seat, rng: Random, deals: Sequence[int] | None = None) -> Json:
    """One seat's chances and decisions in the finished deals, or in those with these numbers."""
    whole_number("seat", seat, 0, len(match.terms.players) - 1)
    finished = len(match.finished)
    if deals and not finished:
        raise IllegalMove("nothing_to_review")
    numbers = [whole_number("deal", number, 1, finished) for number in deals or ()]
    seed = rng.getrandbits(64)  # a deal is judged the same, alone or among others
    reviewed: list[Json] = [
        {"deal": number} | _review_deal(match, number, seat, Random(seed + number))
        for number in (range(1, finished + 1) if deals is None else numbers)
    ]
    mistakes = [
        decision | {"deal": deal["deal"]}
        for deal in reviewed
        for decision in deal["decisions"]
        if decision["best"] != decision["played"]
    ]
    mistakes.sort(key=lambda decision: (-decision["win_cost"], -decision["cost"]))
    return {"seat": seat, "deals": reviewed, "costliest": mistakes[:_COSTLIEST]}


def _review_deal(match: Match, number: int, seat: Seat, rng: Random) -> Json:
    deal, moves = match.finished[number - 1], list(replay(match, number))
    sheet, left = match.outcomes[: number - 1], match.left_after(number - 1)
    chances, decisions = [], []
    for index, (before, move, after) in enumerate(moves, 1):
        if before.turn == seat and len(before.legal) > 1:
            view = View.of(before, seat, sheet, left)
            found = options(view, rng)
            if match.terms.length == 1:  # a lone deal, such as the lesson's, is played for tokens
                found = _best_first([option._replace(win=0) for option in found])
            decisions.append({"move": index} | _judge(view, move, found))
        if (chance := _chance(after, seat, rng)) is not None:
            chances.append({"move": index, "chance": round(chance, 3)})
    start = Standing.of(View.of(moves[0][0], seat, deals_left=left))
    end = Standing.following(deal, match.left_after(number))
    return {
        "chances": chances,
        "decisions": decisions,
        "wins": [round(standing.wins()[seat], 2) for standing in (start, end)],
        "turned": _turning_trick([point["chance"] for point in chances[:: len(deal.active) or 1]]),
    }


def _turning_trick(chances: Sequence[float]) -> int | None:
    """The one that did most for the side that won. `chances` are from before each trick."""
    toward = 1 if chances and chances[-1] else -1
    gains = [toward * (after - before) for before, after in pairwise(chances)]
    return gains.index(max(gains)) + 1 if gains and max(gains) > 0 else None


def replay(match: Match, number: int) -> Iterator[tuple[Deal, Move, Deal]]:
    """Each move of a finished deal, between the positions before and after it."""
    for before, after in pairwise(match.retrace(number - 1)):
        yield before, after.history[-1].move, after


def _judge(view: View, move: Move, found: Sequence[Option]) -> Json:
    best, played = found[0], next(option for option in found if option.move == move)
    error = max(best.error, played.error)
    if not best.clearly_beats(played):
        best = played
    return {
        "played": move,
        "best": best.move,
        "cost": round(max(best.tokens - played.tokens, 0.0), 2),
        "win_cost": round(max(best.win - played.win, 0.0), 3),
        "error": round(error, 2),
        "reason": reason(view, best.move, found),
    }


def _chance(deal: Deal, seat: Seat, rng: Random) -> float | None:
    """Of this seat's side, from the end of the auction on."""
    if seat not in deal.active or deal.contract is None or deal.phase is Phase.AUCTION:
        return None
    if deal.outcome:
        return float((deal.outcome.result is Result.MADE) == (seat == deal.declarer))
    low, high, _ = CardPlay(View.of(deal, seat), rng).outlook(_GRAPH_SAMPLES)
    return max(low, high)
