"""One client cannot take the others' share of the workers, the bots or the memory."""

import asyncio
import json
import os
import socket
import time
from contextlib import ExitStack

import httpx
import pytest
from serving import code, gone, until
from websockets.exceptions import ConnectionClosedError, ConnectionClosedOK

from vinegret.host.limits import Limits
from vinegret.host.polling import BACKLOG
from vinegret.host.services import Job
from vinegret.rules.errors import Refusal
from vinegret.server.fair_queue import FairQueue
from vinegret.server.jobs import Jobs

PROXIED = "--proxy=127.0.0.1"
STRANGER = {"X-Forwarded-For": "127.0.0.9"}
ENDLESS_UPLOADS = """
import time
from vinegret.server.jobs import Job, Jobs
async def run(self, client, job, *work, usual=Jobs.run):
    return await usual(self, client, job, *((time.sleep, 600) if job is Job.LONG else work))
Jobs.run = run
"""
# It stands for the score sheet of thousands of deals, which would take seconds to play.
LONG_SHEET = """
from vinegret.table.messages import Snapshot
Snapshot.sheet = ["x" * {}]
"""
IMPATIENT = """
from vinegret.server import run, websocket
run.PING_SECONDS = websocket.HELLO_SECONDS = 0.5
"""
UPGRADE = (
    "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
)


def strangers_line(server, request, more=""):
    """A connection on which nothing is read."""
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.settimeout(30)
    line.connect(("127.0.0.1", server.port))
    head = f"{request} HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: 127.0.0.9\r\n{more}\r\n"
    line.sendall(head.encode())
    return line


def strangers_socket(server, table, lean=False):
    line = strangers_line(server, f"GET /{table.path}/socket", UPGRADE)
    assert b" 101 " in line.recv(1000)
    hello = json.dumps({"key": None, "lean": lean}).encode()
    line.sendall(bytes([0x81, 0x80 | len(hello), 0, 0, 0, 0]) + hello)
    return line


def order_of(*jobs):
    """Each is a client, a patience and a name. All come at once, and take 20 ms."""

    async def scenario():
        async def do(client, patience, name):
            end = await queue.turn(client, patience, 99)
            await asyncio.sleep(0.02)
            end()
            done.append(name)

        queue, done = FairQueue(1), []
        await asyncio.gather(*(do(*job) for job in jobs))
        return done

    return asyncio.run(scenario())


def test_a_clients_job_waits_behind_one_of_anothers_and_a_patient_one_behind_all():
    done = order_of(*[("Eve", 0, "flood")] * 5, ("Vera", 3600, "spare"), ("Ann", 0, "move"))
    assert done == ["flood", "move", "flood", "flood", "flood", "flood", "spare"]


def test_each_client_has_a_bounded_queue_and_a_job_that_nobody_waits_for_is_dropped(tmp_path):
    async def scenario():
        workers = Jobs(Limits(queue=4))
        asked = [workers.run(name, Job.LONG, len, name) for name in ["Eve"] * 6 + ["Vera"]]
        answers = asyncio.gather(*asked, return_exceptions=True)
        dropped = asyncio.create_task(workers.run("Tim", Job.LONG, os.rmdir, tmp_path))
        await asyncio.sleep(0)
        dropped.cancel()
        await answers
        await workers.run("Tim", Job.LONG, int)
        workers.close()
        return [each.code if isinstance(each, Refusal) else each for each in await answers]

    assert asyncio.run(scenario()) == [3, 3, 3, 3, "busy", "busy", 4] and tmp_path.exists()


def test_a_long_upload_delays_no_bot_and_ends_when_its_sender_goes(serve):
    server = serve(patch=ENDLESS_UPLOADS, think_ms=30_000)
    with strangers_line(server, "POST /api/records"):
        children = server.process.children
        (reader,) = until(lambda: [one for one in children() if "spawn_main" in str(one.cmdline())])
        table = server.table("medium", "medium")
        view = until(lambda: (view := table.view())["winners"] and view)
        assert [one["substitutions"] for one in view["players"]] == [0, 0] and not gone(reader)
    assert until(lambda: gone(reader))


def test_a_stranger_who_has_spent_his_allowance_does_not_stop_the_bots_that_he_looks_at(serve):
    server = serve(PROXIED, rate=1, burst=60)
    own, table = server.table("random", "random", rounds=99), server.table("human", *["easy"] * 4)
    with own.socket(additional_headers=STRANGER) as spending:
        spending.hear(lambda message: message["revision"] >= 60)
        with table.socket(0) as line, table.socket(additional_headers=STRANGER):
            message, began = line.first, time.monotonic()
            while message["revision"] < 45:
                if legal := message["view"]["legal"]:
                    move = {"move": legal[0], "revision": message["revision"]}
                    line.connection.send(json.dumps(move))
                message = line.hear(lambda message: message["events"])
        # His own bots have made a move a second meanwhile. These made over twenty.
        assert time.monotonic() - began < 15
        assert own.view()["revision"] < 90


@pytest.mark.parametrize("moves", [["swap"], ["pass", "pass", "redeal"]])
def test_endless_swaps_and_redeals_are_slowed_down(serve, moves):
    table = serve(rate=1, burst=300).table("human", "human", tokens=10_000)
    with table.socket(0, lean=True) as first, table.socket(1, lean=True) as second:
        turn, answer = first.first["view"]["turn"], {"revision": 0}
        while (revision := answer.get("revision")) is not None:
            line, move = (first, second)[turn], moves[revision % len(moves)]
            line.connection.send(json.dumps({"move": move, "revision": revision}))
            answer = line.hear(lambda heard, at=revision: heard.get("revision", at + 1) > at)
            turn, last = answer.get("view", {}).get("turn", turn), revision
    assert answer["error"]["code"] == "too_fast" and 120 < last < 170


