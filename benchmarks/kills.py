"""Does `kill -9` under load lose or double a move?

python benchmarks/kills.py [--kills 1000] [--data postgresql://…] [--careless]

Clients play without pause, half over sockets and half by HTTP, and the server is killed at a random
moment. After each restart a client sends its last move again. At the end the store must hold
exactly the moves that were sent. `--careless` has the server answer before it stores, to show
that this can fail. It needs Linux or macOS, and what `./check` installs.
"""

import argparse
import json
import sys
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from random import Random

from websockets.exceptions import WebSocketException

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))
from serving import Server, Table, free_port
from verdicts import conclude

from vinegret.store.database import Database

MOST_MOVES = 60  # between two kills
# Only `easy` plays here, so a restart need not start the strong bots' process.
BOTS_SLEEP = "from vinegret.server.jobs import Jobs; Jobs.wake = lambda *_: None"
CARELESS = """
import asyncio
from vinegret.store.writer import Writer
async def append(self, rows, *more, careful=Writer.append):
    storing = asyncio.create_task(careful(self, rows, *more))
    if rows[0].kind != "move":
        await storing
Writer.append = append
"""


class Lost(Exception):
    """The server has forgotten something that it said."""


class Client:
    """Plays one match after another, and remembers all that it was told."""

    def __init__(self, server, number, moved):
        self.server, self.rng, self.moved = server, Random(number), moved
        self.by_socket = number % 2 == 0
        self.sent = {}  # for each table, the move that was sent at each revision
        self.counts = Counter()
        self.table = None

    def play(self, to_the_kill=True):
        try:
            with closing(HTTPConnection("127.0.0.1", self.server.port, 60)) as self.http:
                self._resume()
                while to_the_kill:
                    if self.table is None:
                        self._sit_down()
                    self._play_the_match()
        except (OSError, HTTPException, WebSocketException):
            assert to_the_kill
        except Lost:
            self.counts["lost"] += 1
            self.table = None
            self.play(to_the_kill)

    def _ask(self, path, body=None, seat=None):
        headers = {} if seat is None else {"Authorization": f"Bearer {self.table.keys[seat]}"}
        self.http.request("GET" if body is None else "POST", f"/{path}", body, headers)
        answer = json.load(self.http.getresponse())
        if answer.get("error", {}).get("code") in ("no_table", "wrong_key"):
            raise Lost
        return answer

    def _sit_down(self):
        seats = ["human", "easy", "easy"] if self.by_socket else ["human", "human"]
        name = self._ask("api/tables", json.dumps({"seats": seats, "rounds": 1}))["table"]
        table = Table(self.server, name)
        for seat in range(seats.count("human")):
            table.keys.append(self._ask(f"{table.path}/join", f'{{"name": "P{seat}"}}')["key"])
        self.table, self.sent[name] = table, {}
        self.told = 0  # the latest revision that the server has spoken of
        self.last, self.waiting = None, False  # our last move, and whether it is unanswered

    def _resume(self):
        """Whether or not the last move was answered, sending it again must do no harm."""
        if self.table is None:
            return
        unanswered, self.waiting = self.waiting, False
        self._hear(self._ask(self.table.path))
        if self.last:
            seat, revision, move = self.last
            stored = self.told > revision
            if unanswered:
                self.counts["unanswered, and stored" if stored else "unanswered, not stored"] += 1
            answer = self._ask(f"{self.table.path}/moves", move, seat)
            if "error" in answer:
                assert stored, answer
            else:
                self.counts["doubled"] += stored
                self._hear(answer)

    def _hear(self, message):
        if message["revision"] < self.told:
            raise Lost
        self.told = message["revision"]
        if self.waiting and self.told > self.last[1]:
            self.waiting = False
            self.counts["acknowledged"] += 1
            self.moved.release()
        return message["view"]

    def _choose(self, view):
        keeps = "keep" in view["legal"] and self.rng.random() < 0.5
        move = "keep" if keeps else self.rng.choice(view["legal"])
        self.sent[self.table.name][self.told] = move
        self.last = view["seat"], self.told, json.dumps({"move": move, "revision": self.told})
        self.waiting = True
        return self.last[2]

    def _play_the_match(self):
        path = self.table.path
        if self.by_socket:
            with self.table.socket(0) as line:
                view = self._hear(line.first)
                while view["phase"] != "over":
                    if view["legal"] and self.told not in self.sent[self.table.name]:
                        line.connection.send(self._choose(view))
                    view = self._hear(line.hear())
        else:
            view = self._hear(self._ask(path))
            while view["phase"] != "over":
                view = self._hear(self._ask(path, seat=view["turn"]))
                view = self._hear(self._ask(f"{path}/moves", self._choose(view), view["seat"]))
        self.table = None


def kill_under_load(server, kills, tables=16, most_moves=MOST_MOVES):
    moved, rng, counts = threading.Semaphore(0), Random(1), Counter()
    clients = [Client(server, number, moved) for number in range(tables)]
    with ThreadPoolExecutor(tables) as pool:
        for _ in range(kills):
            playing = pool.map(Client.play, clients)
            going = all(moved.acquire(timeout=60) for _ in range(rng.randint(1, most_moves)))
            time.sleep(rng.uniform(0, 0.005))
            server.kill()
            list(playing)
            assert going, "the play stopped before the kill"
            while moved.acquire(blocking=False):
                pass
            server.start()
    with closing(Database(server.data)) as database:
        for client in clients:
            client.play(to_the_kill=False)
            counts += client.counts
            for name, sent in client.sent.items():
                log = [json.loads(one.data) for one in database.read(name) if one.kind == "move"]
                stored = {at: one["move"] for at, one in enumerate(log) if one["by"] == "player"}
                counts["lost"] += len(sent.items() - stored.items())
                counts["doubled"] += len(stored.items() - sent.items())
                counts.update({"matches": 1, "stored, with the bots'": len(log)})
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--kills", type=int, default=1000)
    parser.add_argument("--data", help="an empty store; by default, SQLite in a temporary folder")
    parser.add_argument("--careless", action="store_true", help="answer before storing")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        patch, roomy = BOTS_SLEEP + CARELESS * options.careless, {"rate": 10**6, "tables": 10**6}
        server = Server(options.data or folder, patch=patch, port=free_port(), **roomy)
        try:
            counts = kill_under_load(server, options.kills)
        finally:
            server.kill()
        clean = "Traceback" not in server.logged() and "ERROR" not in server.logged()
    for name, count in sorted(counts.items()):
        print(f"{count:>9,} {name}")
    conclude(
        {
            f"{options.kills:,} kills lose nothing": not counts["lost"],
            "and double nothing": not counts["doubled"],
            "the server logs no error": clean,
        }
    )


if __name__ == "__main__":
    main()
