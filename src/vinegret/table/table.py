"""One table. It takes commands and the time, and answers with what to store and what to tell.

A host calls `decide`, stores the change's entries, and then calls `apply`. It passes on each
update, runs the bot that `due` names, and every `beat` seconds tells `hear` who is connected.
"""

from collections.abc import Sequence
from typing import NamedTuple

from ..bots import DEFAULT_LEVEL
from ..challenges.code import Challenge, bots_luck
from ..dealer import DuplicateDealer, sha256
from ..protocol.commands import Action, Join, JoinNext, MakeMove, NewTable, Reaction, SpareKey
from ..protocol.messages import Message, TableEvent
from ..rules.errors import Refusal
from ..rules.house import PRESETS, SUGGESTED, HouseRules
from ..rules.moves import Seat
from ..rules.view import View
from . import decisions, entries, lesson, lookback, messages, seating
from .decisions import Caller
from .encoder import Snapshot, Update
from .entries import HUMAN, Entry, Fact, Moved, Opening, Player, Rematch, Seats, Setup
from .presence import Presence
from .state import TableState
from .written import WrittenDeals


class Manners(NamedTuple):
    name: int = 40  # the longest, in characters
    away_seconds: float = 8
    slow_seconds: float = 30
    gone_seconds: float = 120


class BotTurn(NamedTuple):
    """A move that is due. The lesson's bots need no thought, and their `move` is ready."""

    state: TableState
    level: str
    view: View
    seed: str  # for the bot's luck
    late: bool  # a person's clock has run out
    move: str | None


class BotMove(NamedTuple):
    turn: BotTurn
    move: str
    level: str  # of the bot that really chose it


class Arrive:
    """The caller is here after an absence, or with a spare key."""


class CountFor(NamedTuple):
    """The caller's result is to count for this member of a circle."""

    member: str


Command = MakeMove | BotMove | Action | Join | JoinNext | SpareKey | Arrive | CountFor


class Change(NamedTuple):
    entry: Entry
    state: TableState
    rematch: Sequence[Entry] = ()  # the next table's log, to be stored together with the entry


class Table:
    def __init__(self, state: TableState, now: float, manners: Manners) -> None:
        self.state, self._manners = state, manners
        self._presence = Presence(
            now, manners.away_seconds, manners.slow_seconds, manners.gone_seconds
        )
        self._told = Snapshot(state, self._presence.attendance(state, now))
        self._written = WrittenDeals()
        self.hinted = -1  # the revision at which a hint was last given
        self.beat = min(manners.away_seconds / 3, 1 if state.setup.clock else manners.slow_seconds)

    def decide(self, command: Command, caller: Caller, now: float) -> Change | None:
        """What to store, if anything. The table stays as it was."""
        state = self.state
        if (fact := self._fact(command, caller, now)) is None:
            return None
        if isinstance(fact, Seats):
            why = command.action if isinstance(command, Action) else _REASONS[type(command)]
            fact = _completed(
                fact, state.setup, why, state.seat_of(caller.key_hash), bool(state.match)
            )
        change = Change(entries.write(fact, now), state.after(fact, now))
        if isinstance(fact, Rematch):
            seats = seating.for_the_rematch(state)
            setup = state.setup._replace(number=state.setup.number + 1, host_starts=False)
            if setup.kind != "match":
                setup = setup._replace(challenge=None, position=None, hints=True, sendable=True)
            was, will_be = (SUGGESTED.get(len(one.players)) for one in (state, seats))
            if was and setup.rules == PRESETS[was]:  # a duel ends when a third sits down
                setup = setup._replace(rules=PRESETS[will_be or "classic"])
            log = opening(setup, state.private(-2), seats, now)
            return change._replace(rematch=log)
        return change

    def apply(self, change: Change | Entry, now: float) -> Update:
        """Take on a change that is stored, or an entry that another host has written."""
        before = self.state
        if isinstance(change, Entry):
            change = Change(change, before.after(entries.read(change), change.at))
        after = self.state = change.state
        if after.seats is not before.seats:
            self._presence.forget_strangers(after)
        events: list[TableEvent] = []
        if after.revision > before.revision:
            match = after.begun()
            events = messages.events(
                match.finished[-1] if after.dealt_at == after.revision else match.deal
            )
        if events or _mover(before) != _mover(after):
            self._presence.begin_turn(now)
        return self._tell(events, now)

    def hear(self, key_hashes: list[str | None], now: float) -> Update | None:
        """These people are here. With none, time has just passed."""
        self._presence.hear(self.state, key_hashes, now)
        return self._tell_if_changed(now)

    def seen(self, key_hash: str, revision: int, now: float) -> Update | None:
        left, told = self._presence.seconds_left(self.state, now), self._told.here
        self._presence.note_screen(self.state, key_hash, revision, now)
        if left != self._presence.seconds_left(self.state, now):
            return self._tell([], now)
        # It comes with nearly every move, and can only excuse somebody.
        return self._tell_if_changed(now) if told["missed"] or told["host_gone"] else None

    def react(self, seat: Seat, reaction: Reaction, now: float) -> Update:
        return self._tell([{"type": "reaction", "seat": seat, "reaction": reaction}], now)

    def arrives(self, key_hash: str | None, now: float) -> bool:
        """Whether this visit calls for `Arrive`."""
        spare = any(key_hash and key_hash == player.spare_hash for player in self.state.players)
        return spare or not self._presence.here(key_hash or "", now)

    def needs_a_bot(self, now: float) -> bool:
        state, presence = self.state, self._presence
        return presence.bot_to_move(state, now) or presence.seconds_left(state, now) <= 0

    def due(self, now: float) -> BotTurn | None:
        state = self.state
        if (seat := state.turn) is None or not self.needs_a_bot(now):
            return None
        late = not self._presence.bot_to_move(state, now)
        view, kind = state.begun().view(seat), state.players[seat].kind
        if isinstance(state.dealer, DuplicateDealer):
            seed = bots_luck(state.dealer, state.begun())
        else:
            seed = sha256(f"{state.private(-3)}:{state.revision}")
        move = lesson.advice(view) if state.setup.lesson else None
        return BotTurn(state, DEFAULT_LEVEL if kind == HUMAN else kind, view, seed, late, move)

    def look(self, key_hash: str | None, now: float) -> Message:
        """The whole table, as the updates so far have left it."""
        message = self._told.whole(key_hash)
        message["view"]["seconds_left"] = self._presence.attendance(self.state, now)["seconds_left"]
        return message

    def record(self, language: str) -> dict[str, object]:
        """The finished deals."""
        return self._written.record(self.state) | lookback.heading(self.state, language)

    def write_record(self, deals: int) -> bool:
        """Gets so many more deals ready for `record`. False if all were."""
        return self._written.write(self.state, deals)

    def known(self, key: str | None) -> str | None:
        """The hash of a key that this table gave out; None for a spectator."""
        if key is not None and not self.state.knows(sha256(key)):
            raise Refusal("wrong_key")
        return None if key is None else sha256(key)

    def to_advise(self, key_hash: str | None) -> View:
        """The view for which this player may have a hint."""
        seat = decisions.sighted(self.state, key_hash)
        if not self.state.setup.hints:
            raise Refusal("no_hints")
        if seat != self.state.turn:
            raise Refusal("not_your_turn")
        return self.state.begun().view(seat)

    def _fact(self, command: Command, caller: Caller, now: float) -> Fact | None:
        state = self.state
        match command:
            case MakeMove():
                moved = decisions.move(state, caller, command)
                return moved._replace(hinted=True) if self.hinted == state.revision else moved
            case CountFor(member):
                return decisions.count_for(state, caller, member)
            case BotMove(turn, move, level):
                by_clock = turn.late and self._presence.seconds_left(state, now) <= 0
                if turn.state is not state or by_clock != turn.late:  # he came while it thought
                    return None
                return Moved(move, "clock" if by_clock else "bot", state.turn, level)
            case Join() | JoinNext():
                return decisions.admit(state, caller, command, self._manners.name)
            case Arrive():
                return decisions.arrive(state, caller)
        here = self._presence.attendance(state, now)
        if isinstance(command, SpareKey):
            return decisions.spare_key(state, caller, command, here)
        return decisions.act(state, caller, command, here, self._manners.name)

    def _tell(self, events: list[TableEvent], now: float) -> Update:
        before = self._told
        self._told = Snapshot(self.state, self._presence.attendance(self.state, now), before)
        return Update(before, self._told, events)

    def _tell_if_changed(self, now: float) -> Update | None:
        told, here = self._told.here, self._presence.attendance(self.state, now)
        if here["seconds_left"] is not None and told["seconds_left"] is not None:
            here["seconds_left"] = told["seconds_left"]  # clients count down by themselves
        return None if here == told else self._tell([], now)


