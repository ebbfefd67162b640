"""Games with real cards: the same deal and the same settlement, with the play left out."""

from collections.abc import Sequence

from ..dealer import Dealer
from ..rules.cards import Cards
from ..rules.deal import Deal, Phase
from ..rules.errors import IllegalMove
from ..rules.match import Match
from ..rules.moves import Contract, Seat
from ..rules.settlement import Result
from ..rules.view import View
from . import pictures
from .pictures import Json

_ANY_CARDS = Dealer(0)


def score(
    match: Match, calls: Sequence[str], bid: tuple[Seat, Contract] | None, result: Result | None
) -> Json:
    """One deal of `match` after these calls, this contract and this result."""
    match = _ANY_CARDS.deal(match)
    for call in calls:
        if match.finished or match.deal.phase is Phase.AUCTION:
            raise IllegalMove("word_left_over", word=call)
        match = _ANY_CARDS.play(match, call)
    if bid:
        deal = match.deal
        if match.finished or deal.phase is not Phase.AUCTION or bid[0] not in deal.active:
            raise IllegalMove("cannot_declare")
        deal = deal._replace(phase=Phase.PLAY, declarer=bid[0], contract=bid[1], waiting=())
        match = _ANY_CARDS.deal(match.with_deal(deal.settle(result) if result else deal))
    view = match.view(None)
    sheet = {name: getattr(view, name) for name in ("phase", "turn", "dealer", "tokens", "pot")}
    return sheet | {
        "active": view.active,
        "legal": match.legal if view.phase in (Phase.EXCHANGE, Phase.FORCE) else (),
        "deals_left": view.deals_left,
        "winners": view.winners,
        "showdown": pictures.showdown(match.finished[0]) | {"race": None} if view.deals else None,
    }


def judge(deal: Deal, piles: Sequence[Cards], declarer: Seat, contract: Contract) -> Json:
    ended = deal._replace(
        phase=Phase.OVER, piles=tuple(piles), declarer=declarer, contract=contract
    )
    return {"race": pictures.contest(View.of(ended, None))["race"]}
