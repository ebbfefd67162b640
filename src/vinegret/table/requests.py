"""What people ask of a table. Each request gives the entry for the log, or is refused."""

import unicodedata

from ..bots import DEFAULT_LEVEL
from ..dealer import sha256
from ..locale import plain
from ..rules.match import MAX_SEATS
from ..rules.moves import Move, Seat
from .table import HUMAN, Entry, Player, Refusal, Table, opening, seating

_BLANK = " \u115f\u1160\u200d\u2800\u3164\ufe0f\uffa0"  # they show as nothing


def move(table: Table, key_hash: str | None, move: Move, revision: int) -> Entry:
    seat = seated(table, key_hash)
    if revision != table.revision:
        raise Refusal("stale_revision", revision=table.revision)
    if table.begun().over:
        raise Refusal("game_over")
    if seat != table.turn:
        raise Refusal("not_your_turn")
    return Entry("move", move)


def seated(table: Table, key_hash: str | None) -> Seat:
    if (seat := table.seat_of(key_hash)) is None:
        raise Refusal("wrong_key")
    return seat


def tidy_name(name: str, most: int) -> str:
    name = " ".join(unicodedata.normalize("NFC", name).split())
    if not name.strip(_BLANK):
        raise Refusal("empty_name")
    if len(name) > most:
        raise Refusal("long_name", most=most)
    if plain(name, most) != name:
        raise Refusal("odd_name")
    return name


def join(table: Table, name: str, key_hash: str) -> Entry:
    return seating(table.with_player(_free_seat(table), _newcomer(table, name, key_hash)))


def sit(table: Table, key_hash: str | None) -> Entry | None:
    """A latecomer takes a seat that has come free, instead of waiting for the rematch."""
    others = tuple(one for one in table.latecomers if one.key_hash != key_hash)
    for latecomer in set(table.latecomers) - set(others):
        return seating(table.with_player(_free_seat(table), latecomer)._replace(latecomers=others))
    return None


def _free_seat(table: Table) -> Seat:
    _unfinished(table)
    for seat, player in enumerate(table.players):
        if player.free:
            return seat
    raise Refusal("table_full")


def queue(table: Table, name: str, key_hash: str) -> Entry:
    """A latecomer asks to sit in at the rematch."""
    people = sum(player.key_hash is not None for player in table.players + table.latecomers)
    if table.rematch or people >= MAX_SEATS:
        raise Refusal("no_room_next")
    latecomers = (*table.latecomers, _newcomer(table, name, key_hash))
    return seating(table._replace(latecomers=latecomers))


def _newcomer(table: Table, name: str, key_hash: str) -> Player:
    everybody = table.players + table.latecomers
    if any(one.key_hash and (one.name or "").casefold() == name.casefold() for one in everybody):
        raise Refusal("name_taken", name=name)
    return Player(HUMAN, name, key_hash)


def start(table: Table) -> Entry | None:
    """Start with whoever came. One person alone gets bots for company."""
    if table.match:
        return None
    came = tuple(player for player in table.players if not player.free)
    company = (Player(DEFAULT_LEVEL),) * min(3, len(table.players) - 1) if len(came) < 2 else ()
    return seating(table._replace(players=came + company))


def give_to_bot(table: Table, seat: Seat, level: str) -> Entry:
    _unfinished(table)
    return seating(table.with_player(seat, Player(level)))


def free_seat(table: Table, seat: Seat) -> Entry:
    """Its key stops working. In a match a bot plays the seat until somebody takes it."""
    _unfinished(table)
    return seating(table.with_player(seat, Player(stand_in=table.match is not None)))


def stand_in(table: Table, seat: Seat, wanted: bool) -> Entry | None:
    player = table.players[seat]
    if player.key_hash is None or player.stand_in == wanted or table.match is None or table.over:
        return None
    return seating(table.with_player(seat, player._replace(stand_in=wanted)))


def last_deal(table: Table) -> Entry | None:
    return Entry("last_deal", "") if table.begun().deals_left > 1 else None


def _unfinished(table: Table) -> None:
    if table.over:
        raise Refusal("table_finished")


def rematch(table: Table) -> tuple[str, list[Entry]]:
    """The next table's id and log. They follow from this one, so two taps make one table."""
    match = table.begun()
    if not match.over or table.setup.lesson:  # every lesson has the same, public, secret
        raise Refusal("not_finished")
    players = [
        player._replace(total=player.total + tokens - table.setup.tokens)
        for player, tokens in zip(table.players, match.tokens, strict=True)
    ]
    for latecomer in table.latecomers:
        spare = [seat for seat, player in enumerate(players) if player.key_hash is None]
        if spare:
            players[spare[0]] = latecomer
        elif len(players) < MAX_SEATS:
            players.append(latecomer)
    players = [Player(DEFAULT_LEVEL) if player.free else player for player in players]
    setup = table.setup._replace(number=table.setup.number + 1)
    # Seeds with a negative index belong to no deal, and so are never published.
    name = sha256(table.dealer.seed(-1))[:24]
    return name, opening(setup, table.dealer.seed(-2), players)
