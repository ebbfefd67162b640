import json
import re
from itertools import count

from hosting import Host
from serving import Table

from vinegret import Dealer, HouseRules
from vinegret.dealer import sha256
from vinegret.host.log import Row
from vinegret.store.database import Database

KEYS = ["first", "second", "third"]
MOVES = [(1, "swap"), (2, "pass"), (0, "keep"), (1, "keep"), (1, "flush")]


def twins():
    """Two secrets that give seat 0 the deal and the same cards, and the others different ones."""
    seen = {}
    for secret in map(str, count()):
        match = Dealer(secret).start("abc")
        if match.deal.dealer == 0 and seen.setdefault(match.deal.hands[0], secret) != secret:
            break
    return seen[match.deal.hands[0]], secret


def everything_sent(table, seat):
    sent = []
    with table.socket(seat) as line, table.socket(seat, lean=True) as lean:
        sent.append(json.dumps(line.first))
        for revision, (mover, move) in enumerate(MOVES):
            moved = table.post("moves", mover, move=move, revision=revision)
            assert moved.status_code == 200
            sent += [moved.text] * (mover == seat)
            sent += [json.dumps(each.hear(lambda told: told["events"])) for each in (line, lean)]
            sent += [table.get(route, seat).text for route in ("", "record", "messages")]
            sent += [table.get(route, seat).text for route in ("deals/1", "deals/1/review?seat=1")]
        for card in HouseRules().deck.cards:
            sent.append(table.post("moves", seat, move=card, revision=len(MOVES)).text)
        sent.append(table.get("hint", seat).text)
    return re.sub(r'[0-9a-f]{64}|"cursor":"[^"]*"', "", "\n".join(sent))


def test_leak_matches_that_differ_in_hidden_cards_send_the_same_bytes(serve, tmp_path):
    database = Database(str(tmp_path / "store"))
    for seat in (0, 1, None):
        for twin, secret in enumerate(twins()):
            log = Host(*["human"] * 3, people=KEYS, secret=secret, rounds=1, hints=True).log
            database.append([Row(f"t{seat}{twin}", at, *entry) for at, entry in enumerate(log)])
    server = serve(away_seconds=1000, slow_seconds=1000, queue=1000)

    def sent_to(seat):
        return {everything_sent(Table(server, f"t{seat}{twin}", KEYS), seat) for twin in (0, 1)}

    assert len(sent_to(0)) == len(sent_to(None)) == 1
    assert len(sent_to(1)) == 2  # his own cards do differ, and the test can see it
    assert not re.search(r"\b(10|[5-9JQKA])[CDHS]\b", server.logged())


def test_leak_keys_are_stored_only_as_hashes(serve, tmp_path):
    table = serve().table("human", "easy")
    stored = str(Database(str(tmp_path / "store")).read(table.name))
    assert table.keys[0] not in stored and sha256(table.keys[0]) in stored
    on_disk = b"".join(file.read_bytes() for file in (tmp_path / "store").iterdir())
    assert table.name.encode() in on_disk and table.keys[0].encode() not in on_disk