@pytest.mark.parametrize("route", ["/socket", "/messages", ""])
def test_what_a_client_does_not_read_takes_only_his_share_of_memory(serve, route):
    server = serve(PROXIED, patch=LONG_SHEET.format(2_000_000), held=3_000_000, traffic=10**9)
    table = server.table("human", "human")
    before = table.view() and server.process.memory_info().rss
    with ExitStack() as lines:
        for _ in range(40):
            lines.enter_context(
                strangers_socket(server, table)
                if route == "/socket"
                else strangers_line(server, f"GET /{table.path}{route}")
            )
        table.say("swap", "swap")
        assert server.process.memory_info().rss - before < 40e6
        with pytest.raises(httpx.ReadTimeout):
            server.http.get(table.path, headers=STRANGER, timeout=0.2)
    assert server.http.get(table.path, headers=STRANGER).json()["revision"] == 2


def test_no_answer_is_made_for_a_waiting_request_whose_sender_has_gone(serve):
    server = serve(PROXIED, patch=LONG_SHEET.format(200_000), traffic=400_000)
    table = server.table("human", "human")
    with ExitStack() as lines:
        for _ in range(300):  # their answers would use up his share for minutes
            lines.enter_context(strangers_line(server, f"GET /{table.path}"))
        table.view()
    assert server.http.get("api/network", headers=STRANGER).is_success


def test_a_poll_and_unfinished_uploads_have_their_bounds_too(serve):
    server = serve(PROXIED, patch=LONG_SHEET.format(BACKLOG // 3), held=2_500_000)
    table = server.table("human", "human")
    cursor = table.get("messages").json()["cursor"]
    for polled in ([1, 2], [4]):
        table.say("swap", "swap")
        messages = table.get(f"messages?cursor={cursor}").json()["messages"]
        assert [message["revision"] for message in messages] == polled
    with ExitStack() as lines:
        for _ in range(3):
            upload = strangers_line(server, "POST /api/records", "Content-Length: 1000000\r\n")
            lines.enter_context(upload)
        assert until(lambda: server.http.get("api/network", headers=STRANGER).status_code == 429)
        assert server.http.get("api/network").is_success


@pytest.mark.parametrize("lean", [False, True])
def test_a_slow_reader_holds_up_nobody_and_catches_up_with_the_newest_view(serve, lean):
    fewer = "from vinegret.server import websocket; websocket.MOST_UNSENT = 20"
    server = serve(PROXIED, patch=LONG_SHEET.format(400_000) + fewer, traffic=10**9)
    table = server.table("human", "human")
    with strangers_socket(server, table, lean) as line, line.makefile("rb") as stream:
        assert stream.read(2) == b"\x81\x7f"  # the first, long message has begun
        first = table.view()["turn"]
        for at in range(30):
            table.post("moves?lean=true", (first + at) % 2, move="swap", revision=at)
        got = [json.loads(stream.read(int.from_bytes(stream.read(8))))]
        while got[-1]["revision"] < 30:
            length = stream.read(2)[1]
            length = (
                length if length < 126 else int.from_bytes(stream.read(2 if length < 127 else 8))
            )
            got.append(json.loads(stream.read(length)))
    whole = [message["revision"] for message in got if "added" not in message]
    # The first move's message was on its way already when he fell behind.
    assert whole == ([0, 22] if lean else [0, 1, 30])
    assert [it["revision"] for it in got] == ([0, 1, *range(22, 31)] if lean else whole)


def test_a_silent_socket_is_pinged_and_then_dropped_and_so_is_one_that_never_says_hello(serve):
    server = serve(patch=IMPATIENT)
    table = server.table("human", "human")
    with table.socket(0) as alive, table.socket(hello=False) as nameless:
        with strangers_socket(server, table) as silent, silent.makefile("rb") as stream:
            assert stream.read().endswith(b"keepalive ping timeout")
        with pytest.raises(ConnectionClosedOK):
            nameless.hear()
        alive.connection.send(['{"ping"', ":true}"])
        assert alive.hear(lambda message: "pong" in message)


def test_one_client_cannot_fill_the_list_of_those_who_ask_for_a_seat(serve):
    table = serve(PROXIED).table("human", "human", admission="host")
    for number in range(7):
        asked = table.server.http.post(
            f"{table.path}/queue", json={"name": f"Eve {number}"}, headers=STRANGER
        )
    assert code(asked) == (429, "too_fast")
    assert table.post("queue", name="Vera").json()["seat"] is None
    assert len(table.view()["asking"]) == 7


def test_a_message_far_beyond_the_limit_closes_its_socket(server):
    with server.table("human", "human").socket(0) as line, pytest.raises(ConnectionClosedError):
        line.ask(move="x" * 70_000)
        line.hear(lambda message: "error" in message)


def test_a_refused_upload_does_not_wait_in_memory_for_the_collector(server):
    def upload():
        assert code(server.http.post("api/records", content=b"x" * 10**6)) == (422, "not_json")
        return server.process.memory_info().rss

    before, *_, after = (upload() for _ in range(50))
    assert after - before < 20e6
