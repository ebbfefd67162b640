"""One deal, a move at a time, from the exchange to the settlement. Cards are dealt as owed."""

from .bits import above, below, choose, count, has, lowest, unsigned, without_lowest
from .combinations import makes
from .jit import compiled, inlined
from .lookup import PRICES, SUIT_OF
from .numbers import CARDS, DECK, FIRST_BID, FORCE, KEEP, MOVES, PASS, REDEAL, SWAP
from .rng import random_bits
from .state import (
    FAILED,
    IN_AUCTION,
    IN_EXCHANGE,
    IN_FORCE,
    IN_PLAY,
    MADE,
    OPEN,
    OVER,
    REDEALT,
    WALKOVER,
    DealState,
)

_EVERYBODY = -1  # as a set of seats
# A random fraction of so many bits places four cards, and is then still good to 1 in 2**35.
_FRACTION_BITS, _CARDS_PLACED = 57, 4


@compiled
def begin(deal: DealState) -> None:
    """Rule 9. The house rules, the dealer, the tokens, the pot and `rng` are kept."""
    deal.left = 0
    shuffle_in(deal, DECK)
    clear(deal)
    for seat in range(deal.players):
        deal.hands[seat] = draw(deal) | draw(deal)


@inlined
def clear(deal: DealState) -> None:
    deal.phase, deal.result, deal.contract = IN_EXCHANGE, OPEN, -1
    deal.active = deal.waiting = below(deal.players)
    deal.turn = _next(deal.active, deal.dealer)
    deal.trick = deal.led = deal.top = deal.taken = 0
    for seat in range(deal.players):
        deal.hands[seat] = deal.piles[seat] = 0


@compiled
def legal(deal: DealState) -> int:
    """The moves of the seat whose turn it is, a bit for each."""
    if deal.phase == IN_PLAY:
        return legal_cards(deal)
    if deal.phase == IN_AUCTION:
        higher = above(FIRST_BID + deal.contract) & below(MOVES)
        return higher | ((deal.contract >= 0) << PASS)
    has_token = deal.tokens[deal.turn] > 0
    if deal.phase == IN_EXCHANGE:
        return (1 << KEEP) | (1 << PASS) | (has_token << SWAP)
    return (1 << FORCE) | (has_token << REDEAL) if deal.phase == IN_FORCE else 0


@compiled
def step(deal: DealState, move: int) -> None:
    """Make a move. It must be legal: nothing is checked here."""
    if deal.phase == IN_PLAY:
        play_card(deal, 1 << move)
        if deal.taken == DECK:
            settle(deal, MADE if makes(deal, 0, 0) else FAILED)
    elif deal.phase == IN_AUCTION:
        _bid(deal, move)
    elif move == REDEAL:
        deal.phase, deal.result = OVER, REDEALT
    else:
        _call(deal, move)


@inlined
def legal_cards(deal: DealState) -> int:
    hand = deal.hands[deal.turn]
    return choose(hand & deal.led, hand & deal.led, hand)


@inlined
def play_card(deal: DealState, card: int) -> None:
    """Rule 18, for a card given as its bit. The play is over when every card is taken."""
    seat = deal.turn
    deal.hands[seat] ^= card
    if deal.led == 0:
        deal.led, deal.top = SUIT_OF[unsigned(lowest(card))], card
        deal.taker = deal.leader = seat
    else:
        takes = (card & deal.led) > deal.top
        deal.top, deal.taker = choose(takes, card, deal.top), choose(takes, seat, deal.taker)
    deal.trick |= card
    deal.turn = deal.after[seat]
    if deal.turn == deal.leader:
        _take_trick(deal)


@inlined
def _take_trick(deal: DealState) -> None:
    """Rules 19 and 20.

    Nobody knows the order of the stock, so it makes no odds who draws first. Here it is always
    the declarer: two lines of play then get the same cards, and compare with far less noise.
    """
    won, seat, left = deal.trick, deal.declarer, deal.left
    if deal.left >= deal.playing:
        for _ in range(deal.playing):
            left -= 1
            deal.hands[seat] |= 1 << deal.stock[unsigned(left)]
            seat = deal.after[seat]
        deal.left = left
    elif count(deal.taken) + 2 * deal.playing > CARDS:  # the last trick takes the odd card
        won, deal.left = DECK ^ deal.taken, 0
    deal.piles[deal.taker] |= won
    deal.taken |= won
    deal.turn = deal.taker
    deal.trick = deal.led = deal.top = 0


