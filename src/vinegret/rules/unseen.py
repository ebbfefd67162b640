"""Other cards for the other seats, which agree with everything that one seat saw.

A *draw* is a place in the list of cards that left the stock. Every list that fits is as likely
as any other, so they are counted: trying lists until one fits would take too long after many voids.
"""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from .cards import Card, Cards
from .deal import Deal
from .errors import NotUnderstood
from .moves import Call, Seat, clockwise
from .seen import Seen

_TRIES = 100_000  # a hundred swaps may call for some hundreds; only a false view needs more
# Of the cards that nobody showed, so many of the latest are weighed exactly. Earlier ones were
# swapped laps ago and have next to no bearing on the hands, but each makes a try likelier to fail.
_WEIGHED = 40


class _Played(NamedTuple):
    card: Card
    void: str | None  # the suit that he did not follow


class _Unshown(NamedTuple):
    """A draw that no play tells anything about."""

    draw: int
    beside: list[int]  # the draws whose cards are chosen before its own, and must differ from it
    most: int  # cards that can be left to choose from, whatever those are


def redealt(view: Seen, rng: Random) -> Deal:
    """The same moves on other cards, with tokens enough for each swap. Then the true tokens."""
    calls = sum(move in (Call.SWAP, Call.PASS) for _, move in view.history)
    ample = (1 + calls,) * len(view.tokens)
    deal, moves = Deal.begin(view.rules, view.dealer, ample), iter(view.history)
    for card in resample(view, rng):
        while not deal.owed:
            deal = deal.play(next(moves).move)
        deal = deal.draw(card)
    for _, move in moves:
        deal = deal.play(move)
    return deal._replace(tokens=view.tokens, pot=view.pot)


def resample(view: Seen, rng: Random) -> list[Card]:
    """This deal's cards, in the order in which they left the stock."""
    takers, back = _draws(view)
    beside, deck = _out_together(back), view.rules.deck.cards
    own = [draw for draw, seat in enumerate(takers) if seat == view.seat]
    known = dict(zip(own, view.received, strict=True))
    barred = [{known[other] for other in others if other in known} for others in beside]
    shown = {*view.hand, *view.trick}.union(*view.piles)
    unseen = [card for card in deck if card not in shown]
    hands, settled = [], set(known)
    for seat, plays in enumerate(_plays(view)):
        if plays and seat != view.seat:
            draws = [at for at, taker in enumerate(takers) if (taker, back[at]) == (seat, math.inf)]
            settled.update(draws := draws[: len(plays) + 1])
            hands.append(_Hand(draws, plays, unseen, [barred[draw] for draw in draws]))
    unshown = []
    for draw in sorted(set(range(len(takers))) - settled, key=lambda at: (-back[at], at)):
        chosen = [other for other in beside[draw] if other in settled]
        all_out_at_once = sum(back[other] >= back[draw] for other in chosen)
        unshown.append(_Unshown(draw, chosen, len(deck) - max(all_out_at_once, len(barred[draw]))))
        settled.add(draw)
    for _ in range(_TRIES):
        told = [pair for hand in hands for pair in hand.sample(rng)]
        cards = known | dict(told)
        if len({card for _, card in told}) == len(told) and _fill(cards, unshown, deck, rng):
            return [cards[draw] for draw in range(len(takers))]
    raise NotUnderstood("not_a_view", name="history")


def _fill(cards: dict[int, Card], unshown: list[_Unshown], deck: Cards, rng: Random) -> bool:
    """A start that leaves fewer ways to go on must come less often, so it is sometimes given up."""
    for place, (draw, beside, most) in enumerate(unshown):
        out = {cards[other] for other in beside}
        free = [card for card in deck if card not in out]
        if not free or (pick := rng.randrange(most if place < _WEIGHED else len(free))) >= len(
            free
        ):
            return False
        cards[draw] = free[pick]
    return True


class _Hand:
    """One other seat, who at each turn holds a card that he kept and one fresh from the stock."""

    def __init__(
        self, draws: list[int], plays: list[_Played], unseen: list[Card], barred: list[set[Card]]
    ) -> None:
        self._draws, self._plays, self._barred = draws, plays, barred
        # After each play: for every card, in how many ways it can be the one that he kept.
        cards = [*unseen, *(play.card for play in plays)]
        self._ways = [{card: int(card not in barred[0]) for card in cards}]
        for (played, void), out in zip(plays, barred[1:], strict=False):
            ways = self._ways[-1]
            self._ways.append(
                {
                    card: ways[card] * (played not in out) + ways[played] * (card not in out)
                    if card.suit != void
                    else 0
                    for card in ways
                    if card != played
                }
            )

    def sample(self, rng: Random) -> list[tuple[int, Card]]:
        """His draws with their cards, found from the last play back to the first."""
        if len(self._plays) == len(self._draws):
            kept = self._plays[-1].card
        else:
            (kept,) = rng.choices(list(self._ways[-1]), list(self._ways[-1].values()))
        found = []
        for turn in reversed(range(1, len(self._draws))):
            played = self._plays[turn - 1].card
            kept_before = self._ways[turn - 1][kept] * (played not in self._barred[turn])
            if rng.random() * self._ways[turn][kept] < kept_before:
                found.append((self._draws[turn], played))
            else:
                found.append((self._draws[turn], kept))
                kept = played
        return [*found, (self._draws[0], kept)]


def _draws(view: Seen) -> tuple[list[Seat], list[float]]:
    """For each draw: who got it, and the first draw at which its card was back in the stock."""
    seats, size = tuple(range(len(view.tokens))), len(view.rules.deck.cards)
    takers = list(clockwise(seats, view.dealer + 1) * 2)
    held = {seat: (place, place + len(seats)) for place, seat in enumerate(takers[: len(seats)])}
    back: dict[int, int] = {}
    for seat, move in view.history:
        if move is Call.SWAP:
            back |= dict.fromkeys(held[seat], len(takers))
            held[seat] = len(takers), len(takers) + 1
            takers += seat, seat
    for seat in seats:
        if seat not in view.active and not view.hand_sizes[seat]:
            back |= dict.fromkeys(held[seat], len(takers))
    # Rule 19: players draw in the order in which they played, while the stock serves them all.
    active = len(view.active)
    players = [seat for seat, move in view.history if isinstance(move, Card)]
    takers += players[: size - size % active - 2 * active] if players else ()
    del takers[size - view.stock + len(back) :]  # those are still owed
    return takers, [back.get(draw, math.inf) for draw in range(len(takers))]


def _out_together(back: Sequence[float]) -> list[list[int]]:
    """For each draw, those whose cards were out of the stock at any time when its own was."""
    beside: list[list[int]] = []
    out: list[int] = []
    for draw in range(len(back)):
        out = [other for other in out if back[other] > draw]
        beside.append(out.copy())
        for other in out:
            beside[other].append(draw)
        out.append(draw)
    return beside


def _plays(view: Seen) -> list[list[_Played]]:
    plays: list[list[_Played]] = [[] for _ in view.tokens]
    cards = [(seat, move) for seat, move in view.history if isinstance(move, Card)]
    for index, (seat, card) in enumerate(cards):
        led = cards[index - index % len(view.active)][1].suit
        plays[seat].append(_Played(card, None if card.suit == led else led))
    return plays
