"""Logs that are written straight to a store, which is quicker than playing them."""

import time

from vinegret.dealer import sha256
from vinegret.protocol.messages import SeatState
from vinegret.table.entries import Moved, write
from vinegret.table.opening import opening
from vinegret.table.people import Company, Person, Place, Standing
from vinegret.table.state import TableState


def seated(setup, secret, keys, levels=()):
    """Each person is called by his key, and the bots sit after them."""
    people = [Person(at, key, sha256(key), Standing.SEATED) for at, key in enumerate(keys)]
    places = *(Place(SeatState.PLAYING, one.number) for one in people), *map(Place.of, levels)
    return opening(setup, secret, Company(places, tuple(people)), time.time())


def play_on(log, until, choose=lambda match: match.legal[0]):
    table = TableState.of(log)
    while not (table.over or until(table)):
        log.append(write(moved := Moved(choose(table.match), "player", table.turn), time.time()))
        table = table.after(moved, 1)
    return log
