"""Why a move is good, as a key of the catalogue under `reason.` and the values to fill it.

A sentence is a claim. It is chosen only where it is true, and tests/claims.py states each.
"""

from collections.abc import Sequence

from ..bots.equity import at_stake
from ..bots.payoffs import Option
from ..rules import settlement
from ..rules.deal import Phase
from ..rules.match import View
from ..rules.moves import Call, Contract, Move
from .card_reasons import Wording, for_card, percent

_HIGH = 7  # the three highest ranks begin at this height


def reason(view: View, move: Move, options: Sequence[Option]) -> dict[str, object]:
    """The options come best first."""
    chosen = next(option for option in options if option.move == move)
    key, values = _wording(view, chosen, [each for each in options if each is not chosen])
    return {"key": f"reason.{key}", "values": values}


def _wording(view: View, chosen: Option, others: Sequence[Option]) -> Wording:
    if others and others[0].merit > chosen.merit:
        if not others[0].clearly_beats(chosen):
            return "close", {}
        defends = others[0].move is Call.PASS and view.phase is Phase.AUCTION
        return ("rather_defend", {}) if defends else ("weaker", {"other": others[0].move})
    if view.phase is Phase.PLAY:
        return for_card(view, chosen, others[0] if others else None)
    richest = max(others, key=lambda option: option.tokens, default=chosen)
    if richest.tokens > chosen.tokens:
        return _for_match(view, chosen, richest)
    if view.phase is Phase.AUCTION:
        return _for_bid(view, chosen, others)
    other, card = sorted(view.hand, key=view.rules.deck.height.__getitem__)
    return _for_call(view, Call(chosen.move)), {"card": card, "other": other}


def _for_match(view: View, chosen: Option, richest: Option) -> Wording:
    """For a move that gives up tokens."""
    last_word = view.deals_left == 1 and view.active == (view.seat,)
    if last_word and chosen.move is Call.PASS and richest.move is Call.KEEP:
        return "no_walkover", {}
    if view.deals_left == 1 and view.contract and at_stake(view) == (0, 0):
        times = round(1 / chosen.win)
        if isinstance(chosen.move, Contract) and times > 1 and abs(1 / times - chosen.win) < 0.05:
            return "only_chance", {"contract": chosen.move, "n": times}
    return "for_match", {"percent": percent(chosen.win), "less": percent(richest.win)}


def _for_call(view: View, call: Call) -> str:
    if call is Call.FORCE and Call.REDEAL not in view.legal:
        return "must_force"
    if call is not Call.KEEP:
        return "leave" if call is Call.PASS else str(call)
    if len(view.active) == 1:
        return "walkover"
    if Call.SWAP not in view.legal:
        return "keep_no_token"
    high = max(view.rules.deck.height[card] for card in view.hand) >= _HIGH
    return "keep_high" if high else "keep_cheap"


def _for_bid(view: View, chosen: Option, others: Sequence[Option]) -> Wording:
    bid, often = chosen.move, percent(chosen.chance)
    if not isinstance(bid, Contract):
        key = "cannot_outbid" if not others else "defend" if often >= 50 else "outbid_costs"
        return key, {"contract": view.contract, "percent": often}
    values: dict[str, object] = {"contract": bid, "percent": often}
    assert view.seat is not None
    players = len(view.tokens)
    prize, fine = settlement.stakes(bid, view.seat, view.active, players, view.pot, view.rules)
    if chosen.tokens > 0 and often * prize > (100 - often) * fine:
        return "bid_pays", values | {"n": prize, "fine": fine}
    if chosen.tokens >= 0:
        return "bid_best", values
    return ("sacrifice" if view.contract else "bid_cheap"), values
