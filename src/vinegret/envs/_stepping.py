"""The compiled half of a batch."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..kernel.bits import choose, count, has, lowest
from ..kernel.deal import begin, legal, step
from ..kernel.jit import compiled, inlined, inner
from ..kernel.layout import Number, Struct, laid_out
from ..kernel.numbers import CARDS, FIRST_BID, KEEP, MOVES, PASS, RUNGS, SWAP
from ..kernel.rng import random_below
from ..kernel.state import IN_AUCTION, IN_PLAY, OVER, REDEALT, DealState
from ._easy import at_random, easy
from ._episode import TOKENS
from ._memory import fetch, paste, reader, spreader
from ._observation import MATCH_LAYOUT, MOST

Array = NDArray[Any]

AGENT, RANDOM, EASY = range(3)  # who has a seat

_CALLS = FIRST_BID - KEEP
_NO_MOVE = -1
_spread_cards, _spread_moves, _spread_bids = map(spreader, (CARDS, MOVES, 1 + RUNGS))
_named = reader(MATCH_LAYOUT)


@laid_out
class Notes(Struct):
    """What the players remember of a deal, and the kernel has no need to."""

    received: Annotated[list[int], "5i8"]
    played: Annotated[list[int], "5i8"]
    cards: Number  # played so far
    deals_left: Number
    order: Annotated[list[int], "40i1"]
    calls: Annotated[Any, "(5,5)i1"]
    bids: Annotated[list[int], "5i2"]  # the lowest bit for a pass, then one for each rung


class Tables(NamedTuple):
    """A batch between steps. The first three have a row for each table."""

    deals: Array
    notes: Array
    allowed: Array  # the legal moves as bits, together in memory so that checking them is quick
    blank: Array  # one observation, with only what never changes
    levels: Array  # by seat
    length: int  # of a match, in deals; 0 if an episode is one deal


@compiled
def first_illegal(allowed: Array, actions: Array) -> int:
    for row in range(len(allowed)):
        if not (0 <= actions[row] < MOVES and allowed[row] >> actions[row] & 1):
            return row
    return -1


@compiled
def advance(
    tables: Tables,
    actions: Array,
    observations: Array,
    masks: Array,
    seats: Array,
    rewards: Array,
    done: Array,
) -> None:
    """Make a move at every table, and the bots' after it. With no actions, begin afresh."""
    for row in range(len(tables.deals)):
        deal, notes = tables.deals[row], tables.notes[row]
        fetch(tables.deals, row + 4)
        fetch(tables.notes, row + 4)
        fetch(observations, row + 4)
        action = actions[row] if len(actions) else _NO_MOVE
        if action == _NO_MOVE:
            _start_episode(deal, notes, tables.length)
        while True:
            if action != _NO_MOVE:
                _move(deal, notes, action)
                if deal.phase == OVER:
                    done[row] |= _end_deal(deal, notes, tables.length, rewards[row])
            level = tables.levels[deal.turn]
            if level == AGENT:
                break
            swaps = notes.calls[deal.turn, SWAP - KEEP]
            action = easy(deal, swaps) if level == EASY else at_random(deal)
        seats[row], tables.allowed[row] = deal.turn, legal(deal)
        _spread_moves(tables.allowed[row], masks[row])
        paste(tables.blank, observations[row], len(tables.blank))
        _observe(deal, notes, _named(observations[row]))
        if tables.length:
            _observe_match(deal, notes, _named(observations[row]))


@inner
def _start_episode(deal: DealState, notes: Notes, length: int) -> None:
    deal.pot, deal.dealer, notes.deals_left = 0, random_below(deal, deal.players), length
    for seat in range(deal.players):
        deal.tokens[seat] = TOKENS
    _start_deal(deal, notes)


@inner
def _start_deal(deal: DealState, notes: Notes) -> None:
    begin(deal)
    notes.cards = 0
    for card in range(CARDS):
        notes.order[card] = 0
    for seat in range(deal.players):
        notes.received[seat] = notes.played[seat] = notes.bids[seat] = 0
        for call in range(_CALLS):
            notes.calls[seat, call] = 0


@inner
def _end_deal(deal: DealState, notes: Notes, length: int, rewards: Array) -> bool:
    """Rules 5, 6, 8 and 12. It deals again, and says whether an episode has ended."""
    players, counts = deal.players, deal.result != REDEALT
    notes.deals_left -= counts
    if notes.deals_left > 0:
        deal.dealer = (deal.dealer + counts) % players
        _start_deal(deal, notes)
        return False
    most, winners = 0, 0
    for place in range(players):
        seat = (deal.dealer + 1 + place) % players
        deal.tokens[seat] += deal.pot // players + (place < deal.pot % players)
        most = max(most, deal.tokens[seat])
    for seat in range(players):
        winners += deal.tokens[seat] == most
    for seat in range(players):
        end = deal.tokens[seat]
        rewards[seat] = (end == most) / winners if length else end - TOKENS
    _start_episode(deal, notes, length)
    return True


@inlined
def _move(deal: DealState, notes: Notes, action: int) -> None:
    if deal.phase == IN_PLAY:
        notes.cards += 1
        notes.order[action] = notes.cards
        notes.played[deal.turn] |= 1 << action
    elif deal.phase == IN_AUCTION:
        notes.bids[deal.turn] = 1 if action == PASS else 2 << (action - FIRST_BID)
    else:
        notes.calls[deal.turn, action - KEEP] += notes.calls[deal.turn, action - KEEP] < MOST
    step(deal, action)


@inlined
def _observe(deal: DealState, notes: Notes, seen: Any) -> None:
    seat, players, bid = deal.turn, deal.players, deal.contract >= 0
    notes.received[seat] |= deal.hands[seat]  # a card cannot leave a hand before its turn
    _spread_cards(deal.hands[seat], seen.hand)
    _spread_cards(notes.received[seat], seen.received)
    _spread_cards(deal.trick, seen.trick)
    paste(notes.order, seen.order, CARDS)
    seen.led[lowest(deal.led | (1 << (CARDS - 1))) // 10] = deal.trick != 0
    seen.contract[max(deal.contract, 0)] = bid
    seen.phase[deal.phase] = seen.turn[0] = 1
    seen.pot, seen.stock = min(deal.pot, MOST), deal.left
    for other in range(np.uint64(players)):
        place = np.uint64(choose(other < seat, players, 0) + np.int64(other) - seat)
        _spread_cards(notes.played[other], seen.played[place])
        _spread_cards(deal.piles[other], seen.piles[place])
        _spread_bids(notes.bids[other], seen.bids[place])
        paste(notes.calls[other], seen.calls[place], _CALLS)
        seen.seated[place] = 1
        seen.active[place] = has(deal.active, other)
        seen.dealer[place] = other == deal.dealer
        seen.declarer[place] = (other == deal.declarer) & bid
        seen.hand_sizes[place] = count(deal.hands[other])
        seen.tokens[place] = _clipped(deal.tokens[other])


@inlined
def _observe_match(deal: DealState, notes: Notes, seen: Any) -> None:
    seat, players = deal.turn, deal.players
    seen.deals_left, seen.pot_tens = min(notes.deals_left, MOST), min(deal.pot // 10, MOST)
    for other in range(np.uint64(players)):
        place = np.uint64(choose(other < seat, players, 0) + np.int64(other) - seat)
        lead = deal.tokens[other] - deal.tokens[seat]
        seen.lead[place], seen.lead_tens[place] = _clipped(lead), _clipped(lead // 10)


@inlined
def _clipped(count: int) -> int:
    return max(-MOST, min(count, MOST))
