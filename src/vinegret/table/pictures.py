"""The game as JSON for the page, which knows no rules and is told who is ahead."""

from functools import cache
from typing import Any

from ..rules import settlement
from ..rules.combinations import Combination, groups
from ..rules.deal import Deal, Phase
from ..rules.moves import Call, Contract, Move, Turn
from ..rules.showdown import Race, shown
from ..rules.view import View

Json = dict[str, Any]


def position(view: View) -> Json:
    """The public facts of a view that change with every move."""
    return {
        "phase": view.phase,
        "turn": view.turn,
        "dealer": view.dealer,
        "tokens": view.tokens,
        "pot": view.pot,
        "active": view.active,
        "declarer": view.declarer,
        "contract": view.contract,
        "trick": view.trick,
        "piles": view.piles,
        "hand_sizes": view.hand_sizes,
        "stock": view.stock,
        "history": list(map(_play, view.history)),
        "deals_left": view.deals_left,
        "winners": view.winners,
    }


@cache  # there are only a few hundred, and every message repeats the deal's
def _play(turn: Turn) -> Json:
    return {"seat": turn.seat, "move": str(turn.move)}


def contest(view: View) -> Json:
    """The race, which changes only with a trick."""
    if view.phase not in (Phase.PLAY, Phase.OVER) or (standing := view.race) is None:
        return {"race": None, "decided": None}
    assert view.contract and view.declarer is not None
    pile = view.piles[view.declarer]
    begun = () if standing.declarers else groups(view.contract.game, pile, view.rules)
    nearest = max(begun, key=len, default=())
    return {
        "race": _race(standing)
        | {"laid": shown(view.contract, pile, view.rules), "nearest": nearest},
        "decided": view.decided,
    }


def _race(standing: Race) -> Json:
    return {
        "verdict": standing.verdict,
        "declarers": _combination(standing.declarers),
        "rival": standing.rival,
        "rivals": _combination(standing.rivals),
    }


def _combination(found: Combination | None) -> Json | None:
    return {"cards": found.cards, "points": found.points, "grand": found.grand} if found else None


def stakes(view: View) -> Json:
    """What the player to speak would win or lose by each contract."""
    seat, active, rules, players = view.turn, view.active, view.rules, len(view.tokens)
    if view.phase is not Phase.AUCTION or seat is None:
        return {"stakes": {}}
    each = {
        str(bid): {
            "price": bid.price,
            "win": _sum(settlement.made(bid, seat, active, players, view.pot, rules)),
            "lose": _sum(settlement.failed(bid, seat, active, rules)),
        }
        for bid in Contract
    }
    return {"stakes": each}


def _sum(payments: list[settlement.Payment]) -> int:
    return sum(payment.tokens for payment in payments)


def objections(deal: Deal) -> Json:
    """Why the player to move may not use each of his other cards or calls."""
    assert deal.turn is not None
    moves: dict[Phase, tuple[Move, ...]] = {
        Phase.PLAY: deal.hands[deal.turn],
        Phase.EXCHANGE: (Call.SWAP,),
        Phase.FORCE: (Call.REDEAL,),
    }
    codes = {move: deal.objection(move) for move in moves.get(deal.phase, (Call.PASS,))}
    return {
        str(move): {"code": code, "details": {"move": move} | deal.facts_behind(code)}
        for move, code in codes.items()
        if code
    }


def showdown(deal: Deal) -> Json:
    """A finished deal: why it ended so, and who paid what."""
    assert deal.outcome
    told = deal.outcome.as_dict() | {
        "payments": [payment._asdict() for payment in deal.outcome.payments if payment.tokens],
        "piles": deal.piles,
    }
    return told | contest(View.of(deal, None))


def events(after: Deal) -> list[Json]:
    """What everybody saw of the move that led to this deal."""
    seat, move = after.history[-1]
    seen: list[Json] = [{"type": "move", "seat": seat, "move": move}]
    if (winner := after.trick_winner) is not None:
        plays = list(map(_play, after.history[-len(after.active) :]))
        seen.append({"type": "trick", "seat": winner, "plays": plays})
    if after.outcome:
        seen.append({"type": "settled"})
    return seen
