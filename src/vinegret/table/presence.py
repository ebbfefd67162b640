"""Who is at the table, and so whose move a bot may make."""

from .table import HUMAN, Table

SPECTATOR = ""


class Presence:
    """People are known by their keys' hashes, and count as here for a while after each sign."""

    def __init__(self, now: float, patience: float) -> None:
        self._since, self._patience = now, patience
        self._seen: dict[str, float] = {}

    def see(self, key_hash: str | None, now: float) -> None:
        self._seen[key_hash or SPECTATOR] = now

    def forget_strangers(self, table: Table) -> None:
        self._seen = {key: at for key, at in self._seen.items() if not key or table.knows(key)}

    def here(self, key_hash: str | None, now: float) -> bool:
        return key_hash in self._seen and now - self._seen[key_hash] < self._patience

    def gone(self, key_hash: str | None, now: float) -> bool:
        """Not the same as not here: just after a restart, nobody has been seen yet."""
        return now - self._since >= self._patience and not self.here(key_hash, now)

    def anybody(self, now: float) -> bool:
        return any(self.here(key_hash, now) for key_hash in self._seen)

    def connected(self, table: Table, now: float) -> tuple[bool, ...]:
        return tuple([self.here(player.key_hash, now) for player in table.players])

    def playing(self, table: Table, now: float) -> bool:
        """Somebody is here and holds his own cards. Without him, stand-ins and the clock rest."""
        return any(self.here(one.key_hash, now) and not one.stand_in for one in table.players)

    def bot_to_move(self, table: Table, now: float) -> bool:
        if (turn := table.turn) is None:
            return False
        player = table.players[turn]
        if player.kind != HUMAN:
            return self.anybody(now)
        return player.stand_in and self.playing(table, now)
