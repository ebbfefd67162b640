"""Who is at the table, and how long the player to move has had."""

from math import inf

from ..protocol.messages import Attendance
from .entries import HUMAN, Player
from .state import TableState

SPECTATOR = ""
# Seconds that a screen gets for each move that it has yet to show, for a result, and at most.
FOR_A_MOVE, FOR_A_RESULT, MOST_BEHIND = 2.5, 30, 120
LOBBY_TURNS = 4  # a host who waits for guests may be idle for as long as so many slow turns


class Presence:
    """People are known by their keys' hashes, and count as here for a while after each sign."""

    def __init__(
        self, now: float, away_seconds: float, slow_seconds: float, gone_seconds: float
    ) -> None:
        self._away, self._slow, self._gone = away_seconds, slow_seconds, gone_seconds
        self._since = self._turn_began = now
        self._turn_seen: float | None = None
        self._heard: dict[str | None, float] = {}
        self._screens: dict[str, tuple[int, float]] = {}  # the revision on each, and since when

    def hear(self, state: TableState, key_hashes: list[str | None], now: float) -> None:
        if not self.playing(state, now):
            self.begin_turn(now)
        self._heard |= {key_hash or SPECTATOR: now for key_hash in key_hashes}

    def begin_turn(self, now: float) -> None:
        self._turn_began, self._turn_seen = now, None

    def note_screen(self, state: TableState, key_hash: str, revision: int, now: float) -> None:
        if self._turn_seen is None and self._all_reading(state, now):
            self._turn_began = now
        mine = state.turn is not None and state.turn == state.seat_of(key_hash)
        if mine and revision >= state.revision and self._turn_seen is None:
            self._turn_seen = min(now, self._clock_starts(state, now))
        self._screens[key_hash] = revision, now

    def forget_strangers(self, state: TableState) -> None:
        self._heard = {key: at for key, at in self._heard.items() if not key or state.knows(key)}
        self._screens = {key: seen for key, seen in self._screens.items() if state.knows(key)}

    def here(self, key_hash: str | None, now: float) -> bool:
        return now - self._heard.get(key_hash, -inf) < self._away

    def playing(self, state: TableState, now: float) -> bool:
        """Somebody is here to play his own cards. Without him, stand-ins and the clock rest."""
        return any(
            self.here(one.key_hash, now) and (one.blind or not one.stand_in)
            for one in state.players
        )

    def bot_to_move(self, state: TableState, now: float) -> bool:
        if (turn := state.turn) is None:
            return False
        if state.players[turn].kind != HUMAN:
            return any(self.here(key_hash, now) for key_hash in self._heard)
        return state.players[turn].stand_in and self.playing(state, now)

    def seconds_left(self, state: TableState, now: float) -> float:
        if not state.setup.clock or state.turn is None or not self.playing(state, now):
            return inf
        return self._clock_starts(state, now) + state.setup.clock - now

    def attendance(self, state: TableState, now: float) -> Attendance:
        settled = now - self._since >= self._away  # just after a restart, nobody has been heard
        slow = state.turn if self._dawdles(state, now) else None
        connected, host_gone = [], False
        missed, gone = list[int](), list[int]()
        # A host who has just sent the link locks his phone, and must not lose the table by that.
        absent = gone if state.setup.guarded else missed
        for seat, player in enumerate(state.players):
            connected.append(here := self.here(key_hash := player.key_hash, now))
            if key_hash and ((settled and not here) or seat == slow):
                missed.append(seat)
                if not here and now - self._heard.get(key_hash, self._since) >= self._gone:
                    gone.append(seat)
            if player.host:
                host_gone = seat in absent or self._wandered_off(state, player, now)
        left = self.seconds_left(state, now)
        return {
            "connected": connected,
            "missed": missed,
            "gone": gone,
            "host_gone": host_gone,
            "seconds_left": None if left == inf else max(0, round(left)),
        }

    def _dawdles(self, state: TableState, now: float) -> bool:
        long_ago = now - self._slow
        return self._turn_began < long_ago and self._clock_starts(state, now) < long_ago

    def _wandered_off(self, state: TableState, host: Player, now: float) -> bool:
        if state.match:
            return host.stand_in and not state.setup.guarded
        _, touched = self._screens.get(host.key_hash or "", (0, now))
        return now - touched > LOBBY_TURNS * self._slow

    def _all_reading(self, state: TableState, now: float) -> bool:
        """Everybody who is here is still at the last result, so nobody is kept waiting."""
        for player in state.players:
            shown, _ = self._screens.get(player.key_hash or "", (inf, now))
            if shown >= state.dealt_at and self.here(player.key_hash, now):
                return False
        return True

    def _clock_starts(self, state: TableState, now: float) -> float:
        """When the turn came on the player's screen, or at the latest should have."""
        if self._turn_seen is not None:
            return self._turn_seen
        key_hash = None if (turn := state.turn) is None else state.players[turn].key_hash
        if key_hash not in self._screens or (shown := self._screens[key_hash][0]) >= state.revision:
            return self._turn_began
        behind = FOR_A_MOVE * (state.revision - shown) + FOR_A_RESULT * (shown < state.dealt_at)
        if state.alone or (self._all_reading(state, now) and self.here(key_hash, now)):
            return inf
        return self._turn_began + min(behind, MOST_BEHIND)