@inlined
def draw(deal: DealState) -> int:
    deal.left -= 1
    return 1 << deal.stock[unsigned(deal.left)]


@inlined
def shuffle_in(deal: DealState, cards: int) -> None:
    """Each card goes to a random place, so a shuffled stock stays shuffled."""
    left = deal.left
    while cards:
        fraction = random_bits(deal)
        for _ in range(_CARDS_PLACED):
            if cards:
                fraction = (fraction & below(_FRACTION_BITS)) * (left + 1)
                place = unsigned(fraction >> _FRACTION_BITS)
                deal.stock[unsigned(left)] = deal.stock[place]
                deal.stock[place] = lowest(cards)
                cards = without_lowest(cards)
                left += 1
    deal.left = left


@inlined
def _call(deal: DealState, call: int) -> None:
    """Rules 10 to 14."""
    seat, stake = deal.turn, 2 if call == FORCE else 1
    deal.tokens[seat] -= stake
    deal.pot += stake
    if call == FORCE:
        deal.active = below(deal.players)
    elif call == SWAP:
        shuffle_in(deal, deal.hands[seat])
        deal.hands[seat] = draw(deal) | draw(deal)
    else:
        deal.waiting ^= 1 << seat
        deal.active ^= (call == PASS) << seat
    if deal.waiting:
        deal.turn = _next(deal.waiting, seat)
    elif deal.active == 0:
        deal.phase, deal.turn = IN_FORCE, deal.dealer
    elif count(deal.active) == 1:
        deal.declarer = lowest(deal.active)
        settle(deal, WALKOVER)
    else:
        for passer in range(deal.players):
            if not has(deal.active, passer):
                shuffle_in(deal, deal.hands[passer])
                deal.hands[passer] = 0
        deal.phase, deal.waiting = IN_AUCTION, deal.active
        deal.turn = _next(deal.active, deal.dealer)


@inlined
def _bid(deal: DealState, bid: int) -> None:
    """Rules 15 to 17."""
    if bid != PASS:
        deal.declarer, deal.contract = deal.turn, bid - FIRST_BID
    deal.waiting ^= 1 << deal.turn
    if deal.waiting:
        deal.turn = _next(deal.waiting, deal.turn)
    else:
        open_play(deal)


@inlined
def open_play(deal: DealState) -> None:
    deal.phase, deal.turn, deal.playing = IN_PLAY, deal.declarer, count(deal.active)
    for seat in range(deal.players):
        deal.after[seat] = _next(deal.active, seat)


@inlined
def settle(deal: DealState, result: int) -> None:
    """Rules 13, 23 and 24."""
    payers, price = deal.active, PRICES[deal.contract]
    if result == WALKOVER:
        payers, price = _EVERYBODY, deal.walkover
    elif result == FAILED:
        price = -price if deal.failure_pays else 0
    elif deal.passers_pay:
        payers = _EVERYBODY
    pot = choose(result == FAILED, 0, deal.pot)
    for seat in range(deal.players):
        paid = price * has(payers, seat)
        deal.tokens[seat] -= paid
        deal.tokens[deal.declarer] += paid
    deal.tokens[deal.declarer] += pot
    deal.pot -= pot
    deal.phase, deal.result = OVER, result


@inlined
def decided(deal: DealState) -> int:
    """MADE or FAILED once no fall of the other cards can change it, and OPEN until then."""
    rest = DECK ^ deal.taken
    if not makes(deal, rest, 0):
        return FAILED
    return MADE if makes(deal, 0, rest) else OPEN


@inlined
def _next(seats: int, seat: int) -> int:
    """The first of these seats to the left of this one."""
    later = seats & above(seat)
    return lowest(choose(later, later, seats))
