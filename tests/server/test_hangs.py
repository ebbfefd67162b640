"""A store that stops answering, and the ways of naming a PostgreSQL."""

import asyncio
import signal
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from queue import Queue

import psycopg
import pytest
from serving import code, free_port, until

from vinegret.host.log import Row, Taken
from vinegret.rules.errors import Refusal
from vinegret.store import writer
from vinegret.store.database import Database
from vinegret.store.listener import listen

ROW = Row("t", 0, "open", "Свёкла ♠", 1, 2)


class Cable:
    """Carries connections to PostgreSQL. A cut one stays open, and says nothing ever again."""

    def __init__(self, port):
        self.listener, self.ends, self.dead = socket.create_server(("127.0.0.1", 0)), [], set()
        self.port, self.last_word = self.listener.getsockname()[1], None
        threading.Thread(target=self._accept, args=[port], daemon=True).start()

    def _accept(self, port):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                self.ends += (pair := (near, socket.create_connection(("127.0.0.1", port))))
                for way in (pair, pair[::-1]):
                    threading.Thread(target=self._carry, args=way, daemon=True).start()

    def _carry(self, source, target):
        with suppress(OSError):
            while (said := source.recv(65536)) and source not in self.dead:
                if self.last_word and self.last_word(said):
                    self.dead |= {source, target}
                target.sendall(said)

    def cut(self):
        self.dead |= set(self.ends)

    def close(self):
        for end in (self.listener, *self.ends):
            with end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def cable(postgres):
    with closing(Cable(postgres.port)) as laid:
        laid.direct = postgres.new_database()
        laid.url = laid.direct.replace(str(postgres.port), str(laid.port))
        yield laid


@pytest.fixture
def hear():
    """Listens to a database. What it hears goes to a queue, with None at each fresh start."""
    stop, threads = threading.Event(), []

    def start(database):
        heard = Queue()
        arguments = (database, heard.put, lambda: heard.put(None), stop)
        threads.append(threading.Thread(target=listen, args=arguments))
        threads[-1].start()
        assert heard.get(timeout=20) is None
        return heard

    yield start
    stop.set()
    for thread in threads:
        thread.join()


def test_a_locked_log_refuses_a_queue_of_moves_fails_the_health_check_and_lets_the_server_stop(
    serve, postgres
):
    server = serve(data=(url := postgres.new_database()), forked=False)
    table, move = server.table("human", "human"), {"move": "keep", "revision": 0}
    turn = table.view()["turn"]
    assert server.http.get("healthz").status_code == 200
    with psycopg.connect(url) as other, ThreadPoolExecutor(40) as pool:
        other.execute("LOCK log")
        # One after another, these would outlast the client's patience.
        tries = [pool.submit(table.post, "moves", turn, **move) for _ in range(40)]
        assert {code(each.result()) for each in tries} == {(503, "store_away")}
        assert code(server.http.get("healthz")) == (503, "store_away")
        assert "lock timeout" in server.logged()
        other.rollback()
        until(lambda: server.http.get("healthz").status_code == 200)
        assert table.post("moves", turn, **move).json()["revision"] == 1
        other.execute("LOCK log")
        waiting = pool.submit(table.get)
        until(lambda: other.execute("SELECT FROM pg_locks WHERE NOT granted").rowcount)
        server.process.send_signal(signal.SIGTERM)
        assert server.process.wait(30) == 0
        assert code(waiting.result()) == (503, "store_away")


def test_a_commit_that_is_never_answered_counts_once(serve, cable):
    table = serve(data=cable.url).table("human", "human")
    turn, move, said = table.view()["turn"], {"move": "keep", "revision": 0}, bytearray()

    def is_the_moves_commit(words):
        said.extend(words)
        return b"keep" in said and b"COMMIT" in words

    with table.socket() as spectator:
        cable.last_word = is_the_moves_commit
        assert code(table.post("moves", turn, **move)) == (503, "store_away")
        cable.last_word = None
        assert spectator.hear(lambda message: message["revision"] == 1)
    assert code(table.post("moves", turn, **move)) == (409, "stale_revision")
    assert table.step().json()["revision"] == 2
    with closing(Database(cable.direct)) as database:
        assert [entry.kind for entry in database.read(table.name)].count("move") == 2


def test_the_listener_notices_a_silent_cut_and_says_why(cable, hear, caplog):
    with closing(Database(cable.url)) as database, closing(Database(cable.direct)) as other:
        heard = hear(database)
        cable.cut()
        assert heard.get(timeout=20) is None
        other.append([], ["again"])
        assert heard.get(timeout=20) == "again" and "timeout expired" in caplog.text


@pytest.mark.parametrize(
    ("encoding", "url"),
    [
        ("UTF8", "postgresql://club@127.0.0.1:{port}/{name}?options=-c%20search_path%3Dclub"),
        ("UTF8", "postgres://club@/{name}?host=127.0.0.1:{closed}&host=127.0.0.1:{port}"),
        ("SQL_ASCII", "postgresql://club@127.0.0.1:{port}/{name}"),
    ],
)
def test_the_store_and_the_listener_take_the_same_databases(postgres, hear, encoding, url):
    with psycopg.connect(first := postgres.new_database(), autocommit=True) as admin:
        name = f"{first.rpartition('/')[2]}b"
        admin.execute(f"CREATE DATABASE {name} TEMPLATE template0 LOCALE 'C' ENCODING {encoding}")
    with psycopg.connect(f"{first}b") as admin:
        admin.execute("CREATE SCHEMA club")
    url = url.format(port=postgres.port, closed=free_port(), name=name)
    with closing(Database(url)) as database:
        heard = hear(database)
        database.append([ROW], ["stored"])
        assert (heard.get(timeout=20), database.read("t")) == ("stored", [ROW[2:]])


def test_a_disk_that_hangs_refuses_writes_and_a_late_one_counts_once(tmp_path, monkeypatch):
    database, awake = Database(str(tmp_path)), threading.Event()
    append = database.append
    monkeypatch.setattr(database, "append", lambda *given: awake.wait() and append(*given))

    async def scenario():
        queue = writer.Writer(database)
        with monkeypatch.context() as patch:
            patch.setattr(writer, "STUCK_SECONDS", 0.05)
            for row in (ROW, ROW._replace(table_id="behind")):
                with pytest.raises(Refusal, match="store away"):
                    await queue.append([row], "")
        awake.set()
        await queue._task
        with pytest.raises(Taken):
            await queue.append([ROW], "")
        await queue.close()

    asyncio.run(scenario())
    assert (len(database.read("t")), database.read("behind")) == (1, [])


def test_a_disk_that_hangs_fails_the_health_check_and_lets_the_server_stop(serve):
    patch = """
import time, vinegret.server.run as run, vinegret.store.health as health
run.Database.probe = lambda _: time.sleep(1000)
run.CLOSE_SECONDS = health.ANSWER_SECONDS = 0.3
"""
    server = serve(patch=patch)
    assert code(server.http.get("healthz")) == (503, "store_away")
    server.process.send_signal(signal.SIGTERM)
    server.process.wait(30)
    assert "without waiting any longer" in server.logged()
