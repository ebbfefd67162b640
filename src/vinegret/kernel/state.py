"""A deal as one flat struct, so that `np.zeros(size, DealState)` is a batch."""

from typing import Annotated

from .layout import Bits, Flag, Number, SeatIndex, Struct, laid_out

IN_EXCHANGE, IN_FORCE, IN_AUCTION, IN_PLAY, OVER = range(5)
OPEN, MADE, FAILED, WALKOVER, REDEALT = range(5)


@laid_out
class DealState(Struct):
    """Compiled code changes it in place."""

    players: Number
    pips: Number  # 1 for that deck
    fredons: Bits  # the heights that make a Fredon
    walkover: Number
    four_suits: Flag
    best_wins: Flag
    failure_pays: Flag
    passers_pay: Flag
    defence_ties: Flag

    phase: Number
    result: Number
    pot: Number
    tokens: Annotated[list[int], "5i8"]
    active: Bits  # seats that have not left the deal
    waiting: Bits  # seats that are yet to speak
    contract: Number  # the rung, or -1
    dealer: SeatIndex
    turn: SeatIndex
    declarer: SeatIndex

    leader: SeatIndex
    taker: SeatIndex  # who holds the trick so far
    after: Annotated[list[int], "5u4"]  # the next active seat, clockwise
    playing: Number  # how many are active
    trick: Bits
    led: Bits  # the whole suit that was led; 0 before a lead
    top: Bits  # the card that holds the trick
    taken: Bits  # all the piles together
    hands: Annotated[list[int], "5i8"]
    piles: Annotated[list[int], "5i8"]

    rng: Number  # the random generator's state
    left: Number  # cards in the stock, which is shuffled and drawn from its end
    stock: Annotated[list[int], "40i1"]
