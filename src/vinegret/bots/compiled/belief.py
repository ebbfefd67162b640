"""What one seat may believe about the other hands, from the calls, bids and cards it saw.

After each trick a player holds the card he did not play and one fresh from the stock. So all
that is known of him is a weight for each card that he may have kept. A void that he showed
zeroes a suit, and fades as he plays on, since he may play the kept card and keep the fresh one.
"""

from ...kernel.bits import count, has, lowest, unsigned, without_lowest
from ...kernel.deal import draw, legal_cards, open_play, play_card, shuffle_in
from ...kernel.jit import inlined, inner
from ...kernel.lookup import KIND_OF
from ...kernel.numbers import CARDS, DECK
from ...kernel.rng import random_below
from ...kernel.state import DealState
from ..structs import Belief, Policy
from .logistic import logistic
from .policy import SCALE, lean

_LEAST = 0.05  # no possible card weighs less, beside the likeliest: nobody plays by the book
_STEEPNESS = 8 / SCALE  # the policy's odds are of a card's winning, and it is played far more often
_GRAIN = 1 << 20  # a weight is compared with one of so many even steps


@inner
def replay(deal: DealState, belief: Belief, policy: Policy) -> None:
    """From the end of the auction, play the open cards again. The other hands are left empty."""
    open_play(deal)
    deal.left = CARDS - 2 * deal.playing
    for index in range(belief.played):
        if deal.turn != belief.seat:
            _observe(deal, belief, policy, belief.plays[index])
        play_card(deal, 1 << belief.plays[index])
    belief.unseen = DECK ^ deal.taken ^ deal.trick ^ belief.hand
    for seat in range(deal.players):
        deal.hands[seat] = 0
        most = 0.0
        for card in range(CARDS):
            belief.kept[seat, card] *= has(belief.unseen, card)
            most = max(most, belief.kept[seat, card])
        for card in range(CARDS):
            if belief.kept[seat, card] > 0:
                belief.kept[seat, card] = max(belief.kept[seat, card] / most, _LEAST)
    deal.hands[belief.seat] = belief.hand


@inner
def _observe(deal: DealState, belief: Belief, policy: Policy, card: int) -> None:
    seat, bit = deal.turn, 1 << card
    was_kept = belief.kept[seat, card]
    for other in range(CARDS):
        if has(deal.taken | deal.trick | bit, other):
            continue
        deal.hands[seat] = bit | (1 << other)
        cards = legal_cards(deal)
        likely = 1.0 * (cards == bit)
        if cards == deal.hands[seat]:
            odds = lean(deal, policy, cards) * (1 if card > other else -1)
            likely = 0.5 + belief.trust * (logistic(_STEEPNESS * odds) - 0.5)
        if has(belief.begun, seat):
            belief.kept[seat, other] = likely * (was_kept + belief.kept[seat, other])
        else:
            belief.kept[seat, other] = likely * belief.opening[seat, KIND_OF[card, other]]
    belief.begun |= 1 << seat


@inlined
def hidden(belief: Belief, seat: int) -> int:
    """How many cards of this seat the believer cannot see."""
    return belief.sizes[seat] * (seat != belief.seat)


@inner
def imagine(deal: DealState, belief: Belief) -> None:
    """Lay out the unseen cards, each way as often as it is believed."""
    deal.left = 0
    shuffle_in(deal, belief.unseen)
    seat = given = 0
    while seat < deal.players:
        if hidden(belief, seat):
            deal.hands[seat] = _telling_cards(deal, belief, seat)
            if deal.hands[seat] & given:
                seat = given = 0  # drawing only this hand again would favour the earlier seats
                continue
            given |= deal.hands[seat]
        seat += 1
    left = 0
    for place in range(deal.left):
        card = deal.stock[unsigned(left)] = deal.stock[unsigned(place)]
        left += 1 - has(given, card)
    deal.left = left
    for seat in range(deal.players):
        if count(deal.hands[seat]) < hidden(belief, seat):
            deal.hands[seat] |= draw(deal)


@inlined
def _telling_cards(deal: DealState, belief: Belief, seat: int) -> int:
    """The card that he kept, or both his first cards if he has not played yet."""
    while True:
        card = other = deal.stock[unsigned(random_below(deal, deal.left))]
        if has(belief.begun, seat):
            weight = belief.kept[seat, card]
        else:
            other = deal.stock[unsigned(random_below(deal, deal.left))]
            weight = belief.opening[seat, KIND_OF[card, other]] * (card != other)
        if random_below(deal, _GRAIN) < weight * _GRAIN:
            return (1 << card) | (1 << other)


@inner
def lay_out(deal: DealState, belief: Belief, number: int) -> float:
    """Lay out the unseen cards in the order with this number, and return its weight.

    Of the two orders of a hand, one weighs 0. Everybody must have played a card.
    """
    rest, weight = belief.unseen, 1.0
    for seat in range(deal.players):
        hand, fits = 0, 0.0
        for _ in range(hidden(belief, seat)):
            later = rest
            for _ in range(number % count(rest)):
                later = without_lowest(later)
            number //= count(rest)
            card = lowest(later)
            if (1 << card) < hand:
                return 0.0
            hand, rest = hand | (1 << card), rest ^ (1 << card)
            fits += belief.kept[seat, card]
        if hand:
            deal.hands[seat] = hand
            weight *= fits
    return weight
