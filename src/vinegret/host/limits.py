"""What a host allows. Each limit is explained in docs/hosting.md."""

from collections.abc import Sequence
from typing import NamedTuple

from ..rules.errors import NotUnderstood, whole_number


class Limits(NamedTuple):
    """A client is one address."""

    body: int = 16_384  # bytes
    frame: int = 4_096
    record: int = 1_048_576
    name: int = 40  # characters
    rate: int = 300  # requests and frames a second, for a client
    burst: int = 3_000
    tables: int = 1_000  # new ones in an hour, for a client
    sockets: int = 500  # open at once, for a client
    queue: int = 64  # a client's bots' moves that wait; his hints and reviews get half as many
    thinkers: int = 1  # processes for bots and hints, and as many for reviews and uploads
    think_ms: int = 2_000
    away_seconds: int = 8
    slow_seconds: int = 30
    idle_seconds: int = 300
    unstarted_hours: int = 24
    keep_days: int = 0  # for ever
    gone_seconds: int = 120
    traffic: int = 5_000_000  # bytes a second, to a client
    held: int = 8_000_000  # bytes that a client has not read; and as many of his requests

    @staticmethod
    def of(changes: Sequence[str]) -> "Limits":
        """From words such as `rate=500`."""
        found = {}
        for change in changes:
            name, _, value = change.partition("=")
            if name not in Limits._fields:
                raise NotUnderstood(
                    "bad_choice", name="--limit", value=name, choices=Limits._fields
                )
            number = int(value) if value.isdecimal() and len(value) < 12 else value
            found[name] = whole_number(name, number, int(name != "keep_days"), 10**9)
        return Limits(**found)
