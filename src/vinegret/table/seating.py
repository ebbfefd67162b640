"""People come, go and change places. Each function gives the new seats, or refuses."""

from collections.abc import Sequence

from ..bots import DEFAULT_LEVEL
from ..rules.errors import Refusal
from ..rules.match import MAX_SEATS
from ..rules.moves import Seat
from . import consent
from .entries import Player, Seats
from .names import look
from .state import TableState

MOST_ASKING = 12


def join(state: TableState, newcomer: Player, by: Seat | None = None) -> Seats:
    seats = _seated(state, newcomer, by)
    if state.crowded:
        raise Refusal("table_full")
    return seats


def queue(state: TableState, newcomer: Player) -> Seats:
    if state.rematch or state.setup.lesson or state.crowded:
        raise Refusal("no_room_next")
    return state.seats._replace(latecomers=(*state.seats.latecomers, newcomer))


def must_ask(state: TableState, for_a_seat: bool) -> bool:
    """A lobby is open to all who have the link, until its host has had to remove somebody."""
    open_lobby = for_a_seat and state.match is None and not state.unseated
    return state.setup.guarded and not open_lobby and any(one.key_hash for one in state.players)


def ask(state: TableState, newcomer: Player) -> Seats:
    """Those who ask hold no seat, and the oldest gives way, so they cannot lock a friend out."""
    return state.seats._replace(asking=(*state.seats.asking, newcomer)[-MOST_ASKING:])


def admit(state: TableState, newcomer: Player, by: Seat) -> Seats:
    """To a free seat if there is one, or else to the rematch."""
    state = state._replace(seats=dismiss(state, newcomer))
    free = not state.over and any(one.free for one in state.players)
    return join(state, newcomer, by) if free else queue(state, newcomer)


def sit(state: TableState, latecomer: Player) -> Seats:
    """He takes a seat that has come free, instead of waiting for the rematch."""
    return _seated(state._replace(seats=dismiss(state, latecomer)), latecomer, None)


def start(state: TableState) -> Seats:
    """Start with whoever came. One person alone gets bots to play with."""
    # Seat numbers may change, so a spare key that names its lender's is withdrawn.
    came = tuple(without_a_lent_key(one) for one in state.players if not one.free)
    bots = (Player(DEFAULT_LEVEL),) * min(3, len(state.players) - 1) if len(came) < 2 else ()
    return state.seats._replace(players=came + bots)


def give_to_bot(state: TableState, seat: Seat, level: str) -> Seats:
    _unfinished(state)
    return _open_if_deserted(_replaced(state, seat, Player(level)))


def vacate(state: TableState, seat: Seat) -> Seats:
    """Its key stops working. In a match a bot plays the seat until somebody takes it."""
    _unfinished(state)
    return _open_if_deserted(_replaced(state, seat, Player(stand_in=state.match is not None)))


def leave(state: TableState, seat: Seat) -> Seats:
    """After the last deal his name stays in the score, and the rematch goes on without him."""
    if not state.over:
        return vacate(state, seat)
    gone = state.players[seat]._replace(key_hash=None, spare_hash=None, host=False)
    return _replaced(state, seat, gone)


def dismiss(state: TableState, latecomer: Player) -> Seats:
    others = tuple(one for one in state.seats.latecomers if one != latecomer)
    asking = tuple(one for one in state.seats.asking if one != latecomer)
    return state.seats._replace(latecomers=others, asking=asking)


def without_a_lent_key(player: Player) -> Player:
    return player if player.lender is None else player._replace(spare_hash=None, lender=None)


def stand_in(state: TableState, seat: Seat, wanted: bool) -> Seats | None:
    player = state.players[seat]
    if player.key_hash is None or player.stand_in == wanted or player.blind or state.turn is None:
        return None
    return state.with_player(seat, player._replace(stand_in=wanted))


def for_the_rematch(state: TableState) -> Seats:
    """The same people with their totals, and latecomers in the places of bots or beside them."""
    won = [tokens - state.setup.tokens for tokens in state.begun().tokens]
    players = [
        one.sighted()._replace(total=one.total + won[seat])
        for seat, one in enumerate(state.players)
    ]
    former = [
        # What a bot has made of his cards is his, unless another person took them over.
        one._replace(total=one.total + won[one.seat])
        if one.seat is not None and not players[one.seat].key_hash
        else one
        for one in state.seats.former
    ]
    for latecomer in state.seats.latecomers:
        spare = [seat for seat, player in enumerate(players) if player.key_hash is None]
        past = _past_of(latecomer, former)
        former = [one for one in former if one is not past]
        if spare:
            players[spare[0]] = latecomer._replace(total=past.total)
        elif len(players) < MAX_SEATS:
            players.append(latecomer._replace(total=past.total))
    return Seats(
        tuple(Player(DEFAULT_LEVEL) if one.free else one for one in players),
        former=tuple(one._replace(seat=None) for one in former if one.total),
        asking=state.seats.asking,
    )


def with_a_host(seats: Seats) -> Seats:
    people = [player for player in seats.players if player.key_hash]
    if not people or any(player.host for player in people):
        return seats
    players = tuple(one._replace(host=one is people[0]) for one in seats.players)
    return seats._replace(players=players)


def _unfinished(state: TableState) -> None:
    if state.over:
        raise Refusal("table_finished")


def _replaced(state: TableState, seat: Seat, successor: Player) -> Seats:
    """A person who leaves is remembered, if he has a total or a match to come back to."""
    leaver, seats = state.players[seat], state.with_player(seat, successor)
    if not (leaver.key_hash and (leaver.total or state.match)):
        return seats
    others = [one._replace(seat=None) if one.seat == seat else one for one in seats.former[-19:]]
    past = Player(name=leaver.name, total=leaver.total, seat=seat if state.match else None)
    return seats._replace(former=(*others, past))


def _open_if_deserted(seats: Seats) -> Seats:
    """Nobody is left to answer those who ask, so they are let in. Its host can still come back."""
    if any(one.key_hash for one in seats.players):
        return seats
    waiting, room = seats.latecomers + seats.asking, max(MAX_SEATS - 1, len(seats.latecomers))
    return seats._replace(latecomers=waiting[:room], asking=waiting[room:])


def _seated(state: TableState, newcomer: Player, by: Seat | None) -> Seats:
    """Somebody who was here earlier has his total back, and his own seat if it is free."""
    _unfinished(state)
    if not (free := [seat for seat, player in enumerate(state.players) if player.free]):
        raise Refusal("table_full")
    past = _past_of(newcomer, state.seats.former)
    seat = next((seat for seat in free if seat == past.seat), free[0])
    newcomer = consent.required_of(state, newcomer._replace(total=past.total), seat, by)
    seats = state.with_player(seat, newcomer)
    return seats._replace(former=tuple(one for one in seats.former if one is not past))


def _past_of(newcomer: Player, former: Sequence[Player]) -> Player:
    same = (one for one in former if look(one.name or "") == look(newcomer.name or ""))
    return next(same, Player())