_REASONS: dict[type, str] = {
    Join: "join",
    JoinNext: "queue",
    SpareKey: "spare_key",
    Arrive: "arrive",
    CountFor: "circle",
}


def new_match(
    asked: NewTable, secret: str, caller: Caller, now: float, circle: str | None = None
) -> list[Entry]:
    if (asked.seats is None) == (asked.challenge is None):
        raise Refusal("malformed", field="seats: give either these or a challenge")
    if asked.seats is None:
        return _new_challenge(Challenge.of(asked.challenge or ""), secret, caller, now)
    hints = asked.seats.count("human") < 2 if asked.hints is None else asked.hints
    setup = Setup(HouseRules.of(asked.rules), asked.rounds, asked.tokens, hints, asked.clock)
    setup = setup._replace(
        host_starts=asked.start == "host" and HUMAN in asked.seats,
        local=caller.local,
        sendable=asked.sendable,
        circle=circle,
        guarded=asked.admission == "host",
    )
    return opening(setup, secret, Seats(tuple(map(Player, asked.seats))), now)


def _new_challenge(challenge: Challenge, secret: str, caller: Caller, now: float) -> list[Entry]:
    setup = Setup(challenge.rules, challenge.rounds, challenge.tokens, hints=False)
    setup = setup._replace(local=caller.local, challenge=challenge, guarded=True)
    return opening(setup, secret, Seats(tuple(map(Player, challenge.seated(HUMAN)))), now)


def new_lesson(now: float, edition: str | None = None) -> list[Entry]:
    secret = lesson.SECRET if edition == "2" else lesson.FIRST_SECRET
    return opening(lesson.SETUP, secret, Seats(lesson.PLAYERS), now)


def opening(setup: Setup, secret: str, seats: Seats, now: float) -> list[Entry]:
    """The first entries of a new table's log."""
    facts = Opening(setup, secret), _completed(seats, setup, "open", None, begun=False)
    return [entries.write(fact, now) for fact in facts]


def _completed(seats: Seats, setup: Setup, why: str, by: Seat | None, begun: bool) -> Seats:
    full = not any(player.free for player in seats.players)
    starts = not begun and full and (why == "start" or not setup.host_starts)
    return seating.with_a_host(seats)._replace(starts=starts, why=why, by=by)


def _mover(state: TableState) -> tuple[str | None, bool] | None:
    """Whoever takes over a turn, or takes it back, has the whole of it."""
    player = None if state.turn is None else state.players[state.turn]
    return player and (player.key_hash, player.stand_in)
