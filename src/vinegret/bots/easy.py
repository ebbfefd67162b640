"""Rules of thumb, in plain Python: so quick that it also moves for a bot that is late."""

from random import Random

from ..rules.cards import Card
from ..rules.deal import Phase, taker
from ..rules.match import View
from ..rules.moves import Call, Contract, Game, Move, Seat

# How often each game comes home, beside the declarer's fair share of the tricks.
_EASE = {
    Game.POINT: 1.15,
    Game.PRIME: 1.2,
    Game.SEQUENCE: 1.1,
    Game.TRICON: 0.9,
    Game.FLUSH: 1.2,
    Game.FREDON: 0.3,
}


def easy(view: View, rng: Random) -> Move:
    if len(view.legal) == 1:
        return view.legal[0]
    if view.phase is Phase.EXCHANGE:
        return _call(view, rng)
    if view.phase is Phase.FORCE:
        return Call.FORCE if _strength(view) > 0.5 else Call.REDEAL
    if view.phase is Phase.AUCTION:
        return _bid(view, rng)
    return _card(view)


def _strength(view: View) -> float:
    """From 0 for two lowest cards to 1 for two highest."""
    return sum(view.rules.deck.height[card] for card in view.hand) / 18


def _call(view: View, rng: Random) -> Call:
    if _strength(view) >= 0.35 or len(view.active) == 1:
        return Call.KEEP
    if Call.SWAP in view.legal and len(view.received) == 2:
        return Call.SWAP
    return Call.PASS if len(view.active) > 2 and rng.random() < 0.5 else Call.KEEP


def _bid(view: View, rng: Random) -> Move:
    """The better the hand, the higher it will go; among fair bids it picks as it fancies."""
    strength = _strength(view)
    bids = [move for move in view.legal if isinstance(move, Contract)]
    reach = 12 * strength - (len(view.active) - 2) * 0.6 + rng.uniform(-1.5, 1.5)
    fair = [bid for bid in bids if bid.rung <= reach]
    if view.contract is None and not fair:
        return bids[0]
    if not fair or (view.contract is not None and rng.random() > strength):
        return Call.PASS
    return rng.choices(fair, [_appeal(bid, view) for bid in fair])[0]


def _appeal(bid: Contract, view: View) -> float:
    first, second = view.hand
    fits = first.rank == second.rank if bid.game in (Game.TRICON, Game.FREDON) else False
    ease = _EASE[bid.game] * (3 if len(view.active) == 2 and bid.game is Game.FREDON else 1)
    return (1 + bid.rung) * ease * (2 if fits else 1) * (0.2 if bid.times == 2 else 1)


def _card(view: View) -> Card:
    """Take what can be taken from the other side, and give it only the cheapest cards."""
    deck = view.rules.deck
    cards = sorted(
        (move for move in view.legal if isinstance(move, Card)), key=deck.height.__getitem__
    )
    if not view.trick:
        return next((card for card in reversed(cards) if is_master(card, view)), cards[0])
    winning = [card for card in cards if taker((*view.trick, card), deck) == card]
    holder = trick_holder(view)
    declarer_to_come = all(turn.seat != view.declarer for turn in view.history[-len(view.trick) :])
    safe_with_ally = view.declarer not in (view.seat, holder) and not declarer_to_come
    if winning and not safe_with_ally:
        return winning[0] if len(view.trick) == len(view.active) - 1 else winning[-1]
    if holder == view.declarer:
        return min(cards, key=lambda card: use_to_declarer(card, view))
    return cards[0]


def trick_holder(view: View) -> Seat:
    top = taker(view.trick, view.rules.deck)
    return next(turn.seat for turn in reversed(view.history) if turn.move == top)


def is_master(card: Card, view: View) -> bool:
    """No higher card of its suit is still out."""
    deck = view.rules.deck
    seen = {*view.hand, *view.trick, *(taken for pile in view.piles for taken in pile)}
    return all(
        other in seen
        for other in deck.cards
        if other.suit == card.suit and deck.height[other] > deck.height[card]
    )


def use_to_declarer(card: Card, view: View) -> float:
    """More for a high card, and for one that goes with those he has."""
    assert view.declarer is not None and view.contract
    height = view.rules.deck.height
    pile = view.piles[view.declarer] + view.trick
    if view.contract.game in (Game.TRICON, Game.FREDON):
        kin = [other for other in pile if other.rank == card.rank]
    else:
        span = 2 if view.contract.game is Game.SEQUENCE else 9
        suit = [other for other in pile if other.suit == card.suit]
        kin = [other for other in suit if abs(height[other] - height[card]) <= span]
    return len(kin) + height[card] / 3
