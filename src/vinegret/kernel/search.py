"""Which of two cards makes the contract more often: by playouts, or exactly at the end.

Both searches take the two cards as bits, and may be given one card twice, or 0 twice for the
position as it stands. Both return the contract's chance after each.
"""

from .belief import Belief, imagine, lay_out
from .combinations import makes
from .deal import legal_cards, play_card
from .jit import choose, compiled, copy, count, inner
from .numbers import CARDS, DECK
from .policy import Weights, lean, play_quickly
from .state import Deal


@compiled
def leaning(deal: Deal, weights: Weights) -> float:
    """The quick policy's log-odds for the higher of the two cards of the seat to move."""
    return 1.0 * lean(deal, weights, deal.hands[deal.turn])


@compiled
def sample(
    deal: Deal, belief: Belief, weights: Weights, low: int, high: int, samples: int, sure: float
) -> tuple[float, float, float, int]:
    """Play both cards out on the same imagined deals, until one is `sure` errors ahead.

    Also returns the share of deals in which the cards fared differently, and how many were played.
    """
    made_low = made_high = differed = done = 0
    while done < samples and (made_high - made_low) ** 2 <= sure * sure * (differed + 4):
        imagine(deal, belief)
        first = _after(deal, weights, low)
        second = first if high == low else _after(deal, weights, high)
        made_low, made_high = made_low + first, made_high + second
        differed, done = differed + (first != second), done + 1
    return made_low / done, made_high / done, differed / done, done


@inner
def _after(deal: Deal, weights: Weights, card: int) -> bool:
    trial = copy(deal)
    if card:
        play_card(trial, card)
    return play_quickly(trial, weights)


@compiled
def solve(deal: Deal, belief: Belief, low: int, high: int) -> tuple[float, float]:
    """Once the stock is drawn: every way that the hands can lie, each with best play."""
    orders = 1
    for cards in range(1, count(belief.unseen) + 1):
        orders *= cards
    made_low = made_high = total = 0.0
    for number in range(orders):
        weight = lay_out(deal, belief, number)
        if weight > 0:
            total += weight
            made_low += weight * _with_best_play(deal, low)
            made_high += weight * _with_best_play(deal, high)
    return made_low / total, made_high / total


@inner
def _with_best_play(position: Deal, card: int) -> bool:
    """Minimax. Only the last trick but one has choices, and so each line is a few bits."""
    deal = copy(position)
    if card:
        play_card(deal, card)
    choices = max(0, CARDS - deal.left - deal.playing - count(deal.taken | deal.trick))
    made = 0
    for line in range(1 << choices):
        trial, picks = copy(deal), line
        while trial.taken != DECK:
            cards = legal_cards(trial)
            higher = cards & cards - 1 & -(picks & 1)
            play_card(trial, choose(higher, higher, cards & -cards))
            picks >>= 1
        made |= makes(trial, 0, 0) << line
    for choice in range(choices - 1, -1, -1):
        seat = deal.turn
        for _ in range(choice):
            seat = deal.after[seat]
        one, other = made & (1 << (1 << choice)) - 1, made >> (1 << choice)
        made = one | other if seat == deal.declarer else one & other
    return made == 1
