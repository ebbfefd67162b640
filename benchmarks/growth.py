"""What ten times the moves, or ten times the deals, cost. It needs no server.

python benchmarks/growth.py
"""

import gc
import json
import time

import orjson

import vinegret
from vinegret.aids import lookback
from vinegret.dealer import sha256
from vinegret.protocol.commands import Join, MakeMove, NewTable
from vinegret.table.decisions import Caller
from vinegret.table.opening import new_match
from vinegret.table.presence import Patience
from vinegret.table.record import RecordWriter
from vinegret.table.state import TableState
from vinegret.table.table import Table

KEYS = [sha256(name) for name in "ABCD"]


def played(deals, swaps=0):
    """A table of four, its log, and the bytes of the lean messages of each deal."""
    terms = NewTable(["human"] * 4, rounds=1000, tokens=10_000)
    log = new_match(terms, "secret", False, 0)
    table, sizes = Table(TableState.of(log), 0, Patience()), [[] for _ in range(deals)]

    def do(command, caller):
        log.append((change := table.decide(command, caller, 0)).entry)
        return table.apply(change, 0)

    for name, key in zip("ABCD", KEYS, strict=True):
        do(Join(name), Caller(new_key_hash=key))
    while (done := len((state := table.state).match.finished)) < deals:
        move = "swap" if state.revision < swaps else state.match.legal[0]
        update = do(MakeMove(move, state.revision), Caller(KEYS[state.turn]))
        sizes[done] += [len(orjson.dumps(update.lean(key))) for key in KEYS]
    return table, log, sizes


def jobs(**length):
    table, log, _ = played(**length)
    record = json.dumps(RecordWriter().record(table.state, "en"))
    return {
        "playing": lambda: played(**length),
        "replaying the log": lambda: TableState.of(log),
        "reading the record": lambda: vinegret.from_record(json.loads(record)),
        "opening it on the page": lambda: lookback.open_record(record.encode(), None),
    }


def seconds(job):
    gc.collect()
    start = time.process_time()
    job()
    return time.process_time() - start


def compare(title, short, long):
    print(title)
    for name in short:
        turns = [(seconds(short[name]), seconds(long[name])) for _ in range(3)]
        less, more = map(min, zip(*turns, strict=True))
        print(f"  {name}: {less:.3f} s and {more:.3f} s; ratio {more / less:.1f}")


if __name__ == "__main__":
    compare("3,900 and 39,000 swaps", jobs(deals=1, swaps=3900), jobs(deals=1, swaps=39_000))
    compare("100 and 1,000 deals", jobs(deals=100), jobs(deals=1000))
    *_, sizes = played(1005)
    for first in (6, 996):
        ten = [size for deal in sizes[first - 1 : first + 9] for size in deal]
        print(
            f"Deals {first} to {first + 9}: a lean message has {sum(ten) / len(ten):.0f} bytes,",
            end=" ",
        )
        print(f"at most {max(ten)}")
